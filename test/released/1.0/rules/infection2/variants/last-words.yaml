name: { en: Last words, it: Ultime parole }
about:
  en: The dead show their card.
  it: Chi muore mostra la propria carta.
include: [italian/last-words.yaml, scenarios/last-words.rules]
rules: |
  after eliminate(player):
    "The dead show the character that they were."
    announce "{player} was the {player.character}." as card
texts:
  deaths: The dying now say that they are dead, and act no more. They do not say what killed them.
