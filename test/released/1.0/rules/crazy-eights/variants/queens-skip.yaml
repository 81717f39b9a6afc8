name: Queens skip
about: A queen makes the next player miss their turn.
include: [queens-skip.scenarios.rules]
rules: |
  after play_card(player, card) when card.rank is queen:
    "After a queen, the next player misses their turn."
    advance_turn
    announce "{current_player} misses a turn." as skip
