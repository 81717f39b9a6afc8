import { expect, test } from "vitest";
import { FUNCTIONS } from "../../dsl/check/rules/functions.ts";
import { gameFrom } from "../support/games.ts";

const YAML = `
  cards:
    card:
      pebble: { points: 1, count: 3 }
      gem: { points: 3 }
  zones:
    deck: { starts_with: every card, seen_by: nobody }
    hand: { per: player, seen_by: owner }
  variables:
    coins: { per: player, start: 0 }
  scoring:
    coins: { points: player.coins }
    gems: { points: sum(card.points for each card in player.hand) }
  outcomes:
    over: { when: true }
`;

test.each([...FUNCTIONS])("the example of %s uses it, and is a correct formula", (name, { example }) => {
  expect(example).toMatch(new RegExp(`^${name}\\(`));
  const rules = `rule play:\n  for each player:\n    let answer = ${example}\n    announce "{answer}"`;
  expect(gameFrom({ yaml: YAML, rules }).start().result.outcome).toBe("over");
});
