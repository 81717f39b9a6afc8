import { expect, it } from "vitest";
import { trialProblems } from "../../../../workshop/authoring/testing/trial-problems.ts";
import { gameFrom } from "../../../support/games.ts";

const dealing = (cards) =>
  gameFrom({
    players: "{ min: 2, max: 5 }",
    yaml: `
      cards: { card: { ace: { count: ${cards} } } }
      zones:
        deck: { starts_with: every card, seen_by: everyone }
        hand: { per: player, seen_by: everyone }
      outcomes: { over: { when: true } }`,
    rules: "rule play:\n  for each player: deal from deck to player.hand",
  });

it("a deck that runs out only at large tables is one warning, which says at which", () => {
  const [problem, ...others] = trialProblems(dealing(3), 1);
  expect(others).toEqual([]);
  expect(problem.diagnostic).toMatchObject({ severity: "warning", file: "game.rules", line: 2 });
  expect(problem.diagnostic.message).toMatch(/^in a trial game with 4 players \(and with 5\), /);
  expect(trialProblems(dealing(5), 1)).toEqual([]);
});
