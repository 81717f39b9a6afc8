language: it
texts:
  variable.incurable: incurabile
  transition.nightmare_bursts.about: Un demone muore.
  transition.infected_is_cured.about: Un infetto, se non è il paziente zero, torna alla sua carta umana.
  transition.demon_is_cured.about: Un demone, se non è il paziente zero, torna alla sua carta umana.
  after_deal_patient_zero: Il paziente zero non può mai essere curato.
  before_deaths: Se stanno morendo tutti, sopravvive l'ultimo di loro nell'ordine di turno di oggi.
  forbid_place_action_card: Con sette o più giocatori, il primo giorno nessuno può giocare Uccidere.
