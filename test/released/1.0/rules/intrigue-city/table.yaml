# What lies on the table, and who may see it.
zones:
  advanced_deck:
    holds: action
    starts_with: every action where not action.basic
    seen_by: nobody
  action_deck:
    name: Action deck
    holds: action
    starts_with: every action where action.basic
    seen_by: nobody
  power_deck:
    name: Power deck
    holds: power_card
    per: player
    starts_with: every power_card
    seen_by: nobody
  hand: { holds: power_card, per: player, seen_by: owner }
  face_down_pile: { name: face-down pile, holds: power_card, seen_by: nobody }
  face_up_pile: { name: face-up pile, holds: power_card, seen_by: everyone }
  box: { holds: power_card, seen_by: nobody }

variables:
  # The main board. `stack` lists the intrigue markers with the last to arrive first.
  round: { start: 0 }
  card: { per: space, type: action }
  occupants: { per: space, type: list of meeple }
  intrigue: { per: player, start: 0 }
  stack: { type: list of player }
  power: { per: guild, start: params.starting_power }
  supply: { per: cube, start: cube.stock }

  # In front of each player.
  cubes: { per: [player, guild, cube], start: 0 }
  meeples: { per: player, type: list of meeple }
  favors: { name: Favor, per: [player, guild], type: side }
  equilibrium_cards:
    name: Equilibrium cards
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
