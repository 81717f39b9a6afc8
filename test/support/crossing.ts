/** The bridge is safe `bridge` times in ten, and the ford `ford` times. Random bots take each half the time, and skilled ones the safer. */
export const CROSSING = `
format: 1
name: Crossing
players: { min: 2, max: 3, default: 2 }
params: { bridge: 7, ford: 1 }
outcomes:
  across: { name: Safely over }
  swept: {}
metrics:
  first_won: first(players) in winners
  winning: count(winners)
rules: |
  rule play:
    let walker = first(players)
    walker chooses way:
      bridge:
        if roll(10) <= params.bridge: end with across won by walker
      ford:
        if roll(10) <= params.ford: end with across won by walker
    end with swept won by p in players where p is not walker

  bot dry:
    at play.way:
      pick bridge
`;
