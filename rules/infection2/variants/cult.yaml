name: { en: The cult, it: La setta }
about:
  en: A fourth faction. The mad cultist converts plain humans, who keep their character and can no longer be infected.
  it: Una quarta fazione. Il cultista impazzito converte gli umani normali, che tengono il personaggio e non si contagiano più.
include: [italian/cult.yaml, scenarios/cult.rules]
sets:
  faction: { add: [cult] }
cards:
  action:
    add:
      convert:
        count: 2
        effect: transform(player, card)
  character:
    mad_cultist: { faction: cult, can: { add: [convert] } }
zones:
  human_deck:
    starts_with: every character where character.faction in [human, cult]
variables:
  add:
    converted: { per: player, start: false, seen_by: owner }
# No row for Infect or the cures matches a cultist, so those cards do nothing to one.
tables:
  transition:
    add:
      human_is_converted:
        about: A plain human joins the cult.
        card: convert
        when: player.faction is human and not character.variant
        then: join_cult(player)
outcomes:
  add:
    cult:
      after: demons
      name: The cult prevails
      about: Only the cult is alive. Everyone who belongs to it wins, dead or alive.
      when: only_survivors(cult)
      winners: members(cult)
rules: |
  rule join_cult(player):
    "Whoever joins the cult keeps their character and its actions."
    player.converted = true
    tell player "You now belong to the cult." as joined

  instead of faction(player) when player.converted:
    "A convert belongs to the cult for good, whatever faction their card shows."
    return cult
texts:
  play: >
    Unless you are converted, you belong to the faction of the character that you are now. Each faction wants to be the last one alive.
    Play day after day, for {params.max_days} days at most. Talk freely between days, but never show a card.
layout:
  colours: { cult: purple, convert: purple }
  symbols: { cult: ☥, convert: ☥ }
