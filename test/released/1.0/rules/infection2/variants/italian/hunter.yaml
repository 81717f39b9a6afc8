language: it
texts:
  character.hunter: Cacciatore
  character.hunter.about: Quando muori, mostra questa carta e uccidi un giocatore vivo.
  last_shot: Il cacciatore che muore, per qualsiasi causa, uccide subito un giocatore vivo. Nessuna protezione lo ferma.
  last_shot.victim: A chi spari?
  last_shot.shot: "{player}, il cacciatore, spara a {victim}."
