import { describe, expect, it } from "vitest";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { shareOf } from "../../../workshop/simulation/statistics/intervals.ts";
import { gameFrom } from "../../support/games.ts";

const dice = (rules = "total = roll(6)") =>
  gameFrom({
    yaml: `
      variables: { total: { start: 0 } }
      outcomes:
        high: { when: total > 4, winners: "players[1]" }
        low: { when: total > 0 }
        never: {}
      scoring: { pips: { points: total * position(player) } }
      metrics: { total: total, huge: total * 300000000 }
      labels: { even: total mod 2 is 0, soared: outcome is high }
    `,
    rules: `rule play:\n  ${rules}`,
  });

describe("simulate", () => {
  it("lists every outcome, seat, metric, label and score line", () => {
    const run = simulate(dice("total = 6"), { games: 10 });
    expect(run).toMatchObject({
      outcomes: { high: { count: 10 }, never: { count: 0 } },
      seats: [{ share: 1 }, { share: 0 }],
      labels: { even: { true: 10 }, soared: { true: 10 } },
    });
    expect([run.metrics.huge.mean, run.scoring.pips.mean]).toEqual([1.8e9, 9]);
  });

  it("gives the same figures for the same seed, and others for another", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => simulate(dice(), { games: 500, seed }).metrics);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it("has intervals that cover the truth about 95 times in 100", () => {
    const game = dice();
    const runs = Array.from({ length: 600 }, (_, seed) => simulate(game, { games: 200, seed }));
    for (const [figure, truth] of [
      [(run) => run.outcomes.high, 1 / 3],
      [(run) => run.metrics.total, 3.5],
    ]) {
      const covered = runs.map(figure).filter(({ low, high }) => low <= truth && truth <= high).length;
      expect(Math.abs(covered / runs.length - 0.95)).toBeLessThan(4 * Math.sqrt((0.95 * 0.05) / runs.length));
    }
  });

  it("stops at a game in which the rules go wrong, with a record that goes wrong again", () => {
    const game = dice("total = 6 / (roll(50) - 1) + 1");
    let failure;
    try {
      simulate(game, { games: 5000 });
    } catch (error) {
      failure = error;
    }
    expect(failure.record.steps).toEqual([{ chance: "play", result: "1" }]);
    expect(game.resume(failure.record).failure.message).toContain("by zero");
  });
});

describe("intervals", () => {
  it("a share's is Wilson's: with none in n its top is z² / (n + z²)", () => {
    expect(shareOf(0, 20)).toMatchObject({ low: 0, high: expect.closeTo(3.8415 / 23.8415, 4) });
  });
});
