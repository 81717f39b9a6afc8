name: { en: Last words, it: Ultime parole }
about:
  en: The dead show their card.
  it: Chi muore mostra la propria carta.
include: [scenarios/last-words.rules]
rules: |
  after eliminate(player):
    announce "{player} was the {player.character}." as card
texts:
  after_eliminate.card: { it: "{player} era: {player.character}." }
