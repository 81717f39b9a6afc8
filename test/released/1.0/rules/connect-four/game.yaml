# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Connect four
about: Take turns to drop a disc into an upright grid. The first to make a line wins.
players: 2
include: [play.rules, scenarios.rules]

params:
  columns: 7
  rows: 6
  line: 4

sets:
  column: 1..params.columns
  # Row 1 is at the bottom.
  row: 1..params.rows

tables:
  slot: { one_per: [column, row] }
  # The ways that a line can run.
  direction:
    level: { right: 1, up: 0 }
    upright: { right: 0, up: 1 }
    rising: { right: 1, up: 1 }
    falling: { right: 1, up: -1 }

variables:
  disc: { per: slot, type: player }
  height: { per: column, start: 0 }
  winner: { type: player }

outcomes:
  first:
    name: The first player wins
    about: They have {params.line} discs in a line.
    when: winner is players[1]
    winners: winner
  second:
    name: The second player wins
    about: They have {params.line} discs in a line.
    when: winner is players[2]
    winners: winner
  draw:
    name: A draw
    about: The grid is full, and nobody has a line.
    when: all(is_full(column) for each column)

invariants:
  discs_rest_on_each_other: >
    all(if slot.row <= height[slot.column] then slot.disc is not nobody else slot.disc is nobody for each slot)

layout:
  colours: { players: [red, yellow], table: grey }
  drawn_as: { slot: upright grid, height: nothing, winner: nothing }

kit:
  disc: { name: Discs, shape: token, per: player, count: (params.columns * params.rows + 1) / 2 }
