name: { en: Back to back, it: Due azioni di fila }
about:
  en: The player whose turn it is places both meeples before the order is worked out again.
  it: Chi è di mano piazza entrambi gli omini prima che si ricalcoli l'ordine.
include: [italian/back-to-back.yaml, scenarios/back-to-back.rules]
rules: |
  after take_turn(player) when player.meeples is not empty:
    "If you still have a meeple, take another turn at once."
    take_turn(player)
texts:
  play_round: "A round: Take turns until every meeple is placed. When a player has none left, work out who is next."
