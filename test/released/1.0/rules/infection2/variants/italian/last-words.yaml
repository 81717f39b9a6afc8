language: it
texts:
  deaths: Ora chi muore lo annuncia, e non agirà più. Non dice che cosa lo ha ucciso.
  after_eliminate: Chi muore mostra il personaggio che era.
  after_eliminate.card: "{player} era: {player.character}."
