# The Italian for what the rules say. Guilds, cards and outcomes carry their own Italian names.
texts:
  # Questions
  place_group.guild: { it: "Su quale gilda metti un gruppo di cubi?" }
  take_turn.board: { it: "Sulla plancia di chi?" }
  take_turn.space: { it: "Quale spazio?" }
  take_turn.space.label: { it: "{space.card} (ragni: {space.spiders})" }
  take_step.guild: { it: "{card}: su quale gilda di {board}?" }
  take_step.cube: { it: "{card}: quale cubo?" }
  take_step.destination: { it: "{card}: verso quale gilda?" }
  goes_on.decision: { it: "{card}: un altro passo?" }
  goes_on.decision.go_on: { it: Continua }
  goes_on.decision.stop: { it: Basta }
  earn_favor.guild: { it: "Di quale gilda prendi il Favore?" }
  offer_favor.guild: { it: "Giochi un Favore?" }
  offer_favor.guild.pass: { it: Passa }
  keep_power_cards.card: { it: "Quale carta Potere tieni?" }

  # Announcements
  place_group.placed: { it: "{player} mette un gruppo di cubi su {guild}." }
  start_round.begun: { it: "Turno {round}." }
  forfeit.forfeited: { it: "{player} non può agire e salta il resto del turno." }
  place_meeple.placed: { it: "{player} mette l'omino {meeple} su {space.card}." }
  add_cube.added: { it: "{board} riceve un cubo {cube} su {guild}." }
  remove_cube.removed: { it: "{board} perde un cubo {cube} da {guild}." }
  move_cube.moved: { it: "Un cubo {cube} di {board} passa da {guild} a {destination}." }
  gain_intrigue.advanced: { it: "{player} arriva a {player.intrigue} sul tracciato intrigo." }
  gain_favor.held: { it: "{player} ha il Favore {player.favors[guild]} di {guild}." }
  play_favor.played: { it: "{player} gioca il Favore {player.favors[guild]} di {guild}: {ability}." }
  collect_equilibria.taken: { it: "{player} prende una carta Equilibrio." }
  change_era.ended: { it: "Finisce l'era {era}." }
  reveal_power_cards.revealed: { it: "Si rivela {card}: il potere della gilda è {card.guild.power}." }
  final_scoring.total: { it: "Punti di {player}: {score(player)}." }
