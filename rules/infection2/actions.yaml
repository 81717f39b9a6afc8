# `effect` happens when the card is read. In it, `player` owns the pile and `card.placer` laid the card.
# `on_self` lets a player lay the card on their own pile.
cards:
  action:
    given: [player]
    kill:
      name: { en: Kill, it: Uccidere }
      count: 8
      effect: attack(player)
    protect:
      name: { en: Protect, it: Protezione }
      count: 4
      effect: add card.placer to player.guards
    cure:
      name: { en: Cure, it: Curare }
      count: 4
      effect: transform(player, card)
    special_cure:
      name: { en: Special cure, it: Curare speciale }
      count: 3
      effect: transform(player, card)
    check:
      name: { en: Check, it: Controllo }
      count: 6
      effect: card.answer = answer_of(player)
    hide:
      name: { en: Hide, it: Nascondere }
      count: 4
      on_self: true
      effect: player.hidden = true
    infect:
      name: { en: Infect, it: Contagiare }
      count: 3
      effect: transform(player, card)
