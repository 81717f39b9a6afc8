import { describe, expect, test } from "vitest";
import { Stream } from "../../../../interpreter/runtime/random.ts";
import { checkBalanceOf } from "../../../../workshop/authoring/testing/balance-checks.ts";
import { AMOUNT, PERCENT } from "../../../../workshop/format/figures.ts";
import { comparisonOf } from "../../../../workshop/simulation/compare.ts";
import { intervalInWords } from "../../../../workshop/simulation/figures/wording.ts";
import { simulate, simulationOf } from "../../../../workshop/simulation/simulate.ts";
import { canTell, shareOf } from "../../../../workshop/simulation/statistics/intervals.ts";
import { shareChange } from "../../../../workshop/simulation/statistics/paired-intervals.ts";
import { gameFrom } from "../../../support/games.ts";

const RUNS = 1000;
/** Over that many runs, a true 95% has a standard error of 0.7 points. This allows three of those. */
const LEAST_COVERED = 0.93;

const purse = (steps, { balance = "", set = [] as string[] } = {}) =>
  gameFrom({
    set,
    yaml: `
      params: { prize: 500, odds: 100 }
      cards: { ticket: { blank: { count: 99, pays: 1 }, golden: { pays: 901 } } }
      zones:
        drum: { holds: ticket, starts_with: every ticket, seen_by: nobody }
        bin: { holds: ticket, seen_by: everyone }
      variables: { coins: { start: 0 } }
      outcomes: { over: {} }
      metrics: { purse: coins, seats: count(players) * params.odds }
      ${balance && `balance: { pays: ${balance} }`}`,
    rules: `
      rule pay(sum: number): coins += sum
      rule play:
        shuffle drum
        pay(0)
        ${steps.replaceAll("; ", "\n        ")}
        end with over`,
  });

/** The figures of many runs, each of its own stretch of games. They share an engine, which is slow to make. */
function runsOf({ runner, figures }, games, runs = RUNS) {
  return Array.from({ length: runs }, (_, at) => figures(runner.play(at * games, (at + 1) * games)));
}

const covered = (intervals, truth) =>
  intervals.filter(({ low, high }) => low <= truth && truth <= high).length / intervals.length;

const LUCKY = "if roll(params.odds) is 1:";
const PURSES: [steps: string, mean: number][] = [
  ["coins = roll(6)", 3.5],
  [`${LUCKY} coins = params.prize`, 5],
  [`coins = roll(6); ${LUCKY} pay(params.prize)`, 8.5],
  [`coins = roll(6); ${LUCKY} coins -= 300`, 0.5],
  [`coins = 200 + roll(6); ${LUCKY} coins = 0`, 203.5 * 0.99],
  [`coins = roll(6); ${LUCKY} coins = coins * 101`, 7],
  ["coins = roll(6) + (top of drum).pays", 13.5],
  [`${LUCKY};   repeat params.prize times: pay(1)`, 5],
  [`coins = roll(6); ${LUCKY};   repeat params.prize times: coins += 1`, 8.5],
  [`deal roll(2) from drum to bin; ${LUCKY} move drum to bin; coins = count(bin)`, 0.99 * 1.5 + 0.01 * 100],
  ["while roll(5) > 1: coins += 1", 4],
];

describe("the interval of an average", () => {
  test.each(PURSES)("covers the truth, or cannot tell, in few games and in many: `%s`", (steps, mean) => {
    const game = purse(steps);
    for (const games of [10, 40, 200]) {
      const intervals = runsOf(simulationOf(game, {}), games).map(({ metrics }) => metrics.purse);
      expect(covered(intervals, mean), `${games} games`).toBeGreaterThan(LEAST_COVERED);
    }
  });

  test("is the textbook's once the games are many", () => {
    // A die's variance is 35 / 12.
    const { low, high } = simulate(purse("coins = roll(6)"), { games: 10_000 }).metrics.purse;
    expect((high - low) / 2).toBeCloseTo(1.96 * Math.sqrt(35 / 12 / 10_000), 3);
  });

  test("has no width only for a number that the rules fix", () => {
    const { metrics } = simulate(purse("coins = roll(6)"), { games: 1 });
    expect(metrics.seats).toEqual({ mean: 200, low: 200, high: 200 });
    expect(intervalInWords(metrics.purse, AMOUNT)).toBe("cannot tell");
    expect(JSON.parse(JSON.stringify(metrics.purse))).toMatchObject({ low: null, high: null });
  });

  test("of games that were all alike reaches towards what the rules allow, and cannot tell if they allow anything", () => {
    const rare = (steps) => simulate(purse(steps, { set: ["params.odds=1000000"] }), { games: 100 }).metrics.purse;
    // None in 100 leaves a chance of z² in 100, of a prize of 500.
    expect(rare(`${LUCKY} coins = params.prize`)).toMatchObject({ mean: 0, low: 0, high: expect.closeTo(19.2, 1) });
    expect(canTell(rare(`${LUCKY} pay(1)`))).toBe(false);
  });

  test("is never written with two equal ends unless they are", () => {
    expect(intervalInWords({ low: 8.9996, high: 9.0004 }, AMOUNT)).toBe("8.9996 to 9.0004");
    expect(intervalInWords({ low: 0.99998, high: 1 }, PERCENT)).toBe("99.998% to 100.0%");
    expect(intervalInWords({ low: 0.49998, high: 0.5 }, PERCENT)).toBe("49.998% to 50.000%");
  });
});

