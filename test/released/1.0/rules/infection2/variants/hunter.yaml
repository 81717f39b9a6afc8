name: { en: The hunter, it: Il cacciatore }
about:
  en: A new human who can protect, and who on dying openly kills another player.
  it: Un nuovo umano che può proteggere e che, morendo, uccide apertamente un altro giocatore.
include: [italian/hunter.yaml, scenarios/hunter.rules]
cards:
  character:
    add:
      hunter:
        about: When you die, show this card and kill a living player.
        faction: human
        role: guard
        can: [protect]
rules: |
  after eliminate(player) when player.character is hunter and living is not empty:
    last_shot(player)

  rule last_shot(player):
    "A hunter who dies, from any cause, at once kills a living player. No guard can stop it."
    player chooses victim from living, asking "Whom do you shoot?"
    announce "{player}, the hunter, shoots {victim}." as shot
    eliminate(victim)
