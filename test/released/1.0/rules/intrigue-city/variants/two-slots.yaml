name: { en: Two slots, it: Due posti }
about:
  en: There are four more spaces than players, and each takes one defensive and one offensive meeple.
  it: Gli spazi sono quattro più dei giocatori, e ognuno accoglie un omino difensivo e uno offensivo.
include: [italian/two-slots.yaml, scenarios/two-slots.rules]
params:
  add: { extra_spaces: 4 }
invariants:
  remove: [spaces_hold_one_meeple]
rules: |
  replace define spaces_in_play:
    "Whatever number of players the spaces show, use the first {count(players) + params.extra_spaces}."
    return every space where position(space) <= count(players) + params.extra_spaces

  replace define is_free(space):
    "A space is free until it has both a defensive and an offensive meeple."
    return count(space.occupants) < count(every meeple)

  instead of can_take(player, board, space) when meeple_for(player, board) in space.occupants:
    "Two meeples of the same sort cannot share a space."
    return false
