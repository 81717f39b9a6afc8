import { gameFrom } from "../../../support/games.ts";

const YAML = `
  params: { spy: 2, whispers: 1, most: 3, gain: 1, faces: 6 }
  sets:
    place: [harbour, station]
  cards:
    coin:
      copper: { count: 5 }
  zones:
    bank: { holds: coin, starts_with: every coin, seen_by: everyone }
    purse: { holds: coin, per: player, seen_by: everyone }
  variables:
    points: { per: player, start: 0 }
    luck: { start: 0, seen_by: nobody }
    alive: { per: player, start: true }
  layout:
    drawn_as: { alive: in play }
  scoring:
    bids: { points: player.points }
  outcomes:
    done: { when: true, winners: "players[1]" }
`;

/** Everyone bids; seat `spy` takes hidden steps; everyone bids again. */
const RULES = `
  rule setup:
    luck = roll(params.faces)
  rule play:
    bidding
    announce "Night falls."
    let spy = players[params.spy]
    repeat params.whispers times:
      spy secretly chooses drop from every place
    announce "Day breaks."
    bidding
  rule bidding:
    for each player:
      bid(player)
  rule bid(player):
    player chooses amount from 1..params.most
    player.points += amount * params.gain
`;

/** The game with some parameters set, as in `{ most: 2 }`, and under a variant with these rules. */
export function bidding(params = {}, rules = "") {
  return gameFrom({
    yaml: YAML,
    rules: RULES,
    players: "3",
    set: Object.entries(params).map(([id, value]) => `params.${id}=${String(value)}`),
    variants: rules ? [`rules: |\n  ${rules.replaceAll("\n", "\n  ")}`] : [],
  });
}

/** A record of the game in which chance gives 6, and then these options are taken in turn. */
export function recordOf(options: string[], game = bidding()) {
  const match = game.resume({ ...game.start().record, steps: [{ chance: "setup", result: "6" }] });
  for (const option of options) match.choose(match.pending[0].seat, option);
  return match.record;
}

export const WHOLE_GAME = ["1", "3", "2", "harbour", "1", "1", "1"];
