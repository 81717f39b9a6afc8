# The Italian for what the rules say. Guilds, cards and outcomes carry their own Italian names.
texts:
  # Questions
  place_group.guild: { it: "Su quale gilda metti un gruppo di cubi?" }
  take_turn.board: { it: "Sulla plancia di chi?" }
  take_turn.space: { it: "Quale spazio?" }
  take_step.guild: { it: "{card}: su quale gilda di {board}?" }
  take_step.cube: { it: "{card}: quale cubo?" }
  take_step.destination: { it: "{card}: verso quale gilda?" }
  goes_on.decision: { it: "{card}: un altro passo?" }
  earn_favor.guild: { it: "Di quale gilda prendi il Favore?" }
  offer_favor.guild: { it: "Giochi un Favore?" }
  keep_power_cards.card: { it: "Quale carta Potere tieni?" }

  # Announcements
  forfeit.forfeited: { it: "{player} non può agire e salta il resto del turno." }
  place_meeple.placed: { it: "{player} mette l'omino {meeple} su {space.card}." }
  add_cube.added: { it: "{board} riceve un cubo {cube} su {guild}." }
  remove_cube.removed: { it: "{board} perde un cubo {cube} da {guild}." }
  move_cube.moved: { it: "Un cubo {cube} di {board} passa da {guild} a {destination}." }
  play_favor.played: { it: "{player} gioca il Favore {player.favors[guild]} di {guild}: {ability}." }
  collect_equilibria.taken: { it: "{player} prende una carta Equilibrio." }
  change_era.ended: { it: "Finisce l'era {era}." }
  final_scoring.total: { it: "Punti di {player}: {score(player)}." }
