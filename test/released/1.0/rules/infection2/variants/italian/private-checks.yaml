language: it
texts:
  answers: Nell'ordine di oggi, rispondi a ogni Controllo che hai letto, anche se stai per morire.
  instead_of_give_answer: Sussurra la risposta a chi ha giocato quel Controllo.
  instead_of_give_answer.whisper: "{player} risponde: {card.answer}. Lo senti solo tu."
