# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Intrigue City
by: Giannakoulas and Zachariadis
about:
  en: Six guilds govern the city of Aar. Bring your influence on each into balance, and upset everyone else's.
  it: Sei gilde governano la città di Aar. Porta in equilibrio la tua influenza su ciascuna e guasta quella degli altri.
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
    steel: { en: Steel Brotherhood, it: Fratellanza dell'acciaio }
    seekers: { en: Eternal Seekers, it: Cercatori Eterni }
    raven: { en: Raven Lords, it: Signori Raven }
    dreamers: { en: Dreamers, it: Sognatori }
    dragon: { en: Dragon's Blood, it: Sangue del Drago }
    moon: { en: Crescent Moon, it: Luna crescente }
  meeple:
    defensive: { en: defensive, it: difensivo }
    offensive: { en: offensive, it: offensivo }
  interaction: [add, remove, move]
  side:
    minor: { en: minor, it: minore }
    major: { en: major, it: maggiore }
  timing:
    attacking: { en: after your offensive action, it: dopo la tua azione offensiva }
    defending: { en: after your defensive action, it: dopo la tua azione difensiva }
    attacked: { en: after you are attacked, it: dopo un attacco subito }
