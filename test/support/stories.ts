import { dedent, gameFrom } from "./games.ts";

export const TABLE = `
  sets:
    suit: [hearts, spades]
  cards:
    card: { ace: { points: 11 }, two: { points: 2, count: 2 }, jack: { points: 10 } }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    hand: { per: player, seen_by: owner }
    stake: { per: player, seen_by: nobody }
    discards: { seen_by: everyone }
    vault: { seen_by: nobody, counted_by: nobody }
  variables:
    total: { start: 0 }
    coins: { per: player, start: 0 }
    plan: { per: player, start: 0, seen_by: owner }
    queue: { type: list of player }
    played_by: { per: card, type: player }
  labels: { best: ace.points }
  outcomes: { over: { when: true } }
`;

export const CAST = "define ann = players[1]\ndefine bob = players[2]\ndefine cat = players[3]\n";

/** A three-player game on a small standard table, in which the rules may speak of ann, bob and cat. */
export function story(rules, { yaml = "", ...rest } = {}) {
  return gameFrom({ yaml: dedent(TABLE) + (yaml && dedent(yaml)), rules: dedent(rules) + CAST, players: "3", ...rest });
}

/** Starts a story, and makes choices in it: `[seat, option]`. */
export function told(rules, choices = [], options = {}) {
  const match = story(rules, options).start({ names: ["Ann", "Bob", "Cat"], seed: options.seed });
  for (const [seat, option] of choices) match.choose(seat, option);
  return match;
}

export function announcements(match, seat = 0) {
  return match.view(seat).log.flatMap(({ event, text }) => (event === "say" ? text : []));
}

export function optionIds(match, seat) {
  return match.pending.find((decision) => decision.seat === seat).options.map(({ id }) => id);
}
