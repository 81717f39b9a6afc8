# What a card does to the player who reads it. The first row that matches applies; if none does, nothing changes.
tables:
  transition:
    given: [player, character, card]
    hidden_is_safe:
      about: A hidden player is safe.
      card: infect
      when: player.hidden
      then: do nothing
    human_falls_ill:
      about: A plain human becomes infected.
      card: infect
      when: player.faction is human and not character.variant
      then: become_infected(player)
    variant_is_possessed:
      about: A variant human becomes a demon.
      card: infect
      when: player.faction is human and character.variant
      then: become_demon(player)
    incubator_hatches:
      about: The incubator becomes a demon.
      card: infect
      when: character is incubator
      then: become_demon(player)
    nightmare_bursts:
      about: The unstable nightmare dies.
      card: infect
      when: character is unstable_nightmare
      then: doom(player)
    infected_is_cured:
      about: An infected player is their human card again.
      card: [cure, special_cure]
      when: player.faction is infected
      then: become(player, player.human_card)
    demon_is_cured:
      about: A demon is their human card again.
      card: special_cure
      when: player.faction is demon
      then: become(player, player.human_card)
