import { expect, test } from "vitest";
import { chancesIn } from "../../../../workshop/lab/evening/chances.ts";
import { trainNow } from "../../../../workshop/simulation/scheduler/trainings.ts";
import { gameFrom } from "../../../support/games.ts";

/** The first player needs two sixes or fives, or else loses. No choice matters, so the chances are 1/9, then 1/3 or 0. */
const game = gameFrom({
  yaml: `
    variables: { hits: { start: 0 } }
    outcomes: { over: { when: true, winners: "if hits is 2 then first(players) else last(players)" } }
  `,
  rules: `
    rule play:
      repeat 2 times:
        repeat 40 times:
          last(players) chooses word from 1..1
        first(players) chooses hand from 1..2
        if roll(3) is 3:
          hits += 1
          tell first(players) "You hit."
  `,
});
const { policy } = trainNow(game, { players: 2, seed: 0, bots: ["learned:1"] })!["learned:1"]![0]!;

function played(seed: number, decisions = Infinity) {
  const match = game.start({ seed });
  while (match.pending[0] && match.decisionsMade() < decisions) match.choose(match.pending[0].seat, "1");
  return match;
}

test("the chances are the true ones, and a turning point is the very decision, though not each is looked at", () => {
  let seed = 0;
  while (played(seed).result!.winners[0] !== 0) seed++;
  const { decisions, lines, turningPoints, summary } = chancesIn(game, played(seed), policy);
  expect(lines.map(({ name }) => name)).toEqual(["Player 1", "Player 2"]);
  for (const [at, after] of decisions.entries())
    expect(Math.abs(lines[0]!.chances[at]! - (after < 41 ? 1 / 9 : after < 82 ? 1 / 3 : 1))).toBeLessThan(0.08);
  expect(turningPoints.map(({ decision, line }) => [decision, line])).toEqual([
    [41, 0],
    [82, 0],
  ]);
  expect(turningPoints[0]!.events).toContain("To Player 1: You hit.");
  expect(summary).toBe("The lead changed hands once, and the game was open until its last decision.");
});

test("a game that is not over has none", () => {
  expect(() => chancesIn(game, played(0, 50), policy)).toThrow("wait until the game is over");
});
