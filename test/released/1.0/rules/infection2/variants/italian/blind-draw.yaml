language: it
texts:
  zone.discards: scarti
  instead_of_place_action_card.empty_handed: "{player} passa."
  instead_of_place_again.second_card: Peschi per una seconda carta {card}?
  instead_of_place_again.second_card.draw: Pesca
  instead_of_place_again.second_card.decline: Basta così
  draw_to_play.drawn: "Peschi: {card}."
  draw_to_play.use: Giochi {card}?
  draw_to_play.use.play: Gioca
  draw_to_play.use.discard: Scarta

  before_preparation: Rimettete gli scarti nel mazzo Azione.
  placing: "Giocate: Uno alla volta, nell'ordine di oggi, i vivi mescolano il mazzo Azione e pescano."
  instead_of_place_action_card: Non scegli la carta, la peschi. Passi solo se il mazzo finisce.
  draw_to_play: Pesca in segreto finché giochi una carta o il mazzo finisce. Scarta, coperto, ciò che non puoi o non vuoi usare.
  place_action: La carta che giochi va coperta in cima alla pila di un altro giocatore vivo. Sulla tua può andare solo una carta che lo dice.
  place_again: Se il tuo personaggio gioca quella carta due volte, puoi pescare allo stesso modo in cerca di un'altra copia.
  instead_of_place_again: Se decidi di giocare la seconda copia, devi metterla davanti a qualcun altro.
  after_lay: Solo tu sai quale carta hai messo.
