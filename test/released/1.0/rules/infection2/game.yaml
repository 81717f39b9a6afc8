# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Infection²
by: Matteo Poropat
about: One of you is infected, and nobody knows who. Humans, infected and demons each try to be the last faction alive.
players: { min: 4, max: 9, default: 6 }

include:
  - characters.yaml
  - actions.yaml
  - transitions.yaml
  - outcomes.yaml
  - table.yaml
  - layout.yaml
  - kit.yaml
  - setup.rules
  - day.rules
  - characters.rules
  - italian.yaml
  - scenarios/helpers.rules
  - scenarios/setup.rules
  - scenarios/characters.rules
  - scenarios/placing.rules
  - scenarios/resolving.rules
  - scenarios/transitions.rules
  - scenarios/conclusion.rules

params:
  max_days: 30
  # Who a player becomes when the deck that they should draw from is empty.
  stand_in_infected: undead
  stand_in_demon: abomination

sets:
  faction: [human, infected, demon]
  role: [soldier, mystic, healer, guard]
