name: { en: Last stand, it: Ultima resistenza }
about:
  en: Patient zero cannot be cured, so every faction has to fight, and Infect is the infected's weapon against demons.
  it: Il paziente zero non può guarire, così ogni fazione deve lottare, e Contagiare è l'arma degli infetti contro i demoni.
include: [italian/last-stand.yaml, scenarios/last-stand.rules]
cards:
  character:
    shapeshifter: { can: [infect], cannot: [kill] }
tables:
  transition:
    nightmare_bursts:
      about: A demon dies.
      when: player.faction is demon
    infected_is_cured:
      about: An infected player, other than patient zero, is their human card again.
      when: player.faction is infected and not player.incurable
    demon_is_cured:
      about: A demon, other than patient zero, is their human card again.
      when: player.faction is demon and not player.incurable
variables:
  add:
    incurable: { per: player, start: false, seen_by: owner }
rules: |
  after deal_patient_zero(player):
    "Patient zero can never be cured."
    player.incurable = true

  forbid place_action.card when card is kill and day is 1 and count(players) >= 7:
    "With seven or more players, nobody may lay a Kill on the first day."

  before deaths when all(player.will_die for each player in living):
    "If everyone is dying, the last of them in today's turn order lives."
    last(turn_order).will_die = false
balance:
  remove: [humans_are_ahead, games_are_short]
  add:
    games_end_soon: days averages at most 8
