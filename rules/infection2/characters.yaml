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
    soldier:
      name: { en: Soldier, it: Soldato }
      faction: human
      role: soldier
      can: [kill, protect]
    occultist:
      name: { en: Occultist, it: Occultista }
      faction: human
      role: mystic
      can: [check]
    medic:
      name: { en: Medic, it: Medico }
      faction: human
      role: healer
      can: [cure, check]
    government_agent:
      name: { en: Government agent, it: Agente governativo }
      faction: human
      role: guard
      can: [kill, hide]

    modified_soldier:
      name: { en: Modified soldier, it: Soldato geneticamente modificato }
      faction: human
      variant: true
      role: soldier
      can: [kill, protect]
      twice: kill
      becomes: reaper
    mad_cultist:
      name: { en: Mad cultist, it: Cultista impazzito }
      faction: human
      variant: true
      role: mystic
      can: [check]
    alchemist:
      name: { en: Alchemist, it: Alchimista }
      faction: human
      variant: true
      role: healer
      can: [cure, special_cure, check]
    corrupt_agent:
      name: { en: Corrupt agent, it: Agente corrotto }
      faction: human
      variant: true
      role: guard
      can: [kill, hide]
      becomes: infernal_shapeshifter

    undead:
      name: { en: Undead, it: Non morto }
      faction: infected
      can: [infect]
    shapeshifter:
      name: { en: Shapeshifter, it: Mutaforma }
      faction: infected
      imitates: true
      cannot: [kill, infect]
      answers: human
    inseminator:
      name: { en: Inseminator, it: Inseminatore }
      faction: infected
      can: [infect]
      twice: infect
    incubator:
      name: { en: Incubator, it: Incubatore }
      faction: infected
      can: [infect]

    abomination:
      name: { en: Abomination, it: Abominio }
      faction: demon
      can: [kill]
      count: 2
    unstable_nightmare:
      name: { en: Unstable nightmare, it: Incubo instabile }
      faction: demon
      can: [kill]
    infernal_shapeshifter:
      name: { en: Infernal shapeshifter, it: Mutaforma infernale }
      faction: demon
      can: [kill]
      imitates: true
      answers: human
    reaper:
      name: { en: Reaper, it: Mietitore }
      faction: demon
      can: [kill]
      twice: kill
