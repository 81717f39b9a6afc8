# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Pig
about: Roll a die as often as you dare. Hold to keep the points, or roll a 1 and lose them.
players: { min: 2, max: 4, default: 2 }
include: [play.rules, scenarios.rules]

params:
  goal: 100
  sides: 6
  losing_roll: 1

variables:
  banked: { per: player, start: 0 }
  last_roll: { type: optional number }
  turn_points: { start: 0 }
  rolling: { start: false }

outcomes:
  goal:
    name: The goal is reached
    about: Whoever has banked {params.goal} points wins.
    when: finishers is not empty
    winners: finishers

invariants:
  only_one_player_finishes: count(finishers) <= 1

layout:
  colours: { table: teal }
  drawn_as:
    last_roll: dice
    banked: { as: track, goal: params.goal }
    rolling: nothing

kit:
  marker: { name: Markers, shape: token, per: player }
