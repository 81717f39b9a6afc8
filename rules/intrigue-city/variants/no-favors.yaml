name: { en: No Favors, it: Senza Favori }
about: Nobody earns Favors, so an action is only its card and its spiders.
include: [scenarios/no-favors.rules]
rules: |
  remove rule earn_favor
