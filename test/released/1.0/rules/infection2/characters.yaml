# A new character is one new row. There is one copy of each, unless `count` says otherwise.
#
#   can       the actions it may use
#   twice     an action that it may place on two players in one day
#   variant   a human whom Infect turns into a demon
#   becomes   the demon that it draws, if the deck still has it
#   imitates  it can also do what its player's human card can, except what is under `cannot`
#   answers   what it says to a Check, if not its faction
cards:
  character:
    soldier: { faction: human, role: soldier, can: [kill, protect] }
    occultist: { faction: human, role: mystic, can: [check] }
    medic: { faction: human, role: healer, can: [cure, check] }
    government_agent: { faction: human, role: guard, can: [kill, hide] }

    modified_soldier:
      faction: human
      variant: true
      role: soldier
      can: [kill, protect]
      twice: kill
      becomes: reaper
    mad_cultist: { faction: human, variant: true, role: mystic, can: [check] }
    alchemist: { faction: human, variant: true, role: healer, can: [cure, special_cure, check] }
    corrupt_agent: { faction: human, variant: true, role: guard, can: [kill, hide], becomes: infernal_shapeshifter }

    undead: { faction: infected, can: [infect] }
    shapeshifter: { faction: infected, imitates: true, cannot: [kill, infect], answers: human }
    inseminator: { faction: infected, can: [infect], twice: infect }
    incubator: { faction: infected, can: [infect] }

    abomination: { faction: demon, can: [kill], count: 2 }
    unstable_nightmare: { faction: demon, can: [kill] }
    infernal_shapeshifter: { faction: demon, can: [kill], imitates: true, answers: human }
    reaper: { faction: demon, can: [kill], twice: kill }
