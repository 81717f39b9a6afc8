language: it
texts:
  game.about: Uno di voi è infetto, e nessuno sa chi. Umani e infetti cercano di restare l'ultima fazione in vita.
  setup: >
    Mescolate separatamente il mazzo degli umani e quello degli infetti. Ognuno prende una carta Stato per fazione.
    Senza guardarle, unite una carta infetta e una carta umana per ciascuno degli altri giocatori, mischiatele e datene
    una a testa. Tieni segreto il tuo personaggio. Nessuno può sbirciare le carte avanzate.
  draw_or_stand_in: "Se il mazzo è finito, prendi una riserva: {params.stand_in_infected}."
