name: { en: Contagious start, it: Inizio contagioso }
about:
  en: Patient zero is never the shapeshifter, so someone can always infect on the first day.
  it: Il paziente zero non è mai il mutaforma, così il primo giorno c'è sempre chi può contagiare.
include: [italian/contagious-start.yaml, scenarios/contagious-start.rules]
rules: |
  instead of draw_first_infected:
    "Take the shapeshifter out before the infected card is drawn, and shuffle it back afterwards."
    let card = random(character in infected_deck where character is not shapeshifter)
    remove card from infected_deck
    return card
