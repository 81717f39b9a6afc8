# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Kuhn poker
about: Poker at its smallest. One card each, one bet, and room to bluff.
players: { min: 2, max: 3, default: 2 }
include: [play.rules, scenarios.rules]

params: { ante: 1, bet: 1 }

cards:
  # From low to high. There is one more card than there are players.
  card:
    jack: { count: 1 }
    queen: { count: 1 }
    king: { count: 1 }
    ace: { count: count(players) - 2 }

zones:
  deck: { starts_with: every card, seen_by: nobody }
  hand: { per: player, seen_by: owner }

variables:
  stake: { per: player, start: params.ante }

outcomes:
  fold:
    name: The others fold
    about: The last player still in takes the pot.
    when: count(still_in) is 1
    winners: winner
  showdown:
    name: Showdown
    about: The highest card among those still in takes the pot.
    when: count(still_in) > 1
    winners: winner

aim: payoff(player)

metrics:
  first_payoff: payoff(players[1])

invariants:
  nobody_bets_twice: all(player.stake <= params.ante + params.bet for each player)

layout:
  colours: { jack: green, queen: red, king: blue, ace: black }
  symbols: { jack: ♞, queen: ♛, king: ♚, ace: ♠ }
  drawn_as: { stake: chips }
