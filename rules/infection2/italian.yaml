# The Italian for what the rules say. Cards, factions and outcomes carry their own Italian names.
texts:
  setup.dealt: { it: "Il tuo personaggio: {player.character}." }
  deal_patient_zero.former_self: { it: "Prima del contagio eri: {player.human_card}." }
  preparation.dawn: { it: "Giorno {day}. L'ordine è: {turn_order}." }
  place_action.card: { it: "Quale azione?" }
  place_action.card.pass: { it: Passa }
  place_action.target: { it: "{card}: su chi?" }
  place_again.target: { it: "{card}: su chi altro?" }
  place_again.target.stop: { it: Basta così }
  lay.laid: { it: "{player} mette una carta davanti a {target}." }
  give_answer.answer: { it: "{player} risponde: {card.answer}." }
  eliminate.death: { it: "{player} muore." }
  census.count: { it: "Censimento, {faction}: {count(survivors(faction))}." }
  become.changed: { it: "Ora sei: {character}." }
