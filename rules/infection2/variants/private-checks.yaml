name: { en: Private checks, it: Controlli riservati }
about:
  en: An answer is told only to the player who laid the Check.
  it: La risposta viene data solo a chi ha giocato il Controllo.
include: [scenarios/private-checks.rules]
rules: |
  instead of give_answer(player, card):
    tell card.placer "{player} answers: {card.answer}. Only you hear it." as whisper
texts:
  instead_of_give_answer.whisper: { it: "{player} risponde: {card.answer}. Lo senti solo tu." }
