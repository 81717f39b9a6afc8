name: { en: Two factions, it: Due fazioni }
about:
  en: Humans against the infected, with no variant humans and no demons. There are cards for five players at most.
  it: Umani contro infetti, senza umani varianti né demoni. Le carte bastano per cinque giocatori al massimo.
include: [italian/two-factions.yaml, scenarios/two-factions.rules]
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
  state:
    count: if faction is demon then 0 else count(players)
# An empty text leaves its passage out of the rulebook, and off the cards.
texts:
  game.about: One of you is infected, and nobody knows who. The humans and the infected each try to be the last faction alive.
  setup: >
    Shuffle the human and infected decks apart. Everyone takes one State card of each faction.
    Mix one infected card with a human card for each of the other players, all unseen, and deal one each.
    Keep your character secret. Nobody may look at the cards that were not dealt.
  draw_or_stand_in: "If the deck is empty, take a stand-in: {params.stand_in_infected}."
  become_demon: ""
  draw_demon: ""
  transition.variant_is_possessed.about: ""
  transition.nightmare_bursts.about: ""
  transition.demon_is_cured.about: ""
  outcome.demons.about: ""
