# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Crazy eights
about: Match the last card's suit or rank, and be the first with an empty hand. Eights are wild.
players: { min: 2, max: 5, default: 4 }
include: [play.rules, scenarios.rules]

params:
  hand_size: if count(players) is 2 then 7 else 5
  wild_rank: eight
  # With no limit, the same cards could go round for ever.
  max_reshuffles: 5

sets:
  suit: [clubs, diamonds, hearts, spades]
  rank: [two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace]

cards:
  card:
    one_per: [rank, suit]
    defaults: { name: "{rank} of {suit}" }

zones:
  draw_pile: { starts_with: every card, seen_by: nobody }
  discards: { seen_by: everyone }
  hand: { per: player, seen_by: owner }

variables:
  current_player: { start: first(players) }
  suit_to_follow: { type: suit }
  reshuffles: { start: 0 }

outcomes:
  shed:
    name: A hand is empty
    about: Whoever has played their last card wins.
    when: any(player.hand is empty for each player)
    winners: every player where player.hand is empty
  blocked:
    name: The game is blocked
    about: Nobody can play or draw. Whoever holds the fewest cards wins.
    when: not can_draw and all(playable(player) is empty for each player)
    winners: lowest(player by count(player.hand))

invariants:
  cards_are_conserved: >
    count(draw_pile) + count(discards) + sum(count(player.hand) for each player)
    is sum(card.count for each card)
  only_a_wild_card_changes_the_suit: is_wild(top_card) or suit_to_follow is top_card.suit

layout:
  colours: { card: crimson }
  symbols: { card: ∞ }
  drawn_as: { discards: stack, current_player: nothing }