describe("the interval of a change in an average", () => {
  test.each(PURSES.slice(1, 5))("covers the truth when a rare rule comes twice as often: `%s`", (steps, mean) => {
    const [before, after] = [purse(steps), purse(steps, { set: ["params.odds=50"] })];
    const usual = steps.includes("200") ? 203.5 : steps.includes("roll(6)") ? 3.5 : 0;
    for (const games of [20, 200]) {
      const runs = runsOf(comparisonOf(before, after, {}), games);
      expect(
        covered(
          runs.map(({ metrics }) => metrics.purse),
          mean - usual,
        ),
        `${games} games`,
      ).toBeGreaterThan(LEAST_COVERED);
    }
  });
});

describe("the interval of a share", () => {
  /** The exact chance that it covers, from the binomial distribution. */
  function coverage(games, share) {
    let [chance, sum] = [(1 - share) ** games, 0];
    for (let count = 0; count <= games; count++) {
      const { low, high } = shareOf(count, games);
      if (low <= share && share <= high) sum += chance;
      chance *= ((games - count) / (count + 1)) * (share / (1 - share));
    }
    return sum;
  }

  test.each([1, 4, 20, 100, 1000])(
    "of %i games covers 95% of the time, and not much less for any share, however rare",
    (games) => {
      const all = Array.from({ length: 400 }, (_, at) => coverage(games, 0.5 * 0.98 ** at));
      expect(Math.min(...all)).toBeGreaterThan(0.92);
      expect(all.reduce((sum, each) => sum + each) / all.length).toBeGreaterThan(0.95);
    },
  );

  test.each([
    [10, 0.3, 0.1],
    [100, 0.002, 0],
    [100, 0.02, 0.01],
    [100, 0.3, 0.2],
  ])("covers its change, in %i pairs that gain %d and lose %d", (games, gain, loss) => {
    const intervals = Array.from({ length: RUNS }, (_, run) => {
      const luck = new Stream(0, run, 0);
      const draws = Array.from({ length: games }, (_, at) => luck.below(1000, at) / 1000);
      return shareChange(
        draws.filter((draw) => draw < gain).length,
        draws.filter((draw) => draw >= 1 - loss).length,
        games,
      );
    });
    expect(covered(intervals, gain - loss)).toBeGreaterThan(LEAST_COVERED);
  });

  test("of players covers even if those of one game win or lose together", () => {
    const game = gameFrom({
      players: "6",
      yaml: `
        sets: { job: [sailor] }
        variables: { job: { per: player, start: sailor }, die: { start: 0 } }
        outcomes: { landfall: { when: die is 1, winners: players }, wreck: { when: true } }`,
      rules: "rule play:\n  first(players) chooses course from 1..2\n  die = roll(2)",
    });
    const runs = runsOf(simulationOf(game, { cards: true }), 50, 400);
    expect(
      covered(
        runs.map(({ cards }) => cards.dealt.job.sailor),
        0.5,
      ),
    ).toBeGreaterThan(0.9);
  });
});

describe("an expectation of an average", () => {
  const verdict = async (steps, balance, seed = 0) => (await checkBalanceOf(purse(steps, { balance }), { seed }))[0];

  test.each([PURSES[1], PURSES[2], PURSES[7]])(
    "that is true is not failed by a jackpot that never came: `%s`",
    async (steps, mean) => {
      for (let seed = 0; seed < 15; seed++)
        expect((await verdict(steps, `purse averages ${mean - 2} to ${mean + 5} of 100 games`, seed)).status).not.toBe(
          "failed",
        );
    },
  );

  test("fails if the number is always the same and out of range, after enough games to tell", async () => {
    expect(await verdict("pay(3)", "purse averages 8 to 12 of 100 games")).toMatchObject({
      status: "failed",
      games: 32_000,
    });
  });

  test("says so if the games cannot tell", async () => {
    expect(await verdict("coins = roll(6)", "purse averages at least 50 of 2 games")).toMatchObject({
      status: "unclear",
      finding: expect.stringContaining("no interval: an average needs 10 games"),
    });
  });
});
