# What lies on the table, and who may see it.
zones:
  advanced_deck:
    name: { en: advanced deck, it: mazzo avanzato }
    holds: action
    starts_with: every action where not action.basic
    seen_by: nobody
  action_deck:
    name: { en: Action deck, it: mazzo Azione }
    holds: action
    starts_with: every action where action.basic
    seen_by: nobody
  power_deck:
    name: { en: Power deck, it: mazzo Potere }
    holds: power_card
    per: player
    starts_with: every power_card
    seen_by: nobody
  hand: { name: { en: hand, it: mano }, holds: power_card, per: player, seen_by: owner }
  face_down_pile: { name: { en: face-down pile, it: mazzetto coperto }, holds: power_card, seen_by: nobody }
  face_up_pile: { name: { en: face-up pile, it: mazzetto scoperto }, holds: power_card, seen_by: everyone }
  box: { name: { en: box, it: scatola }, holds: power_card, seen_by: nobody }

variables:
  # The main board. `stack` lists the intrigue markers with the last to arrive first.
  round: { name: { it: turno }, start: 0 }
  card: { name: { it: carta }, per: space, type: action }
  occupants: { name: { it: omini }, per: space, type: list of meeple }
  intrigue: { name: { it: intrigo }, per: player, start: 0 }
  stack: { name: { it: pila }, type: list of player }
  power: { name: { it: potere }, per: guild, start: params.starting_power }
  supply: { name: { it: riserva }, per: cube, start: cube.stock }

  # In front of each player.
  cubes: { name: { it: cubi }, per: [player, guild, cube], start: 0 }
  meeples: { name: { it: omini }, per: player, type: list of meeple }
  favors: { name: { en: Favor, it: Favore }, per: [player, guild], type: side }
  equilibrium_cards:
    name: { en: Equilibrium cards, it: carte Equilibrio }
    per: [player, guild]
    start: 0
    seen_by: owner

  # Bookkeeping. `touched` lists the guilds whose cubes the current action has changed.
  touched: { type: list of guild, seen_by: nobody }
  favors_played: { start: 0, seen_by: nobody }

invariants:
  cubes_are_conserved: >
    all(cube.supply + sum(cubes_of_colour(player, cube) for each player) is cube.stock for each cube)
  cubes_are_never_owed: >
    all(cube.supply >= 0 and player.cubes[guild, cube] >= 0 for each player for each guild for each cube)
  boards_keep_every_colour: >
    round is 0 or all(cubes_of_colour(player, cube) >= min(1, cube.per_group) for each player for each cube)
  power_cards_are_conserved: >
    sum(count(player.power_deck) + count(player.hand) for each player)
    + count(face_down_pile) + count(face_up_pile) + count(box)
    is sum(power_card.count for each power_card)
  power_stays_on_its_track: all(guild.power <= params.max_power for each guild)
  every_marker_is_in_the_stack: all(player in stack for each player)
  spaces_hold_one_meeple: all(count(space.occupants) <= 1 for each space)
