# RECONSTRUCTED: the box has 5 basic and 10 advanced Action cards, but these faces are stand-ins, not the published ones.
#
#   basic        it is in every game; the others are drawn to fill the spaces
#   interaction  what a step does with a cube: add, remove or move
#   cubes        the values of the cubes that it may use
#   guilds       its hexagon: where a step may add, remove or move from
#   distance     how far round the ring a move may go
#   steps        the most steps that it allows; 0 for a card that only has an effect
#   effect       anything else that it does, after its steps; `player` performs it on the cubes of `board`
cards:
  action:
    given: [player, "board: player"]
    defaults: { guilds: every guild, steps: 1, effect: do nothing }

    bribe:      { name: { it: Tangente },    basic: true, interaction: add,    cubes: [1, 2] }
    purge:      { name: { it: Epurazione },  basic: true, interaction: remove, cubes: [1, 2] }
    whisper:    { name: { it: Sussurro },    basic: true, interaction: move,   cubes: [1, 2, 3], distance: [1], steps: 2 }
    detour:     { name: { it: Deviazione },  basic: true, interaction: move,   cubes: [1, 2, 3], distance: [2] }
    envoy:      { name: { it: Emissario },   basic: true, interaction: move,   cubes: [1, 2, 3], distance: [3], steps: 2 }

    patron:     { name: { it: Mecenate },    interaction: add,    cubes: [1, 2, 3], guilds: [steel, raven, dragon] }
    benefactor: { name: { it: Benefattore }, interaction: add,    cubes: [1, 2, 3], guilds: [seekers, dreamers, moon] }
    assassin:   { name: { it: Sicario },     interaction: remove, cubes: [1, 2, 3], guilds: [steel, raven, dragon] }
    exile:      { name: { it: Esilio },      interaction: remove, cubes: [1, 2, 3], guilds: [seekers, dreamers, moon] }
    rumours:    { name: { it: Voci },        interaction: add,    cubes: [1],       steps: 2 }
    crackdown:  { name: { it: Retata },      interaction: remove, cubes: [1],       steps: 2 }
    long_reach: { name: { it: Lunga mano },  interaction: move,   cubes: [1, 2, 3], distance: [1, 2, 3] }
    caravan:    { name: { it: Carovana },    interaction: move,   cubes: [1, 2, 3], distance: [2],       steps: 2 }
    procession: { name: { it: Corteo },      interaction: move,   cubes: [1, 2],    distance: [1, 2],    steps: 2 }
    gossip:     { name: { it: Dicerie },     interaction: move,   cubes: [1],       distance: [1, 2, 3], steps: 3 }
