# The whole game in Italian. To add a language, translate a copy of this file.
language: it
texts:
  game.about: Uno di voi è infetto, e nessuno sa chi. Umani, infetti e demoni cercano di restare l'ultima fazione in vita.

  # Names
  faction.human: umano
  faction.infected: infetto
  faction.demon: demone
  role.soldier: soldato
  role.mystic: mistico
  role.healer: curatore
  role.guard: guardia
  action.kill: Uccidere
  action.protect: Protezione
  action.cure: Curare
  action.special_cure: Curare speciale
  action.check: Controllo
  action.hide: Nascondere
  action.infect: Contagiare
  character.soldier: Soldato
  character.occultist: Occultista
  character.medic: Medico
  character.government_agent: Agente governativo
  character.modified_soldier: Soldato geneticamente modificato
  character.mad_cultist: Cultista impazzito
  character.alchemist: Alchimista
  character.corrupt_agent: Agente corrotto
  character.undead: Non morto
  character.shapeshifter: Mutaforma
  character.inseminator: Inseminatore
  character.incubator: Incubatore
  character.abomination: Abominio
  character.unstable_nightmare: Incubo instabile
  character.infernal_shapeshifter: Mutaforma infernale
  character.reaper: Mietitore
  outcome.extinction: Estinzione
  outcome.humans: Prevalgono gli umani
  outcome.infected: Prevalgono gli infetti
  outcome.demons: Prevalgono i demoni
  outcome.stalemate: Stallo

  # The cards
  heading.action: azione
  heading.action.on_self: Può andare sulla tua pila
  heading.character: personaggio
  heading.character.faction: Fazione
  heading.character.role: Ruolo
  heading.character.variant: Variante
  heading.character.can: Può giocare
  heading.character.twice: Gioca due volte
  heading.character.becomes: Il suo demone
  heading.character.imitates: Imita la tua carta umana
  heading.character.cannot: Non può giocare
  heading.character.answers: Al Controllo dice
  action.protect.about: Chi l'ha giocata ti difende da un Uccidere più in alto in questa pila.
  action.check.about: Alla Conclusione dovrai dire la fazione che hai adesso, o la risposta scritta sul tuo personaggio.
  action.hide.about: Sei al riparo da ogni Contagiare più in alto in questa pila.

  transition.hidden_is_safe.about: Chi è al riparo non subisce nulla.
  transition.human_falls_ill.about: Un umano normale diventa infetto.
  transition.variant_is_possessed.about: Un umano variante diventa demone.
  transition.incubator_hatches.about: L'incubatore diventa demone.
  transition.nightmare_bursts.about: L'incubo instabile muore.
  transition.infected_is_cured.about: Un infetto torna alla sua carta umana.
  transition.demon_is_cured.about: Un demone torna alla sua carta umana.

  kit.turn: Turno
  kit.turn.about: Il tuo posto nell'ordine di oggi.
  kit.state: Stato
  kit.state.about: Al censimento consegna la carta della tua vera fazione.
  kit.former_self: Vita passata
  kit.former_self.about: È la tua carta umana, ma solo se sei il paziente zero.
  kit.infected_stand_in: Infetto di riserva
  kit.infected_stand_in.about: Prendila solo se il mazzo degli infetti è finito.
  kit.demon_stand_in: Demone di riserva
  kit.demon_stand_in.about: Prendila solo se il mazzo dei demoni è finito.

  # The table
  zone.action_deck: mazzo Azione
  zone.human_deck: mazzo degli umani
  zone.infected_deck: mazzo degli infetti
  zone.demon_deck: mazzo dei demoni
  zone.pile: pila
  variable.day: giorno
  variable.turn_order: ordine di gioco
  variable.alive: in vita
  variable.placer: giocata da
  variable.character: personaggio
  variable.human_card: carta umana
  variable.kept_infected: carta infetta
  variable.kept_demon: carta demone
  variable.hidden: al riparo
  variable.guards: difensori
  variable.struck_down: colpo mortale
  variable.will_die: morirà
  variable.answer: risposta
  variable.conversions: conversioni
  variable.first_infected: primo infetto

  # Questions and announcements
  setup.dealt: "Il tuo personaggio: {player.character}."
  deal_patient_zero.former_self: "Prima del contagio eri: {player.human_card}."
  preparation.dawn: "Giorno {day}. L'ordine è: {turn_order}."
  place_action.card: Quale azione?
  place_action.card.pass: Passa
  place_action.target: "{card}: su chi?"
  place_again.target: "{card}: su chi altro?"
  place_again.target.stop: Basta così
  lay.laid: "{player} mette una carta davanti a {target}."
  give_answer.answer: "{player} risponde: {card.answer}."
  eliminate.death: "{player} muore."
  census.count: "Censimento, {faction}: {count(survivors(faction))}."
  become.changed: "Ora sei: {character}."

  # The rulebook
  setup: >
    Mescolate separatamente i mazzi degli umani, degli infetti e dei demoni. Ognuno prende una carta Stato per fazione.
    Senza guardarle, unite una carta infetta e una carta umana per ciascuno degli altri giocatori, mischiatele e datene
    una a testa. Tieni segreto il tuo personaggio. Nessuno può sbirciare le carte avanzate.
  deal_patient_zero: >
    Chi riceve la carta infetta è il paziente zero, e la conserva. Anche lui un tempo era umano: mescolate quindi le
    carte Vita passata e datene una coperta a tutti. Conta solo quella del paziente zero, ed è la sua carta umana.
  play: >
    Appartieni alla fazione del personaggio che sei in questo momento, e ogni fazione vuole restare l'unica in vita.
    Si gioca un giorno dopo l'altro, per {params.max_days} giorni al massimo. Tra un giorno e l'altro parlate quanto
    volete, ma senza mai mostrare una carta.
  preparation: >
    Preparazione: Rimettete nel mazzo le carte Azione, senza guardarle. Mescolate tante carte Turno quanti sono i vivi
    e distribuitele scoperte: danno l'ordine di oggi.
  placing: "Giocate: Uno alla volta, nell'ordine di oggi, i vivi sfogliano in segreto il mazzo Azione."
  place_action: >
    Prendi una carta che il tuo personaggio può giocare e mettila coperta in cima alla pila di un altro giocatore vivo,
    oppure passa. Sulla tua pila può andare solo una carta che lo dice.
  imitates: Un personaggio che imita può giocare anche quello che può la tua carta umana, altrettante volte, tranne ciò che gli è vietato.
  place_again: Se il tuo personaggio gioca quella carta due volte e nel mazzo ce n'è un'altra copia, puoi metterla davanti a qualcun altro.
  resolving: "Effetti: Nello stesso ordine, ogni vivo legge la propria pila mentre gli altri tengono gli occhi chiusi."
  read_pile: Fai quello che dice ogni carta, partendo da quella in fondo. Se una carta ti uccide, ignora le altre.
  attack: Morirai, a meno che qualcuno ti difenda. In tal caso il primo dei tuoi difensori prende il colpo e smette di difenderti.
  sacrifice: "Chi ha preso un colpo al posto tuo morirà: toccagli la spalla. Legge comunque la sua pila, ma niente può salvarlo."
  transform: >
    Vale la prima riga della tabella che fa al caso tuo. Se non ce n'è, non cambia nulla. Il cambiamento
    è immediato, prima della carta successiva. Conserva tutte le carte personaggio che hai avuto.
  become_infected: Per diventare infetto usa la carta infetta che hai conservato. Se non ne hai, pescane una.
  become_demon: Per diventare demone usa la carta demone che hai conservato. Se non ne hai, pescane una.
  draw_demon: Se il tuo personaggio indica un demone e il mazzo lo contiene, prendi quello invece di uno a caso.
  draw_or_stand_in: "Se il mazzo è finito, prendi una riserva: {params.stand_in_infected} per un infetto, {params.stand_in_demon} per un demone."
  conclusion: "Conclusione: Tutti aprono gli occhi."
  answers: Nell'ordine di oggi, di' ad alta voce la risposta a ogni Controllo che hai letto, anche se stai per morire.
  deaths: Ora chi muore lo annuncia, e non agirà più. Non mostra la carta e non dice che cosa lo ha ucciso.
  census: >
    Ogni vivo consegna, coperta, la carta Stato della sua vera fazione. Mischiatele e giratele: tutti sanno quanti vivi
    ha ogni fazione, ma non chi sono. Poi raccogliete tutte le carte Stato, ridate a ognuno la sua serie e
    guardate se la partita è finita.
  outcome.extinction.about: Sono morti tutti, e non vince nessuno.
  outcome.humans.about: Restano in vita solo umani. Vince chiunque sia umano, vivo o morto.
  outcome.infected.about: Restano in vita solo infetti. Vince chiunque sia infetto, vivo o morto.
  outcome.demons.about: Restano in vita solo demoni. Vince chiunque sia demone, vivo o morto.
  outcome.stalemate.about: È finito il giorno {params.max_days}, e non vince nessuno.
