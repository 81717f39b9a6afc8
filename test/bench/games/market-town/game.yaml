format: 1
name: Market town
about: Buy cards for your own deck, and own the most land when the manors run out.
players: 2

cards:
  card:
    defaults: { coins: 0, land: 0, draws: 0, is_worker: false }
    penny: { count: 44, cost: 0, coins: 1 }
    shilling: { count: 30, cost: 3, coins: 2 }
    crown: { count: 20, cost: 6, coins: 3 }
    field: { count: 14, cost: 2, land: 1 }
    farm: { count: 8, cost: 5, land: 3 }
    manor: { count: 8, cost: 8, land: 6 }
    carter: { count: 10, cost: 4, draws: 3, is_worker: true }
    pedlar: { count: 10, cost: 5, draws: 1, coins: 2, is_worker: true }

zones:
  market: { starts_with: every card, seen_by: everyone }
  deck: { per: player, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  played: { seen_by: everyone }
  discards: { per: player, seen_by: everyone }

variables:
  round: { start: 0 }
  land_owned: { per: player, start: 3 }

outcomes:
  sold_out:
    when: manor not in market or round is 30
    winners: highest(player by player.land_owned)

rules: |
  rule setup:
    for each player:
      repeat 7 times:
        move penny from market to player.deck
      repeat 3 times:
        move field from market to player.deck
      shuffle player.deck
      take_cards(player, 5)

  rule play:
    repeat:
      round += 1
      for each player:
        work(player)
        buy(player)
        tidy_up(player)
      check outcomes

  rule work(player):
    if not any(card.is_worker for each card in player.hand):
      stop
    player chooses card from player.hand where card.is_worker, or passes
    if card is not none:
      move card from player.hand to played
      take_cards(player, card.draws)

  rule buy(player):
    let purse = worth(player.hand) + worth(played)
    player chooses card from market where card.cost <= purse, or passes
    if card is not none:
      move card from market to player.discards
      player.land_owned += card.land

  rule tidy_up(player):
    move played to player.discards
    move player.hand to player.discards
    take_cards(player, 5)

  rule take_cards(player, wanted):
    repeat wanted times:
      if player.deck is empty:
        move player.discards to player.deck
        shuffle player.deck
      if player.deck is not empty:
        deal from player.deck to player.hand

  define worth(pile) = sum(card.coins for each card in pile)

  bot money:
    "Buys only money until it can afford land, and smaller land as the manors run out."
    at buy.card:
      pick manor
      pick farm when count(each_card in market where each_card is manor) <= 4 and worth(me.hand) < 7
      pick crown
      pick shilling when worth(me.hand) >= 3
      pick pass

  bot counter:
    "Also buys a carter while it knows of none among its cards, which takes a memory of its deck."
    at work.card:
      prefer card.draws
    at buy.card:
      pick manor
      pick crown
      pick carter when not any(held.is_worker for each held in me.hand + me.discards + played + me.deck)
      pick shilling
      pick pass
