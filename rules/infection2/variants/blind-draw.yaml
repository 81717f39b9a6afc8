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

  instead of place_action(player):
    let card = draw_to_play(player, every action where can_use(player, action))
    if card is none:
      announce "{player} passes." as empty_handed
      stop
    player chooses target from targets(player, card), asking "{card} on whom?"
    lay(player, card, target)
    if acts_twice(player, card) and count(targets(player, card)) > 1:
      player secretly chooses second_card, asking "Draw for a second {card}?":
        draw:
          if draw_to_play(player, [card]) is not none:
            place_again(player, card, target)
        stop

  forbid place_again.target to be stop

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
  instead_of_place_action.empty_handed: { it: "{player} passa." }
  instead_of_place_action.target: { it: "{card}: su chi?" }
  instead_of_place_action.second_card: { it: "Peschi per una seconda carta {card}?" }
  draw_to_play: { it: "Pesca in segreto finché giochi una carta o il mazzo finisce. Scarta ciò che non puoi o non vuoi usare." }
  draw_to_play.drawn: { it: "Peschi: {card}." }
  draw_to_play.use: { it: "Giochi {card}?" }
