name: { en: Veto, it: Veto }
about: >
  Once an attacker has picked a space, the victim may discard a major Favor to cancel the card and all Favors for that action.
  The space stays taken, and its spiders count.
include: [scenarios/veto.rules]
rules: |
  instead of resolve_action(player, board, space) when board is not player and any(board.major_favors):
    board chooses guild from board.major_favors, or passes, asking "Discard a major Favor to veto {space.card}?"
    if guild is none:
      original
    else:
      announce "{board} vetoes {space.card}." as vetoed
      discard_favor(board, guild)
      gain_intrigue(player, space.spiders)
texts:
  instead_of_resolve_action.guild: { it: "Scarti un Favore maggiore per annullare {space.card}?" }
  instead_of_resolve_action.vetoed: { it: "{board} pone il veto su {space.card}." }
