name: { en: Rebalanced, it: Riequilibrato }
about:
  en: The infected survive their first Kill, the incubator can kill, and the shapeshifter can kill and infect.
  it: Gli infetti sopravvivono al primo Uccidere, l'incubatore può uccidere e il mutaforma può uccidere e contagiare.
include: [italian/rebalanced.yaml, scenarios/rebalanced.rules]
cards:
  character:
    shapeshifter: { can: [kill, infect], cannot: [] }
    incubator: { can: { add: [kill] } }
variables:
  add:
    wounded: { per: player, start: false, seen_by: owner }
rules: |
  instead of attack(player) when player.faction is infected and not player.wounded:
    "The first Kill that you read while infected only wounds you, and costs no guard. It happens once a game."
    player.wounded = true
    tell player "You are wounded, but you live." as wound
balance:
  remove: [humans_are_ahead, games_are_short]
  add:
    humans_win_a_third: humans win 28 to 36%
    infected_win_a_third: infected win 28 to 36%
    demons_win_a_third: demons win 28 to 36%
    games_stay_short: days averages at most 8
