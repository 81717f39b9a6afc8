# RECONSTRUCTED: in the published game the blue and green Favors answer an attack, and each Favor bears one of three symbols:
# a dagger (after your offensive action), a shield (after you are attacked) or a meeple (repeat the action).
# Which guilds are blue and green, which has which symbol, what each Favor does, and when a repeat may be played are stand-ins.
#
#   timing        attacking (a dagger), attacked (a shield) or defending; the repeats, raven's and moon's, have a timing of our choosing
#   minor, major  what that side performs, on the board where the action was; `action` is that action's card
tables:
  favor:
    one_per: [guild]
    given: [action]
    steel:    { timing: attacking, minor: remove_white,           major: remove_any }
    dragon:   { timing: attacking, minor: nudge_white,            major: nudge_any }
    seekers:  { timing: attacked,  minor: add_white,              major: add_any }
    dreamers: { timing: attacked,  minor: nudge_small,            major: move_any }
    raven:    { timing: defending, minor: again_if_basic(action), major: again(action) }
    moon:     { timing: attacking, minor: again_if_basic(action), major: again(action) }

# A Favor is performed just as an Action card is, so its sides are written as Action cards with no copies.
cards:
  action:
    remove_white: { count: 0, name: Remove a white cube, interaction: remove, cubes: [1] }
    remove_any:   { count: 0, name: Remove any cube, interaction: remove, cubes: [1, 2, 3] }
    add_white:    { count: 0, name: Add a white cube, interaction: add, cubes: [1] }
    add_any:      { count: 0, name: Add any cube, interaction: add, cubes: [1, 2, 3] }
    nudge_white:  { count: 0, name: Nudge a white cube, interaction: move, cubes: [1], distance: [1] }
    nudge_small:  { count: 0, name: Nudge a white or yellow cube, interaction: move, cubes: [1, 2], distance: [1] }
    nudge_any:    { count: 0, name: Nudge any cube, interaction: move, cubes: [1, 2, 3], distance: [1] }
    move_any:     { count: 0, name: Move any cube anywhere, interaction: move, cubes: [1, 2, 3], distance: [1, 2, 3] }
