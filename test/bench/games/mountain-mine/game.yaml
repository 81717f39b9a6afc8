format: 1
name: Mountain mine
about: A deck builder with a changing row of helpers. Dig for ore, and have the most glory after fourteen shifts.
players: 2

cards:
  card:
    defaults: { ore: 0, glory: 0, draws: 0, is_helper: false }
    pebble: { count: 12, cost: 0, ore: 1 }
    rubble: { count: 4, cost: 0 }
    tin: { count: 20, cost: 3, ore: 2 }
    silver: { count: 14, cost: 5, ore: 3 }
    garnet: { count: 16, cost: 4, glory: 2 }
    diamond: { count: 12, cost: 7, glory: 5 }
    pony: { count: 6, cost: 2, is_helper: true, ore: 1, draws: 1 }
    lantern: { count: 6, cost: 4, is_helper: true, draws: 2 }
    canary: { count: 6, cost: 2, is_helper: true, glory: 1 }
    foreman: { count: 4, cost: 6, is_helper: true, ore: 2, glory: 1, draws: 1 }

zones:
  store: { starts_with: every card where not card.is_helper, seen_by: everyone }
  village: { starts_with: every card where card.is_helper, seen_by: nobody }
  row: { seen_by: everyone }
  deck: { per: player, seen_by: nobody }
  dug: { per: player, seen_by: everyone }
  discards: { per: player, seen_by: everyone }

variables:
  shift: { start: 0 }

scoring:
  glory: { points: sum(card.glory for each card in player.deck + player.discards) }

outcomes:
  last_shift: { winners: highest(player by score(player)) }

rules: |
  rule setup:
    shuffle village
    deal 3 from village to row
    for each player:
      repeat 6 times:
        move pebble from store to player.deck
      repeat 2 times:
        move rubble from store to player.deck
      shuffle player.deck

  rule play:
    repeat 14 times:
      shift += 1
      for each player:
        dig(player)
        buy(player)
        move player.dug to player.discards
    end with last_shift

  rule dig(player):
    while count(player.dug) < 4 + sum(card.draws for each card in player.dug):
      if player.deck is empty:
        move player.discards to player.deck
        shuffle player.deck
      if player.deck is empty:
        stop
      deal from player.deck to player.dug

  rule buy(player):
    let ore = sum(card.ore for each card in player.dug)
    player chooses card from store + row where card.cost <= ore, or passes
    if card is not none:
      move card to player.discards
    if count(row) < 3 and village is not empty:
      deal from village to row

  bot money:
    "Buys only ore and gems, and the small gems only near the end."
    at buy.card:
      pick diamond
      pick garnet when shift >= 11
      pick silver
      pick tin
      pick pass
