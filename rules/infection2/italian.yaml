# The Italian for the characters, and for what the rules say. Actions, factions and outcomes carry their own Italian names.
texts:
  character.soldier: { it: Soldato }
  character.occultist: { it: Occultista }
  character.medic: { it: Medico }
  character.government_agent: { it: Agente governativo }
  character.modified_soldier: { it: Soldato geneticamente modificato }
  character.mad_cultist: { it: Cultista impazzito }
  character.alchemist: { it: Alchimista }
  character.corrupt_agent: { it: Agente corrotto }
  character.undead: { it: Non morto }
  character.shapeshifter: { it: Mutaforma }
  character.inseminator: { it: Inseminatore }
  character.incubator: { it: Incubatore }
  character.abomination: { it: Abominio }
  character.unstable_nightmare: { it: Incubo instabile }
  character.infernal_shapeshifter: { it: Mutaforma infernale }
  character.reaper: { it: Mietitore }

  setup.dealt: { it: "Il tuo personaggio: {player.character}." }
  deal_patient_zero.former_self: { it: "Prima del contagio eri: {player.human_card}." }
  preparation.dawn: { it: "Giorno {day}. L'ordine è: {turn_order}." }
  place_action.card: { it: "Quale azione?" }
  place_action.card.pass: { it: Passa }
  place_action.target: { it: "{card}: su chi?" }
  place_again.target: { it: "{card}: su chi altro?" }
  place_again.target.stop: { it: Basta così }
  lay.laid: { it: "{player} mette una carta davanti a {target}." }
  give_answer.answer: { it: "{player} risponde: {card.answer}." }
  eliminate.death: { it: "{player} muore." }
  census.count: { it: "Censimento, {faction}: {count(survivors(faction))}." }
  become.changed: { it: "Ora sei: {character}." }

  # The rules' descriptions.
  setup: { it: "Si danno, coperte, una carta infetta a un giocatore e una carta umana a ciascuno degli altri." }
  deal_patient_zero: { it: "Il paziente zero tiene la sua carta infetta, e ha un passato da umano a cui una cura lo riporta." }
  play: { it: "Si gioca un giorno dopo l'altro, per {params.max_days} giorni al massimo." }
  preparation: { it: "Le carte Azione tornano nel mazzo, e si sorteggia un nuovo ordine di gioco." }
  place_action: { it: "Prendi dal mazzo un'azione che puoi usare e mettila coperta davanti a qualcuno, oppure passa." }
  place_again: { it: "Se nel mazzo ce n'è un'altra copia, puoi metterla davanti a qualcun altro." }
  read_pile: { it: "Leggi in segreto la tua pila, dalla carta più vecchia. Se una carta ti uccide, ignora le altre." }
  attack: { it: "Prende il colpo il primo che ti sta ancora proteggendo. Se non c'è nessuno, morirai." }
  sacrifice: { it: "Chi ha parato un colpo morirà, ma legge comunque la propria pila." }
  answers: { it: "A ogni Controllo letto si risponde ad alta voce, anche in punto di morte." }
  deaths: { it: "Chi muore lo dice, senza mostrare la carta né dire la causa." }
  census: { it: "Tutti sanno quanti vivi ha ogni fazione, ma non chi sono." }
  transform: { it: "Cerca la carta e il tuo personaggio nella tabella delle transizioni. Il cambiamento vale subito." }
  become_infected: { it: "Diventi la carta infetta che hai tenuto. Se non ne hai, pescane una e tienila." }
  become_demon: { it: "Diventi la carta demone che hai tenuto. Se non ne hai, pescane una e tienila." }
  draw_demon: { it: "Prendi il demone indicato dalla tua carta se è nel mazzo, altrimenti uno a caso." }
