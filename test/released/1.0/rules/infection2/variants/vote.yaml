name: { en: The vote, it: La votazione }
about:
  en: After the deaths, the living vote. Anyone named by more than half of them dies.
  it: Dopo le morti, i vivi votano. Chi è indicato da più della metà di loro muore.
include: [italian/vote.yaml, scenarios/vote.rules]
rules: |
  after deaths:
    hold_vote

  rule hold_vote:
    "The living all at once name someone else or abstain. Anyone named by more than half of them dies."
    let votes: list of player = []
    at once for each player in living:
      player chooses suspect from living where suspect is not player, or abstains, asking "Who should die?"
      if suspect is not nobody:
        announce "{player} votes for {suspect}." as ballot
        add suspect to votes
    let condemned = first(player in living where 2 * count(vote in votes where vote is player) > count(living))
    if condemned is not nobody:
      announce "{condemned} is voted out." as verdict
      eliminate(condemned)
