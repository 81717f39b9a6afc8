# The whole game in Italian. To add a language, translate a copy of this file.
language: it
texts:
  game.about: Sei gilde governano la città di Aar. Porta in equilibrio la tua influenza su ciascuna e guasta quella degli altri.

  # Names
  guild.steel: Fratellanza dell'acciaio
  guild.seekers: Cercatori Eterni
  guild.raven: Signori Raven
  guild.dreamers: Sognatori
  guild.dragon: Sangue del Drago
  guild.moon: Luna crescente
  meeple.defensive: difensivo
  meeple.offensive: offensivo
  side.minor: minore
  side.major: maggiore
  timing.attacking: dopo la tua azione offensiva
  timing.defending: dopo la tua azione difensiva
  timing.attacked: dopo un attacco subito
  action.bribe: Tangente
  action.purge: Epurazione
  action.whisper: Sussurro
  action.detour: Deviazione
  action.envoy: Emissario
  action.patron: Mecenate
  action.benefactor: Benefattore
  action.assassin: Sicario
  action.exile: Esilio
  action.rumours: Voci
  action.crackdown: Retata
  action.long_reach: Lunga mano
  action.caravan: Carovana
  action.procession: Corteo
  action.gossip: Dicerie
  action.remove_white: Togli un cubo bianco
  action.remove_any: Togli un cubo qualsiasi
  action.add_white: Metti un cubo bianco
  action.add_any: Metti un cubo qualsiasi
  action.nudge_white: Sposta di uno un cubo bianco
  action.nudge_small: Sposta di uno un cubo bianco o giallo
  action.nudge_any: Sposta di uno un cubo qualsiasi
  action.move_any: Sposta ovunque un cubo qualsiasi
  cube.white: bianco
  cube.yellow: giallo
  cube.red: rosso
  space.space_1: spazio 1
  space.space_2: spazio 2
  space.space_3: spazio 3
  space.space_4: spazio 4
  space.space_5: spazio 5
  space.space_6: spazio 6
  space.space_7: spazio 7
  space.space_8: spazio 8
  space.space_9: spazio 9
  space.space_10: spazio 10
  space.space_11: spazio 11
  outcome.perfect_balance: Equilibrio perfetto
  outcome.points: Vittoria ai punti
  scoring.spider_tile: Tessera ragno
  scoring.major_favors: Favori maggiori non usati
  scoring.variety: Maggior varietà di gilde
  scoring.exact_total: Totale esatto dei cubi
  scoring.equilibrium_cards: Carte Equilibrio

  # The cards and boards
  interaction.add: metti
  interaction.remove: togli
  interaction.move: sposta
  heading.guild: gilda
  heading.cube: cubo
  heading.cube.value: Valore
  heading.cube.stock: Scorta
  heading.cube.per_group: In un gruppo
  heading.space: spazio
  heading.space.spiders: Ragni
  heading.space.min_players: Giocatori, almeno
  heading.action: azione
  heading.action.basic: Base
  heading.action.interaction: Ogni passo
  heading.action.cubes: Valori dei cubi
  heading.action.guilds: Solo su
  heading.action.distance: Distanza
  heading.action.steps: Passi, al massimo
  heading.favor: Favore
  heading.favor.timing: Quando
  heading.favor.minor: Minore
  heading.favor.major: Maggiore
  heading.power_card: carta Potere
  power_card.about: Aumenta di {card.boost} il potere di questa gilda.

  # The table
  zone.advanced_deck: mazzo avanzato
  zone.action_deck: mazzo Azione
  zone.power_deck: mazzo Potere
  zone.hand: mano
  zone.face_down_pile: mazzetto coperto
  zone.face_up_pile: mazzetto scoperto
  zone.box: scatola
  variable.round: turno
  variable.card: carta
  variable.occupants: omini
  variable.intrigue: intrigo
  variable.stack: pila
  variable.power: potere
  variable.supply: riserva
  variable.cubes: cubi
  variable.meeples: omini
  variable.favors: Favore
  variable.equilibrium_cards: carte Equilibrio
  variable.touched: gilde toccate
  variable.favors_played: Favori giocati

  kit.favor: Favore
  kit.equilibrium: Equilibrio
  kit.equilibrium.about: Alla fine vale il potere di questa gilda. Se finiscono, prendete nota.
  kit.cubes: Cubi
  kit.meeples: Omini
  kit.intrigue_marker: Segnalini intrigo
  kit.power_marker: Segnalini potere

  # Questions
  place_group.guild: "Su quale gilda metti un gruppo di cubi?"
  take_turn.board: "Sulla plancia di chi?"
  take_turn.space: "Quale spazio?"
  take_turn.space.label: "{space.card} (ragni: {space.spiders})"
  take_step.guild: "{action}: su quale gilda di {board}?"
  take_step.cube: "{action}: quale cubo, su {guild} di {board}?"
  take_step.destination: "{action}: verso quale gilda di {board}?"
  goes_on.decision: "{action}: un altro passo?"
  goes_on.decision.go_on: Continua
  goes_on.decision.stop: Basta
  earn_favor.guild: "Di quale gilda prendi il Favore?"
  offer_favor.guild: "Giochi un Favore?"
  offer_favor.guild.pass: Passa
  keep_power_cards.card: "Quale carta Potere tieni?"

  # Announcements
  place_group.placed: "{player} mette un gruppo di cubi su {guild}."
  start_round.begun: "Turno {round}."
  forfeit.forfeited: "{player} non può agire e salta il resto del turno."
  place_meeple.placed: "{player} mette l'omino {meeple} su {space.card}."
  add_cube.added: "{board} riceve un cubo {cube} su {guild}."
  remove_cube.removed: "{board} perde un cubo {cube} da {guild}."
  move_cube.moved: "Un cubo {cube} di {board} passa da {guild} a {destination}."
  gain_intrigue.advanced: "{player} arriva a {player.intrigue} sul tracciato intrigo."
  gain_favor.held: "{player} ha il Favore {player.favors[guild]} di {guild}."
  play_favor.played: "{player} gioca il Favore {player.favors[guild]} di {guild}: {ability}."
  collect_equilibria.taken: "{player} prende una carta Equilibrio."
  change_era.ended: "Finisce l'era {era}."
  reveal_power_cards.revealed: "Si rivela {card}: il potere della gilda è {card.guild.power}."
  final_scoring.total: "Punti di {player}: {score(player)}."
  take_turn.board.label: "{board} (omino {meeple_for(player, board)})"
  offer_favor.guild.label: "{guild}: {favor_ability(player, guild, action)}"

  # The rulebook
  setup: >
    Le carte e gli spazi sono una ricostruzione, non quelli del gioco pubblicato.
    Ognuno prende una plancia, due omini, un segnalino e una serie di carte Potere, che mescola. Mettete un segnalino
    sulla casella {params.starting_power} del tracciato potere di ogni gilda. Le altre carte e i cubi formano una riserva comune.
  lay_out_actions: >
    Disponete gli spazi previsti per il vostro numero di giocatori. Mescolate le carte Azione base con tante avanzate,
    prese a caso, quante servono a riempirli, e scopritene una per spazio. Restano lì per tutta la partita.
  stack_markers: Impilate a caso i segnalini dei giocatori sullo 0 del tracciato intrigo.
  place_group: >
    Partendo da chi è in cima alla pila, ognuno prende {params.starting_groups} gruppi di cubi e li mette su altrettante
    gilde della propria plancia. La tabella dei cubi dice com'è fatto un gruppo.
  play: >
    La tua influenza su una gilda è la somma dei valori dei cubi che ha sulla tua plancia. Quando vale proprio
    {params.equilibrium}, la gilda è in Equilibrio. Si giocano {params.eras} ere di {params.rounds_per_era} turni ciascuna, poi si contano i punti.
  play_round: "Un turno: Si agisce uno alla volta finché restano omini, e dopo ogni mossa si guarda di nuovo a chi tocca."
  start_round: Ognuno riprende il suo omino difensivo e quello offensivo.
  next_to_act: Tra chi ha ancora un omino, tocca a chi ha meno intrigo. In caso di parità, a chi sta più in alto nella pila.
  take_turn: "Una mossa: Scegli su quale plancia agire, poi uno spazio. Se non puoi agire da nessuna parte, rinunci ai tuoi omini."
  meeple_for: Per la tua plancia serve l'omino difensivo, per quella di un avversario l'omino offensivo.
  can_take: Ti occorrono quell'omino e uno spazio libero la cui carta si possa eseguire su quella plancia.
  place_meeple: L'omino resta sul suo spazio fino alla fine del turno.
  resolve_action: >
    Esegui la carta dello spazio su quella plancia e incassa i ragni dello spazio. Se la plancia è la tua, poi ottieni un
    Favore e puoi giocarne uno. Se è di un avversario, puoi giocare un Favore tu, e dopo può farlo lui.
  perform: "Eseguire una carta: Fai il primo passo, e quanti ne vuoi degli altri. Poi fai il resto, se la carta dice altro."
  goes_on: Puoi continuare solo finché un altro passo è possibile.
  take_step: >
    Un passo mette, toglie o sposta un cubo di uno dei valori elencati sulla carta. Se la carta elenca delle gilde, deve
    partire da una di quelle. Uno spostamento porta il cubo su un'altra gilda della stessa plancia, a una delle distanze elencate.
  can_use: I cubi vengono dalla riserva e lì tornano. L'ultimo cubo di un colore su una plancia si può spostare, ma mai togliere.
  ring_distance: La distanza si conta lungo l'anello delle gilde, per la via più breve.
  in_equilibrium: Una gilda è in Equilibrio quando i suoi cubi sommano esattamente {params.equilibrium}.
  perfectly_balanced: Chi ha tutte le gilde in Equilibrio vince all'istante, chiunque abbia fatto la mossa.
  gain_intrigue: "Intrigo: Avanza di una casella sul tracciato intrigo per ogni ragno. Il segnalino che arriva va sopra gli altri."
  earn_favor: >
    Ottenere un Favore: Dopo aver agito sulla tua plancia, prendi il Favore di una delle gilde che hai toccato. Tienilo
    dal lato maggiore se l'azione ha portato quella gilda in Equilibrio, altrimenti dal lato minore.
  gain_favor: Puoi avere un solo Favore per gilda. Il maggiore prende il posto del minore, e non si rigira mai.
  offer_favor: "Giocare un Favore: Dopo un'azione puoi giocare un Favore adatto al momento, se ha un passo possibile."
  play_favor: >
    Scartalo ed esegui il lato visibile sulla plancia dove si è svolta l'azione, senza mai toccare la sua stessa gilda.
    Non ti frutta nulla, e nessuno può reagire.
  again_if_basic: Esegui di nuovo la carta dell'azione, se è una carta base.
  again: Esegui di nuovo la carta dell'azione.
  collect_equilibria: "Fine del turno: Per ogni tua gilda in Equilibrio prendi, coperta, la sua carta Equilibrio. I cubi restano."
  change_era: >
    Fine di un'era: Ognuno gioca una carta Potere. Quelle delle prime {params.open_eras} ere si rivelano subito, le altre
    a fine partita.
  draw_power_cards: Pesca {params.power_cards_drawn} delle tue carte Potere, o quante ne restano.
  keep_power_cards: Tutti insieme, tenetene una e posatela coperta. Le altre escono dal gioco senza essere viste.
  reveal_power_cards: Per rivelarle, girate le carte Potere coperte. Ognuna alza del suo numero il potere della sua gilda.
  raise_power: Il potere di una gilda si ferma a {params.max_power}.
  final_scoring: "Dopo l'ultima era: Rivelate le carte Potere rimaste e contate i punti."
  outcome.perfect_balance.about: La partita si ferma appena una plancia ha tutte le gilde in Equilibrio, e vince il suo proprietario.
  outcome.points.about: Vince chi ha più punti. A pari punti conta chi ha più carte Equilibrio, poi più gilde diverse; altrimenti si vince insieme.
  scoring.spider_tile.about: "{params.spider_tile_points} a chi ha più intrigo."
  chief_conspirator: In caso di parità, va a chi sta più in basso nella pila.
  scoring.major_favors.about: "{params.major_favor_points} per ciascuno."
  scoring.variety.about: "{params.variety_points} a chi ha carte Equilibrio di più gilde. In caso di parità, a tutti."
  scoring.exact_total.about: "{params.exact_total_points} se i cubi sulla tua plancia sommano esattamente {params.exact_total}."
  scoring.equilibrium_cards.about: Ognuna vale il potere della sua gilda.
