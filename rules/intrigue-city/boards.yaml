# RECONSTRUCTED: the spaces, and the cubes in a starting group, are stand-ins. The cubes' values and stocks are the box's.
tables:
  cube:
    white:  { name: { en: white, it: bianco },  value: 1, stock: 33, per_group: 2 }
    yellow: { name: { en: yellow, it: giallo }, value: 2, stock: 33, per_group: 2 }
    red:    { name: { en: red, it: rosso },     value: 3, stock: 30, per_group: 1 }

  # A space is in play when there are at least `min_players`.
  space:
    space_1:  { name: { it: spazio 1 },  spiders: 1, min_players: 2 }
    space_2:  { name: { it: spazio 2 },  spiders: 2, min_players: 2 }
    space_3:  { name: { it: spazio 3 },  spiders: 3, min_players: 2 }
    space_4:  { name: { it: spazio 4 },  spiders: 1, min_players: 2 }
    space_5:  { name: { it: spazio 5 },  spiders: 2, min_players: 2 }
    space_6:  { name: { it: spazio 6 },  spiders: 3, min_players: 2 }
    space_7:  { name: { it: spazio 7 },  spiders: 2, min_players: 3 }
    space_8:  { name: { it: spazio 8 },  spiders: 4, min_players: 4 }
    space_9:  { name: { it: spazio 9 },  spiders: 4, min_players: 4 }
    space_10: { name: { it: spazio 10 }, spiders: 1, min_players: 5 }
    space_11: { name: { it: spazio 11 }, spiders: 3, min_players: 5 }
