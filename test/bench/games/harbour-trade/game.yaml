format: 1
name: Harbour trade
about: A deck builder. Hire crew, buy better coin, and hold the most renown when the charters or three piles run out.
players: 2

cards:
  card:
    defaults: { coins: 0, renown: 0, draws: 0, actions: 0, buys: 0, scraps: false, is_crew: false }
    farthing: { count: 34, cost: 0, coins: 1 }
    groat: { count: 24, cost: 3, coins: 2 }
    ducat: { count: 16, cost: 6, coins: 3 }
    berth: { count: 14, cost: 2, renown: 1 }
    wharf: { count: 8, cost: 5, renown: 3 }
    charter: { count: 8, cost: 8, renown: 6 }
    bosun: { count: 8, cost: 3, is_crew: true, draws: 1, actions: 2 }
    pilot: { count: 8, cost: 4, is_crew: true, draws: 3 }
    broker: { count: 8, cost: 5, is_crew: true, draws: 1, actions: 1, coins: 1, buys: 1 }
    navigator: { count: 8, cost: 5, is_crew: true, draws: 2, actions: 1 }
    salvager: { count: 8, cost: 3, is_crew: true, coins: 1, scraps: true }

zones:
  supply: { starts_with: every card, seen_by: everyone }
  deck: { per: player, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  in_play: { per: player, seen_by: everyone }
  discards: { per: player, seen_by: everyone }
  scrapyard: { seen_by: everyone }

variables:
  round: { start: 0 }
  purse: { start: 0 }
  actions_left: { start: 0 }
  buys_left: { start: 0 }

scoring:
  renown:
    points: sum(card.renown for each card in player.deck + player.hand + player.discards)

outcomes:
  sold_out:
    when: charter not in supply or count(every card where card not in supply) >= 3 or round is 40
    winners: highest(player by score(player))

rules: |
  rule setup:
    for each player:
      repeat 7 times:
        move farthing from supply to player.deck
      repeat 3 times:
        move berth from supply to player.deck
      shuffle player.deck
      take_cards(player, 5)

  rule play:
    repeat:
      round += 1
      for each player:
        purse = 0
        actions_left = 1
        buys_left = 1
        work(player)
        buy(player)
        tidy_up(player)
      check outcomes

  rule work(player):
    while actions_left > 0 and any(card.is_crew for each card in player.hand):
      player chooses card from player.hand where card.is_crew, or passes
      if card is none:
        stop
      move card from player.hand to player.in_play
      actions_left += card.actions - 1
      buys_left += card.buys
      purse += card.coins
      take_cards(player, card.draws)
      if card.scraps:
        scrap(player)

  rule scrap(player):
    player chooses card from player.hand, or passes
    if card is not none:
      move card from player.hand to scrapyard

  rule buy(player):
    show player.hand
    purse += sum(card.coins for each card in player.hand where not card.is_crew)
    while buys_left > 0:
      player chooses card from supply where card.cost <= purse, or passes
      if card is none:
        stop
      move card from supply to player.discards
      purse -= card.cost
      buys_left -= 1

  rule tidy_up(player):
    move player.in_play to player.discards
    move player.hand to player.discards
    take_cards(player, 5)

  rule take_cards(player, wanted):
    repeat wanted times:
      if player.deck is empty:
        move player.discards to player.deck
        shuffle player.deck
      if player.deck is not empty:
        deal from player.deck to player.hand

  define charters_left = count(card in supply where card is charter)

  bot money:
    "Buys only coin and renown, and smaller renown as the charters run out."
    at buy.card:
      pick charter
      pick wharf when charters_left <= 4
      pick berth when charters_left <= 2
      pick ducat
      pick groat
      pick pass
