# RECONSTRUCTED: the published game has three timing symbols, and two Favors that answer an attack.
# Which guild has which, and what each Favor does, are stand-ins.
#
#   timing        attacking (a dagger), attacked (a shield) or defending; a meeple is attacking or defending
#   minor, major  what that side performs, on the board where the action was; `card` is the action's own card
tables:
  favor:
    one_per: [guild]
    given: ["card: action"]
    steel:    { timing: attacking, minor: remove_white,     major: remove_any }
    dragon:   { timing: attacking, minor: nudge_white,      major: nudge_any }
    seekers:  { timing: attacked,  minor: add_white,        major: add_any }
    dreamers: { timing: attacked,  minor: nudge_small,      major: move_any }
    raven:    { timing: defending, minor: only_basic(card), major: any_card(card) }
    moon:     { timing: attacking, minor: only_basic(card), major: any_card(card) }

# A Favor is performed just as an Action card is, so its sides are written as Action cards with no copies.
cards:
  action:
    remove_white: { count: 0, interaction: remove, cubes: [1],
      name: { en: Remove a white cube, it: Togli un cubo bianco } }
    remove_any: { count: 0, interaction: remove, cubes: [1, 2, 3],
      name: { en: Remove any cube, it: Togli un cubo qualsiasi } }
    add_white: { count: 0, interaction: add, cubes: [1],
      name: { en: Add a white cube, it: Metti un cubo bianco } }
    add_any: { count: 0, interaction: add, cubes: [1, 2, 3],
      name: { en: Add any cube, it: Metti un cubo qualsiasi } }
    nudge_white: { count: 0, interaction: move, cubes: [1], distance: [1],
      name: { en: Nudge a white cube, it: Sposta di uno un cubo bianco } }
    nudge_small: { count: 0, interaction: move, cubes: [1, 2], distance: [1],
      name: { en: Nudge a white or yellow cube, it: Sposta di uno un cubo bianco o giallo } }
    nudge_any: { count: 0, interaction: move, cubes: [1, 2, 3], distance: [1],
      name: { en: Nudge any cube, it: Sposta di uno un cubo qualsiasi } }
    move_any: { count: 0, interaction: move, cubes: [1, 2, 3], distance: [1, 2, 3],
      name: { en: Move any cube anywhere, it: Sposta ovunque un cubo qualsiasi } }
