import { describe, expect, test } from "vitest";
import { comparisonOf } from "../../../workshop/simulation/compare.ts";
import { explore } from "../../../workshop/simulation/explore/explore.ts";
import { simulate } from "../../../workshop/simulation/simulate.ts";
import { shareChange } from "../../../workshop/simulation/statistics/paired-intervals.ts";
import { gameFrom } from "../../support/games.ts";
import { figuresInBatches } from "../../support/runs.ts";

/** One roll of a die of 200 sides, which wins inside a window. */
const dice = (set: string[] = [], variants: string[] = [], players = "{ min: 2, max: 4 }") =>
  gameFrom({
    players,
    set,
    variants,
    yaml: `
      params: { least: 1, upto: 100, prize: 10 }
      variables: { die: { start: 0 } }
      outcomes: { hit: { when: die >= params.least and die <= params.upto, winners: first(players) }, miss: { when: true } }
      metrics: { purse: if outcome is hit then params.prize else 0 }
      scoring: { pips: { points: params.prize } }`,
    rules: "rule play: die = roll(200)",
  });

function compare(before, after, options) {
  return figuresInBatches(comparisonOf(before, after, options), 0, options.games);
}

describe("paired games", () => {
  test("under the same rules differ by exactly 0", () => {
    const { outcomes, metrics, seats } = compare(dice(), dice(), { games: 200, sameRules: true });
    for (const figure of [outcomes.hit, outcomes.miss, metrics.purse, ...seats])
      expect(figure).toMatchObject({ delta: 0, low: 0, high: 0, withinNoise: true });
  });

  test.each([1, 2, 500])(
    "under rules that differ have intervals of some width, even if none of %i differs",
    (games) => {
      const { outcomes, metrics, scoring } = compare(dice(), dice(["params.least=0"]), { games });
      for (const { delta, low, high } of [outcomes.hit, metrics.purse, scoring.pips])
        expect([delta, Math.sign(Number(low)), Math.sign(Number(high))]).toEqual([0, -1, 1]);
    },
  );

  test("are the games that `simulate` plays, however they are split into batches", () => {
    const [before, after, options] = [dice(), dice(["params.upto=130"]), { games: 300, seed: 5 }];
    const figures = figuresInBatches(comparisonOf(before, after, options), 0, 7, 200, 300);
    expect(figures).toEqual(compare(before, after, options));
    expect(figures.outcomes.hit).toMatchObject({
      before: simulate(before, options).outcomes.hit.share,
      after: simulate(after, options).outcomes.hit.share,
      withinNoise: false,
    });
  });

  test("keep differences of two thousand million exact", () => {
    const { runner } = comparisonOf(dice(["params.prize=0"]), dice(["params.prize=2000000001"]), {});
    const { squares, after } = runner.play(0, 50).pairedTally;
    expect(squares[0]).toBe(BigInt(after.outcomes[0]) * 2000000001n ** 2n);
  });

  test("give a score line's change for one player", () => {
    expect(compare(dice(), dice(["params.prize=13"]), { games: 50 }).scoring.pips).toMatchObject({
      before: 10,
      after: 13,
      delta: 3,
    });
  });

  test("match outcomes by id, and mark what only one side has", () => {
    const variant =
      "outcomes: { add: { top: { before: hit, when: die > 150 }, rest: { when: true } }, remove: miss }\nmetrics: { add: { die: die }, remove: purse }";
    const { outcomes, metrics } = compare(dice(), dice([], [variant]), { games: 400 });
    expect(outcomes.hit.delta).toBe(0);
    expect(outcomes.top).toMatchObject({ only: "after", before: 0, delta: outcomes.top.after });
    expect(outcomes.miss).toMatchObject({ only: "before", after: 0, delta: -outcomes.miss.before });
    expect(metrics).toMatchObject({
      die: { only: "after", before: null, delta: null },
      purse: { only: "before", after: null },
    });
  });

  test.each([
    ["{ min: 3, max: 6, default: 6 }", undefined, [4, 4]],
    ["{ min: 5, max: 6 }", undefined, [4, 5]],
    ["{ min: 3, max: 6 }", 6, [4, 6]],
    ["{ min: 3, max: 6 }", 2, [2, 3]],
  ])("of 2 to 4 players against %s, asked for %s, are played by %j", (range, players, expected) => {
    const figures = compare(dice(), dice([], [], range), { games: 5, players });
    expect([figures.playersBefore, figures.players]).toEqual(expected);
    expect(figures.seats).toHaveLength(expected[0] === expected[1] ? expected[1] : 0);
  });

  test("refuse a number of players that neither side allows", () => {
    expect(() => compare(dice(), dice(), { games: 5, players: 9 })).toThrow("2 to 4 players, not 9");
  });
});

describe("the interval of a difference", () => {
  const [RUNS, GAMES] = [600, 300];

  function coverage(set) {
    const [before, after] = [dice(), dice(set)];
    const [was, is] = [explore(before), explore(after)];
    const truths = [is.outcomes.hit - was.outcomes.hit, is.metrics.purse - was.metrics.purse];
    const runs = Array.from({ length: RUNS }, (_, seed) => compare(before, after, { games: GAMES, seed }));
    const figures = runs.map(({ outcomes, metrics }) => [outcomes.hit, metrics.purse]);
    return truths.map(
      (truth, at) =>
        figures.filter((run) => Number(run[at].low) <= truth && truth <= Number(run[at].high)).length / RUNS,
    );
  }

  // Over 600 runs, a true 95% has a standard error of 0.9 points. The bounds allow three of those.
  test.each([[["params.upto=140"]], [["params.least=31", "params.upto=140"]]])(
    "covers the truth about 19 times in 20: %j",
    (set) => {
      for (const covered of coverage(set)) expect(Math.abs(covered - 0.95)).toBeLessThan(0.027);
    },
  );

  test.each([[["params.upto=101"]], [["params.upto=103"]]])(
    "covers it no less when only a few games differ: %j",
    (set) => {
      for (const covered of coverage(set)) expect(covered).toBeGreaterThan(0.923);
    },
  );

  test("of a share ends where McNemar's test does, and at z² / (n + z²) when no pair differs", () => {
    expect(shareChange(0, 0, 100).high).toBeCloseTo(3.8415 / 103.8415, 5);
    // (b - c)² / (b + c) is 3.6 for 8 and 2, and 4.45 for 9 and 2, either side of 3.84.
    expect([Math.sign(shareChange(8, 2, 100).low), Math.sign(shareChange(9, 2, 100).low)]).toEqual([-1, 1]);
  });
});
