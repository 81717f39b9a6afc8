# How the game looks, on a screen and in print. A Power card takes its guild's colour, and an Action card its interaction's.
layout:
  colours:
    table: "#4a3550"
    action: navy
    power_card: gold
    # The green and blue guilds are those whose Favors answer an attack.
    steel: grey
    seekers: green
    raven: purple
    dreamers: blue
    dragon: orange
    moon: pink
    add: green
    remove: crimson
    move: navy
    defensive: sky
    offensive: red
    minor: silver
    major: yellow
  symbols:
    power_card: ♛
    steel: ⚒
    seekers: ✦
    raven: ♜
    dreamers: ☁
    dragon: ♞
    moon: ☾
    add: ✚
    remove: ✖
    move: ↻
    white: "1"
    yellow: "2"
    red: "3"
    defensive: ☗
    offensive: †
    minor: ☆
    major: ★
    action.cubes: ■
    action.distance: ↔
    action.guilds: ⬡
    action.steps: ×
    spiders: ✱
    equilibrium_cards: ⚖
  icons:
    power_card: crown
    steel: anvil
    seekers: compass
    raven: raven
    dreamers: sleep
    dragon: dragon
    moon: moon
    defensive: shield
    offensive: dagger
    equilibrium_cards: scales
  faces:
    action: [interaction, cubes, distance, guilds, steps]
    space: [spiders]
  drawn_as:
    guild: ring
    cube: { as: cubes, worth: value, goal: params.equilibrium }
    meeple: meeples
    space: { as: row, hide_empty: true }
    power: { as: track, goal: params.max_power }
    intrigue: track
    advanced_deck: nothing
    action_deck: nothing
    power_deck: nothing
    box: nothing
    face_up_pile: stack
