# RECONSTRUCTED: the spaces, and the cubes in a starting group, are stand-ins. The cubes' values and stocks are the box's.
tables:
  cube:
    white:  { value: 1, stock: 33, per_group: 2 }
    yellow: { value: 2, stock: 33, per_group: 2 }
    red:    { value: 3, stock: 30, per_group: 1 }

  # A space is in play when there are at least `min_players`.
  space:
    space_1:  { spiders: 1, min_players: 2 }
    space_2:  { spiders: 2, min_players: 2 }
    space_3:  { spiders: 3, min_players: 2 }
    space_4:  { spiders: 1, min_players: 2 }
    space_5:  { spiders: 2, min_players: 2 }
    space_6:  { spiders: 3, min_players: 2 }
    space_7:  { spiders: 2, min_players: 3 }
    space_8:  { spiders: 4, min_players: 4 }
    space_9:  { spiders: 4, min_players: 4 }
    space_10: { spiders: 1, min_players: 5 }
    space_11: { spiders: 3, min_players: 5 }
