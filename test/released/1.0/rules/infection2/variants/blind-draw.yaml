name: { en: Blind draw, it: Pesca alla cieca }
about:
  en: Players draw Action cards one at a time until they play one. Discards stay out until the next day.
  it: Si pescano carte Azione una alla volta finché se ne gioca una. Gli scarti restano fuori fino al giorno dopo.
include: [italian/blind-draw.yaml, scenarios/blind-draw.rules]
zones:
  add:
    discards: { holds: action, seen_by: nobody, counted_by: nobody }
invariants:
  action_cards_are_conserved: >
    count(action_deck) + count(discards) + sum(count(player.pile) for each player)
    is sum(action.count for each action)
rules: |
  before preparation:
    "Return the discards to the Action deck."
    move discards to action_deck

  instead of place_action.card:
    "You do not choose your card, but draw it. You pass only if the deck runs out."
    let drawn = draw_to_play(player, options)
    if drawn is none:
      announce "{player} passes." as empty_handed
    return drawn

  instead of place_again(player, card, first_target):
    "A second copy that you decide to play must go on someone else."
    if count(targets(player, card)) > 1:
      player secretly chooses second_card, asking "Draw for a second {card}?":
        draw:
          if draw_to_play(player, [card]) is not none:
            original
        decline

  # Whoever has drawn a second copy, and decided to play it, has lost the option `stop`.
  forbid place_again.target to be stop

  # The card was drawn rather than chosen, so its placer has to be shown where it lies.
  after lay(player, card, target):
    "Only you know which card you have laid."
    show top of target.pile to player

  rule draw_to_play(player, usable: list of action):
    "Draw in secret until you play a card or the deck runs out. Discard, face down, what you cannot or will not use."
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
  placing: "Placing: In turn order, each living player shuffles the Action deck and draws from it."
  place_action: The card that you play goes face down on another living player's pile. Only a card that says so may go on your own.
  place_again: If your character plays that card twice, you may draw in the same way for another copy.
