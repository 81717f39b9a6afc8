name: { en: Contagious start, it: Inizio contagioso }
about: Patient zero is never the shapeshifter, so someone can always infect on the first day.
rules: |
  instead of draw_first_infected:
    let card = random(character in infected_deck where character is not shapeshifter)
    remove card from infected_deck
    return card
