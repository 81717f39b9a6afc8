# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Intrigue City
by: Giannakoulas and Zachariadis
about: Six guilds govern the city of Aar. Bring your influence on each into balance, and upset everyone else's.
players: { min: 2, max: 5, default: 4 }

include:
  - actions.yaml
  - favors.yaml
  - powers.yaml
  - boards.yaml
  - scoring.yaml
  - table.yaml
  - layout.yaml
  - kit.yaml
  - setup.rules
  - round.rules
  - cards.rules
  - cubes.rules
  - favors.rules
  - eras.rules
  - italian.yaml
  - scenarios/positions.rules
  - scenarios/setup.rules
  - scenarios/cards.rules
  - scenarios/round.rules
  - scenarios/favors.rules
  - scenarios/eras.rules
  - scenarios/scoring.rules

params:
  # What the cubes on a guild must total.
  equilibrium: 6
  starting_groups: 3
  eras: 4
  rounds_per_era: 2
  # In this many eras, the Power cards that are kept are revealed at once.
  open_eras: 2
  power_cards_drawn: 3
  starting_power: 1
  max_power: 10

sets:
  # In their order round the ring.
  guild:
    steel: Steel Brotherhood
    seekers: Eternal Seekers
    raven: Raven Lords
    dreamers: Dreamers
    dragon: Dragon's Blood
    moon: Crescent Moon
  meeple: [defensive, offensive]
  interaction: [add, remove, move]
  side: [minor, major]
  timing:
    attacking: after your offensive action
    defending: after your defensive action
    attacked: after you are attacked
