name: { en: Two slots, it: Due posti }
about: There are four more spaces than players, and each takes one defensive and one offensive meeple.
include: [scenarios/two-slots.rules]
params:
  add: { extra_spaces: 4 }
invariants:
  remove: [spaces_hold_one_meeple]
rules: |
  replace define spaces_in_play = every space where position(space) <= count(players) + params.extra_spaces
  replace define is_free(space) = count(space.occupants) < count(every meeple)

  instead of can_take(player, board, space) when meeple_for(player, board) in space.occupants:
    return false
