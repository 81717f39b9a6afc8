# How the game looks, on a screen and in print. A character takes its faction's colour.
layout:
  colours:
    table: "#33474a"
    action: crimson
    character: black
    human: blue
    infected: green
    demon: crimson
    kill: red
    protect: navy
    cure: teal
    special_cure: purple
    check: gold
    hide: grey
    infect: green
  symbols:
    action: ✷
    character: ☣
    infected: ☣
    demon: ♆
    role.soldier: ⚔
    mystic: ✶
    healer: ⚕
    guard: ♜
    kill: ☠
    protect: ☗
    cure: ✚
    special_cure: ⚗
    check: ◉
    hide: ◐
    infect: ☣
  icons:
    action: explosion
    character: biohazard
    infected: biohazard
    demon: demon
    role.soldier: attack
    mystic: wizard
    healer: medicine
    guard: helmet
    kill: skull
    protect: shield
    cure: pill
    special_cure: syringe
    check: search
    hide: spy
    infect: virus
  faces:
    character: [faction, role, variant, can, twice, imitates]
    action: [on_self]
  drawn_as:
    alive: in play
    character: card
    human_card: token
    kept_infected: token
    kept_demon: token
    pile: fan
