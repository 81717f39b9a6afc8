language: it
texts:
  faction.cult: setta
  action.convert: Convertire
  outcome.cult: Prevale la setta
  variable.converted: nella setta
  join_cult.joined: Ora fai parte della setta.
  join_cult: Chi entra nella setta tiene il suo personaggio e le sue azioni.
  instead_of_faction: Chi è stato convertito appartiene alla setta per sempre, qualunque fazione indichi la sua carta.
  transition.human_is_converted.about: Un umano normale entra nella setta.
  outcome.cult.about: Restano in vita solo membri della setta. Vince chiunque ne faccia parte, vivo o morto.
  play: >
    Se non sei stato convertito, appartieni alla fazione del personaggio che sei in questo momento. Ogni fazione vuole
    restare l'unica in vita. Si gioca un giorno dopo l'altro, per {params.max_days} giorni al massimo. Tra un giorno e
    l'altro parlate quanto volete, ma senza mai mostrare una carta.
