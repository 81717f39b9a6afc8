name: Twos draw two
about: A two makes the next player draw two cards before their turn.
include: [twos-draw-two.scenarios.rules]
params:
  add: { penalty_cards: 2 }
rules: |
  after play_card(player, card) when card.rank is two:
    "After a two, the next player draws {params.penalty_cards} cards before their turn."
    let victim = player_after(player)
    announce "{victim} must draw {params.penalty_cards}." as penalty
    repeat params.penalty_cards times:
      draw_card(victim)
