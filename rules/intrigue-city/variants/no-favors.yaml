name: { en: No Favors, it: Senza Favori }
about:
  en: Nobody earns Favors, so an action is only its card and its spiders.
  it: Nessuno ottiene Favori, quindi un'azione è solo la sua carta e i suoi ragni.
include: [italian/no-favors.yaml, scenarios/no-favors.rules]
rules: |
  remove rule earn_favor
kit:
  remove: [favor]
texts:
  resolve_action: Perform the space's card on that board, and gain the space's spiders. Nobody earns a Favor.
  offer_favor: ""
  play_favor: ""
  scoring.major_favors.about: ""
