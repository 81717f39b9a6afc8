# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Tic-tac-toe
about: Take turns to mark a square. The first to fill a line wins.
players: 2
include: [play.rules, scenarios.rules]

params: { size: 3 }

sets:
  column: 1..params.size
  row: 1..params.size

tables:
  square: { one_per: [column, row] }

variables:
  mark: { per: square, type: player }

outcomes:
  first:
    name: The first player wins
    about: They have filled a row, a column or a diagonal.
    when: has_line(players[1])
    winners: players[1]
  second:
    name: The second player wins
    about: They have filled a row, a column or a diagonal.
    when: has_line(players[2])
    winners: players[2]
  draw:
    name: A draw
    about: Every square is marked, and nobody has a line.
    when: free_squares is empty

invariants:
  players_take_turns: marks_made(players[1]) - marks_made(players[2]) in [0, 1]

layout:
  colours: { players: [red, blue] }
  symbols: { players: [✕, ○] }

kit:
  mark: { name: Marks, shape: token, per: player, count: (params.size * params.size + 1) / 2 }
