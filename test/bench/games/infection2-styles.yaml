extends: infection2
name: Two ways to play
variables:
  add:
    last_answer: { per: player, type: faction }
rules: |
  after give_answer(player, card):
    player.last_answer = card.answer

  define is_known_enemy(player, other) = other.last_answer is not none and other.last_answer is not player.faction

  define has_suspect(player) = any(other in living where other is not player and other.last_answer in [infected, demon])

  bot eager:
    "Plays the most harmful card that it can, on a known enemy or else on a stranger."
    at place_action.card:
      pick infect
      pick kill
      pick special_cure
      pick cure
      pick check
    at place_action.target:
      prefer is_known_enemy(me, target)
      prefer target.last_answer is none

  bot wary:
    "As a human, checks until somebody owns up, and kills only then."
    at place_action.card:
      pick infect
      pick kill when me.faction is not human or has_suspect(me)
      pick check when not has_suspect(me)
      pick special_cure
      pick cure
      pick hide
      pick check
      pick protect
      pick pass
    at place_action.target:
      prefer card is hide and target is me
      prefer is_known_enemy(me, target)
      prefer target.last_answer is none
