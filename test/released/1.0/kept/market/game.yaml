format: 1
name: Flower market
players: { min: 2, max: 3 }
cards:
  flower: { from: flowers.csv }
zones:
  deck: { starts_with: every flower, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  stall: { per: player, seen_by: everyone }
scoring:
  flowers: { points: sum(flower.points for each flower in player.stall) }
  scent: { points: count(flower in player.stall where flower.scented) }
outcomes:
  best_stall: { winners: highest(player by player.score) }
  frost: { when: false }
metrics:
  top_score: max(player.score for each player)
labels:
  best: top of players[1].stall
balance:
  always_ends: best_stall happens at least 50% of 100 games
rules: |
  rule play:
    shuffle deck
    for each player:
      deal 3 from deck to player.hand
    repeat 2 times:
      draft
      for each player in players - first(players):
        swap player.hand with first(players).hand
    end with best_stall

  rule draft:
    at once for each player:
      player secretly chooses flower from player.hand
      move flower to player.stall

  scenario as_it_was_written(ann, bob):
    move [rose, weed] from deck to ann.hand
    move weed from deck to bob.hand
    draft
    ann picks rose
    bob picks weed
    expect ann.score is 4 and bob.score is -1
