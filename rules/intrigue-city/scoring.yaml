outcomes:
  perfect_balance:
    name: { en: Perfect balance, it: Equilibrio perfetto }
    about: The game stops the moment that a board has every guild in Equilibrium, and its owner wins.
    when: any(perfectly_balanced)
    winners: perfectly_balanced
  points:
    name: { en: Victory on points, it: Vittoria ai punti }
    about: The most points win. Ties go to more Equilibrium cards, then to more different guilds, and then are shared.
    winners: highest(player by score(player) then player.cards_taken then player.variety)

params:
  spider_tile_points: 3
  major_favor_points: 1
  variety_points: 5
  exact_total_points: 5
  exact_total: 36

scoring:
  spider_tile:
    name: { en: The spider tile, it: Tessera ragno }
    about: "{params.spider_tile_points} for the most intrigue."
    points: if player is chief_conspirator then params.spider_tile_points else 0
  major_favors:
    name: { en: Unused major Favors, it: Favori maggiori non usati }
    about: "{params.major_favor_points} for each."
    points: count(player.major_favors) * params.major_favor_points
  variety:
    name: { en: The most different guilds, it: Maggior varietà di gilde }
    about: "{params.variety_points} for the most guilds among your Equilibrium cards. All who tie score."
    points: if player in most_varied then params.variety_points else 0
  exact_total:
    name: { en: The exact total of cubes, it: Totale esatto dei cubi }
    about: "{params.exact_total_points} if the cubes on your board total exactly {params.exact_total}."
    points: if player.total_influence is params.exact_total then params.exact_total_points else 0
  equilibrium_cards:
    name: { en: Equilibrium cards, it: Carte Equilibrio }
    about: Each is worth its guild's power.
    points: sum(player.equilibrium_cards[guild] * guild.power for each guild)

rules: |
  define cards_taken(player) = sum(player.equilibrium_cards[guild] for each guild)
  define variety(player) = count(guild where player.equilibrium_cards[guild] > 0)
  define most_varied = highest(player by player.variety)

  define chief_conspirator:
    "On a tie, it goes to whoever is lower in the stack."
    return last(highest(player in stack by player.intrigue))

metrics:
  equilibria: sum(player.cards_taken for each player)
  favors_played: favors_played
  intrigue: sum(player.intrigue for each player)
  points: if outcome is points then sum(score(player) for each player) else 0

# With random bots, where a fair share is one game in four.
balance:
  no_seat_is_favoured: with 4 players each player wins 15 to 35% of 400 games
