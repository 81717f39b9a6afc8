# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Kuhn poker
about: Poker at its smallest. One card each, one bet, and room to bluff.
players: { min: 2, max: 3, default: 2 }
include: [play.rules, scenarios.rules]

params:
  ante: 1
  bet: 1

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
  pot: { start: 0 }
  chips: { per: player, start: 0 } # Won or lost, so far.
  bettors: { type: list of player }

outcomes:
  fold: { name: The others fold, when: count(contenders) is 1, winners: winner }
  showdown: { name: Showdown, when: count(contenders) > 1, winners: winner }

metrics:
  first_payoff: players[1].chips

invariants:
  chips_are_conserved: pot + sum(player.chips for each player) is 0
