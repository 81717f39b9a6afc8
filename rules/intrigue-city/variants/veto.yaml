name: { en: Veto, it: Veto }
about: >
  Once an attacker has picked a space, the victim may discard a major Favor to cancel the card and all Favors for that action.
  The space stays taken, and its spiders count.
include: [scenarios/veto.rules]
rules: |
  instead of resolve_action(player, board, space) when board is not player and any(board.major_favors):
    if vetoes(board, space.card):
      gain_intrigue(player, space.spiders)
    else:
      original

  rule vetoes(player, card: action):
    "You may discard a major Favor to cancel an attack on you."
    player chooses guild from player.major_favors, or passes, asking "Discard a major Favor to veto {card}?"
    if guild is none:
      return false
    announce "{player} vetoes {card}." as vetoed
    discard_favor(player, guild)
    return true
texts:
  vetoes.guild: { it: "Scarti un Favore maggiore per annullare {card}?" }
  vetoes.guild.pass: { it: Passa }
  vetoes.vetoed: { it: "{player} pone il veto su {card}." }
