outcomes:
  perfect_balance:
    name: Perfect balance
    about: The game stops the moment that a board has every guild in Equilibrium, and its owner wins.
    when: perfectly_balanced is not empty
    winners: perfectly_balanced
  points:
    name: Victory on points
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
    name: The spider tile
    about: "{params.spider_tile_points} for the most intrigue."
    points: if player is chief_conspirator then params.spider_tile_points else 0
  major_favors:
    name: Unused major Favors
    about: "{params.major_favor_points} for each."
    points: count(player.major_favors) * params.major_favor_points
  variety:
    name: The most different guilds
    about: "{params.variety_points} for the most guilds among your Equilibrium cards. All who tie score."
    points: if player in most_varied then params.variety_points else 0
  exact_total:
    name: The exact total of cubes
    about: "{params.exact_total_points} if the cubes on your board total exactly {params.exact_total}."
    points: if player.total_influence is params.exact_total then params.exact_total_points else 0
  equilibrium_cards:
    name: Equilibrium cards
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
