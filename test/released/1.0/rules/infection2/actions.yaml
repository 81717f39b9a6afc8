# `effect` happens when the card is read. In it, `player` owns the pile and `card.placer` laid the card.
# `on_self` lets a player lay the card on their own pile.
cards:
  action:
    given: [player]
    kill:
      count: 8
      effect: attack(player)
    protect:
      count: 4
      about: Whoever laid this is your guard against a later Kill in this pile.
      effect: add card.placer to player.guards
    cure:
      count: 4
      effect: transform(player, card)
    special_cure:
      count: 3
      effect: transform(player, card)
    check:
      count: 6
      about: At the Conclusion you must name the faction that you have now, or the answer that your character gives.
      effect: card.answer = answer_of(player)
    hide:
      count: 4
      on_self: true
      about: You are hidden from any later Infect in this pile.
      effect: player.hidden = true
    infect:
      count: 3
      effect: transform(player, card)
