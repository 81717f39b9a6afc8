name: { en: Private checks, it: Controlli riservati }
about:
  en: An answer is told only to the player who laid the Check.
  it: La risposta viene data solo a chi ha giocato il Controllo.
include: [italian/private-checks.yaml, scenarios/private-checks.rules]
rules: |
  instead of give_answer(player, card):
    "Whisper the answer to whoever laid that Check."
    tell card.placer "{player} answers: {card.answer}. Only you hear it." as whisper
texts:
  answers: In turn order, answer each Check that you read, even if you are dying.
