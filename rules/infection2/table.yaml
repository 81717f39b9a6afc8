# What lies on the table, and who may see it.
zones:
  action_deck:
    holds: action
    starts_with: every action
    seen_by: nobody
    counted_by: nobody
  human_deck:
    holds: character
    starts_with: every character where character.faction is human
    seen_by: nobody
    counted_by: nobody
  infected_deck:
    holds: character
    starts_with: every character where character.faction is infected
    seen_by: nobody
    counted_by: nobody
  demon_deck:
    holds: character
    starts_with: every character where character.faction is demon
    seen_by: nobody
    counted_by: nobody
  pile:
    holds: action
    per: player
    seen_by: nobody

variables:
  # In plain sight.
  day: { start: 0 }
  turn_order: { type: list of player }
  alive: { per: player, start: true }
  placer: { per: action, type: player, seen_by: everyone }

  # A player's own cards. `character` is the one that they are now.
  character: { per: player, type: character, seen_by: owner }
  human_card: { per: player, type: character, seen_by: owner }
  kept_infected: { per: player, type: character, seen_by: owner }
  kept_demon: { per: player, type: character, seen_by: owner }

  # What today's piles have done so far.
  hidden: { per: player, start: false, seen_by: owner }
  guards: { per: player, type: list of player, seen_by: owner }
  struck_down: { per: player, start: false, seen_by: owner }
  will_die: { per: player, start: false, seen_by: nobody }
  answer: { per: action, type: faction, seen_by: nobody }

  # For the statistics.
  conversions: { start: 0, seen_by: nobody }
  first_infected: { type: character, seen_by: nobody }
