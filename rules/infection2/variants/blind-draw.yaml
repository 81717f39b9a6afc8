name: { en: Blind draw, it: Pesca alla cieca }
about:
  en: Players draw Action cards one at a time until they play one. Discards stay out until the next day.
  it: Si pescano carte Azione una alla volta finché se ne gioca una. Gli scarti restano fuori fino al giorno dopo.
include: [scenarios/blind-draw.rules]
zones:
  add:
    discards: { name: { en: discards, it: scarti }, holds: action, seen_by: nobody, counted_by: nobody }
invariants:
  action_cards_are_conserved: >
    count(action_deck) + count(discards) + sum(count(player.pile) for each player)
    is sum(action.count for each action)
rules: |
  before preparation:
    move discards to action_deck

  instead of place_action.card:
    let drawn = draw_to_play(player, options)
    if drawn is none:
      announce "{player} passes." as empty_handed
    return drawn

  instead of place_again(player, card, first_target):
    if count(targets(player, card)) > 1:
      player secretly chooses second_card, asking "Draw for a second {card}?":
        draw:
          if draw_to_play(player, [card]) is not none:
            original
        stop

  forbid place_again.target to be stop

  # The card was drawn rather than chosen, so its placer has to be shown where it lies.
  after lay(player, card, target):
    show top of target.pile to player

  rule draw_to_play(player, usable: list of action):
    "Draw in secret until you play a card or the deck runs out. Discard what you cannot or will not use."
    shuffle action_deck
    while action_deck is not empty:
      let card = top of action_deck
      tell player "You draw {card}." as drawn
      if card in usable:
        player secretly chooses use, asking "Play {card}?":
          play:
            return card
          discard
      move card to discards
    return none
texts:
  instead_of_place_action_card.empty_handed: { it: "{player} passa." }
  instead_of_place_again.second_card: { it: "Peschi per una seconda carta {card}?" }
  instead_of_place_again.second_card.draw: { it: Pesca }
  instead_of_place_again.second_card.stop: { it: Basta così }
  draw_to_play: { it: "Pesca in segreto finché giochi una carta o il mazzo finisce. Scarta ciò che non puoi o non vuoi usare." }
  draw_to_play.drawn: { it: "Peschi: {card}." }
  draw_to_play.use: { it: "Giochi {card}?" }
  draw_to_play.use.play: { it: Gioca }
  draw_to_play.use.discard: { it: Scarta }
