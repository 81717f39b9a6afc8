format: 1
name: Hearts
about: Pass three cards, follow suit, and take no hearts, deal after deal until someone has 100 points.
players: 4
params: { goal: 100, passed: 3 }
sets:
  rank: [two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace]
  suit: [clubs, diamonds, spades, hearts]
cards:
  card:
    one_per: [rank, suit]
    defaults: { name: "{rank} of {suit}" }
zones:
  deck: { starts_with: every card, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  gift: { per: player, seen_by: nobody }
  trick: { seen_by: everyone }
  won: { seen_by: nobody }
variables:
  played_by: { per: card, type: player }
  points: { per: player, start: 0 }
  taken: { per: player, start: 0 }
  deals: { start: 0 }
  broken: { start: false }
scoring:
  penalty: { points: player.points }
outcomes:
  fewest: { winners: lowest(player by score(player)) }
rules: |
  rule play:
    while all(player.points < params.goal for each player):
      play_deal
    end with fewest

  rule play_deal:
    deals += 1
    broken = false
    move won to deck
    shuffle deck
    repeat 13 times:
      for each player:
        deal from deck to player.hand
    if deals mod 4 is not 0:
      pass_cards(deals mod 4)
    let leader = first(player where two_clubs in player.hand)
    repeat 13 times:
      leader = play_trick(leader)
    count_points

  rule pass_cards(distance: number):
    "Pass three cards face down: one seat to the left in the first deal, two in the next, then three, then not at all."
    for each player:
      repeat params.passed times:
        player secretly chooses card from player.hand
        move card to players[(position(player, players) + distance - 1) mod 4 + 1].gift
    for each player:
      move player.gift to player.hand

  define led = (bottom of trick).suit

  define may_play(player, card):
    if won is empty and trick is empty:
      return card is two_clubs
    if trick is empty:
      return broken or card.suit is not hearts or all(held.suit is hearts for each held in player.hand)
    return card.suit is led or not any(held in player.hand where held.suit is led)

  define penalty_of(card) = if card is queen_spades then 13 else if card.suit is hearts then 1 else 0

  rule play_trick(leader):
    "The two of clubs opens. Follow suit if you can, and lead no heart until one has been played."
    for each player in players starting with leader:
      player chooses card from player.hand where may_play(player, card)
      move card to trick
      card.played_by = player
      if card.suit is hearts:
        broken = true
    let winner = first(highest(card in trick by card.suit is led then card.rank)).played_by
    winner.taken += sum(penalty_of(card) for each card in trick)
    move trick to won
    return winner

  rule count_points:
    "Whoever took all 26 points gives them to each of the others instead."
    let moon = any(player where player.taken is 26)
    for each player:
      player.points += if moon then 26 - player.taken else player.taken
      player.taken = 0
