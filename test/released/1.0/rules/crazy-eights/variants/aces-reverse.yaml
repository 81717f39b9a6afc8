name: Aces reverse
about: An ace reverses the direction of play.
include: [aces-reverse.scenarios.rules]
variables:
  add:
    backwards: { start: false }
rules: |
  after play_card(player, card) when card.rank is ace:
    "An ace reverses the direction of play."
    backwards = not backwards
    announce "Play changes direction." as reverse

  instead of player_after(player) when backwards:
    "While play is reversed, the turn passes the other way round."
    return previous(player)
