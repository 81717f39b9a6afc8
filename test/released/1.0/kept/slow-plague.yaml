extends: [infection2, hunter]
name: Slow plague
cards:
  action:
    infect: { count: 1 }
rules: |
  after eliminate(player):
    announce "{player} was the {player.character}"

  forbid place_action.card to be pass when day is 99

  remove scenario the_dead_show_no_card

  scenario as_it_was_written(ann, bob, cat, dan):
    start_as([soldier])
    eliminate(ann)
    expect bob is told "Ann was the Soldier"
    expect infect.count is 1
