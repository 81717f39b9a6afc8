language: it
texts:
  play_round: "Un turno: Si agisce uno alla volta finché restano omini. Quando un giocatore ha finito i suoi, si guarda a chi tocca."
  after_take_turn: Se hai ancora un omino, fai subito un'altra mossa.
