name: { en: Veto, it: Veto }
about:
  en: >
    Once an attacker has picked a space, the victim may discard a major Favor to cancel the card and all Favors for that action.
    The space stays taken, and its spiders count.
  it: >
    Quando l'attaccante ha scelto lo spazio, la vittima può scartare un Favore maggiore per annullare la carta e ogni Favore
    di quell'azione. Lo spazio resta occupato, e i suoi ragni contano.
include: [italian/veto.yaml, scenarios/veto.rules]
rules: |
  instead of resolve_action(player, board, space) when board is not player and board.major_favors is not empty:
    "If the victim vetoes an attack, no card or Favor is performed. The space stays taken, and its spiders count."
    if vetoes(board, space.card):
      gain_intrigue(player, space.spiders)
    else:
      original

  rule vetoes(player, action):
    "You may discard a major Favor to cancel an attack on you, as soon as its space is picked."
    player chooses guild from player.major_favors, or passes, asking "Discard a major Favor to veto {action}?"
    if guild is none:
      return false
    announce "{player} vetoes {action}." as vetoed
    discard_favor(player, guild)
    return true
