# RECONSTRUCTED: each player has 12 Power cards, but a +1 and a +2 for each guild is a stand-in.
# `count` is shared out among the players. A row changes one card: `steel_2: { count: 2 * count(players) }`.
sets:
  boost: 1..2

cards:
  power_card:
    one_per: [guild, boost]
    defaults: { name: "{guild} +{boost}", count: count(players) }
