# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Leduc poker
about: Poker with six cards. One is yours, one is shared, and a pair beats everything.
players: 2
include: [play.rules, scenarios.rules]

params: { ante: 1, first_bet: 2, second_bet: 4, most_bets: 2 }

sets:
  # From low to high.
  rank: [jack, queen, king]
  suit: [hearts, spades]

cards:
  card:
    one_per: [rank, suit]
    defaults: { name: "{rank} of {suit}" }

zones:
  deck: { starts_with: every card, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  board: { seen_by: everyone }

variables:
  stake: { per: player, start: params.ante }
  folded: { per: player, start: false }

outcomes:
  fold:
    name: A fold
    about: The player who is still in takes the pot.
    winners: takers
  showdown:
    name: Showdown
    about: A pair with the board takes the pot. If there is none, the higher rank does.
    winners: takers
  split:
    name: Split pot
    about: Equal ranks share the pot.

aim: payoff(player)

metrics:
  first_payoff: payoff(players[1])
  pot: pot

invariants:
  no_chip_is_lost: sum(payoff(player) for each player) is 0

layout:
  colours: { card: navy }
  drawn_as: { stake: chips }
