# Tested after each census, from the top. A faction's dead win with it.
outcomes:
  extinction:
    name: Extinction
    about: Everyone is dead, and nobody wins.
    when: living is empty
  humans:
    name: The humans prevail
    about: Only humans are alive. Everyone who is human wins, dead or alive.
    when: only_survivors(human)
    winners: members(human)
  infected:
    name: The infected prevail
    about: Only the infected are alive. Everyone who is infected wins, dead or alive.
    when: only_survivors(infected)
    winners: members(infected)
  demons:
    name: The demons prevail
    about: Only demons are alive. Everyone who is a demon wins, dead or alive.
    when: only_survivors(demon)
    winners: members(demon)
  stalemate:
    name: Stalemate
    about: Day {params.max_days} is over, and nobody wins.
    when: day >= params.max_days

metrics:
  days: day
  survivors: count(living)
  conversions: conversions

labels:
  patient_zero: first_infected

invariants:
  action_cards_are_conserved: >
    count(action_deck) + sum(count(player.pile) for each player)
    is sum(action.count for each action)
  players_are_a_card_they_hold: >
    all(player.character in [player.human_card, player.kept_infected, player.kept_demon]
    for each player)

# With random bots. These guard the game as it stands; they are not claims of its rulebook.
balance:
  humans_are_ahead: with 6 players humans win 55 to 70%
  games_are_short: with 6 players days averages 4 to 6
