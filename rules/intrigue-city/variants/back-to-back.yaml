name: { en: Back to back, it: Due azioni di fila }
about: The player whose turn it is places both meeples before the order is worked out again.
include: [scenarios/back-to-back.rules]
rules: |
  after take_turn(player) when player.meeples is not empty:
    take_turn(player)
