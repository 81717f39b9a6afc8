# What people round a table need besides the Action and character cards.
kit:
  turn:
    per: 1..count(players)
    about: Your place in today's order.
  state:
    per: faction
    count: count(players)
    about: At the census, hand in the card of your true faction.
  former_self:
    per: every character where character.faction is human and not character.variant and character.count > 0
    count: (count(players) + 3) / 4
    about: Your human card, but only if you are patient zero.
  infected_stand_in:
    name: Infected stand-in
    per: params.stand_in_infected
    count: 2
    about: Take this only if the infected deck is empty.
  demon_stand_in:
    name: Demon stand-in
    per: params.stand_in_demon
    about: Take this only if the demon deck is empty.

# What the columns are called on the cards.
texts:
  heading.character.can: Can play
  heading.character.twice: Plays twice
  heading.character.becomes: Its demon
  heading.character.imitates: Imitates your human card
  heading.character.cannot: Cannot play
  heading.character.answers: Answers a Check
  heading.action.on_self: May go on your own pile
