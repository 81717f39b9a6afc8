name: { en: Two factions, it: Due fazioni }
about:
  en: Humans against the infected, with no variant humans and no demons. There are cards for five players at most.
  it: Umani contro infetti, senza umani varianti né demoni. Le carte bastano per cinque giocatori al massimo.
include: [scenarios/two-factions.rules]
players: { max: 5 }
cards:
  character:
    modified_soldier: { count: 0 }
    mad_cultist: { count: 0 }
    alchemist: { count: 0 }
    corrupt_agent: { count: 0 }
    abomination: { count: 0 }
    unstable_nightmare: { count: 0 }
    infernal_shapeshifter: { count: 0 }
    reaper: { count: 0 }
tables:
  transition:
    remove: [incubator_hatches]
kit:
  remove: [demon_stand_in]
