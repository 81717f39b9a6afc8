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
    given: [player, board: player]
    defaults: { guilds: every guild, steps: 1, effect: do nothing }

    bribe:      { basic: true, interaction: add,    cubes: [1, 2] }
    purge:      { basic: true, interaction: remove, cubes: [1, 2] }
    whisper:    { basic: true, interaction: move,   cubes: [1, 2, 3], distance: [1], steps: 2 }
    detour:     { basic: true, interaction: move,   cubes: [1, 2, 3], distance: [2] }
    envoy:      { basic: true, interaction: move,   cubes: [1, 2, 3], distance: [3], steps: 2 }

    patron:     { interaction: add,    cubes: [1, 2, 3], guilds: [steel, raven, dragon] }
    benefactor: { interaction: add,    cubes: [1, 2, 3], guilds: [seekers, dreamers, moon] }
    assassin:   { interaction: remove, cubes: [1, 2, 3], guilds: [steel, raven, dragon] }
    exile:      { interaction: remove, cubes: [1, 2, 3], guilds: [seekers, dreamers, moon] }
    rumours:    { interaction: add,    cubes: [1],       steps: 2 }
    crackdown:  { interaction: remove, cubes: [1],       steps: 2 }
    long_reach: { interaction: move,   cubes: [1, 2, 3], distance: [1, 2, 3] }
    caravan:    { interaction: move,   cubes: [1, 2, 3], distance: [2],       steps: 2 }
    procession: { interaction: move,   cubes: [1, 2],    distance: [1, 2],    steps: 2 }
    gossip:     { interaction: move,   cubes: [1],       distance: [1, 2, 3], steps: 3 }
