## A variant holds only what differs from the game. To try an example, delete the `# ` before its lines.
name: Ours
about: Say here what this house rule changes.

## Change a parameter. With 2 players, goal is now 100.
# params:
#   goal: 101

## Add steps `before`, `after` or `instead of` a rule.
# rules: |
#   after take_turn(player):
#     tell player "A house rule could act here."

## Parameters: goal, sides, losing_roll
## Rules to add to: play, take_turn(player), count_roll(player, die), bank(player), go_bust(player),
##   end_turn
## Choices to `forbid` or `allow` options of: take_turn.move
