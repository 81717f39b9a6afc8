format: 1
name: Night market
about: A drafting game. Keep a dish and pass the rest, for three courses, and collect the best meal.
players: 4

params: { hand_size: 7, courses: 3 }

cards:
  dish:
    defaults: { points: 0, spice: 0 }
    skewer: { count: 16, about: Each pair scores 5. }
    bun: { count: 16, about: Each three score 10. }
    noodles: { count: 16, about: "They score 1, 3, 6, 10 or 15 in all." }
    rice: { count: 8, points: 1 }
    soup: { count: 10, points: 2 }
    duck: { count: 5, points: 3 }
    pepper: { count: 10, spice: 1, about: The most spice scores 6. }
    chilli: { count: 8, spice: 2 }
    tea: { count: 11, about: "It is kept. At the end the most scores 6, and the least loses 6." }

zones:
  deck: { starts_with: every dish, seen_by: nobody }
  hand: { per: player, seen_by: owner }
  passed: { per: player, seen_by: nobody }
  plate: { per: player, seen_by: everyone }
  bin: { seen_by: everyone }

variables:
  course: { start: 0 }
  eaten: { per: player, start: 0 }
  teas: { per: player, start: 0 }

scoring:
  meals: { points: player.eaten }
  most_tea: { points: if player in highest(other in players by other.teas) then 6 else 0 }
  least_tea: { points: if player in lowest(other in players by other.teas) then -6 else 0 }

outcomes:
  points: { winners: highest(player by score(player)) }

rules: |
  rule play:
    shuffle deck
    repeat params.courses times:
      course += 1
      for each player:
        deal params.hand_size from deck to player.hand
      repeat params.hand_size times:
        keep_and_pass
      eat
    end with points

  rule keep_and_pass:
    at once for each player:
      player secretly chooses dish from player.hand
      move dish to player.plate
      move player.hand to next(player).passed
    for each player:
      move player.passed to player.hand

  rule eat:
    for each player:
      let bowls = min(5, servings(player, noodles))
      player.eaten += sum(dish.points for each dish in player.plate) + rounded_down(bowls * (bowls + 1) / 2)
      player.eaten += 5 * rounded_down(servings(player, skewer) / 2) + 10 * rounded_down(servings(player, bun) / 3)
      if heat(player) > 0 and player in highest(other in players by heat(other)):
        player.eaten += 6
      player.teas += servings(player, tea)
    for each player:
      move player.plate to bin

  define servings(player, wanted: dish) = count(dish in player.plate where dish is wanted)
  define heat(player) = sum(dish.spice for each dish in player.plate)
