# What people round a table need besides the Action and Power cards. The boards follow from layout.yaml.
kit:
  favor:
    per: favor
    count: count(players)
    front: [timing, minor]
    back: [timing, major]
  equilibrium:
    per: guild
    # The rules set no limit.
    count: 2 * count(players) + 2
    about: Worth this guild's power at the end. If these run out, keep a note.
  cubes: { shape: token, per: cube, count: cube.stock }
  meeples: { shape: token, per: meeple, count: count(players) }
  intrigue_marker: { name: Intrigue markers, shape: token, per: player }
  power_marker: { name: Power markers, shape: token, per: guild }

# What the columns are called on the cards.
texts:
  heading.action.interaction: Each step
  heading.action.cubes: Cube values
  heading.action.guilds: Only at
  heading.action.steps: Steps, at most
  heading.cube.per_group: In a group
  heading.space.min_players: Players, at least
  heading.favor.timing: When
  power_card.about: Raises the power of this guild by {card.boost}.
