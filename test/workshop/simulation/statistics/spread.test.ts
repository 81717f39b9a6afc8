import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { Stream } from "../../../../interpreter/runtime.ts";
import { pairedTally } from "../../../../workshop/simulation/collectors/paired-tally.ts";
import { differencesOf } from "../../../../workshop/simulation/figures/differences.ts";
import { figuresOfTable } from "../../../../workshop/simulation/figures/figures.ts";
import { learningNotes } from "../../../../workshop/simulation/figures/learning.ts";
import { spreadOf, withSpread } from "../../../../workshop/simulation/statistics/spread.ts";
import { gameFrom } from "../../../support/games.ts";

const program = gameFrom({
  yaml: `
    variables: { die: { start: 0 } }
    outcomes:
      red: { when: die is 1, winners: "players[1]" }
      blue: { when: true, winners: "players[2]" }
    metrics: { reds: die }
  `,
  rules: "rule play:\n  die = roll(2) - 1",
}).program(2);

const [TRAININGS, GAMES, RUNS] = [4, 400, 600];
const SOUND = { strength: 100, curve: [], isImproving: false, beatsRandom: true };

function luckOf(run) {
  const stream = new Stream(17, run, 0);
  let draws = 0;
  const uniform = () => (stream.below(2 ** 30, draws++) + 0.5) / 2 ** 30;
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

function totalsOf(reds) {
  const [wins, count] = [[reds, GAMES - reds], BigInt(reds)];
  return {
    games: GAMES,
    outcomes: wins,
    seats: [...wins],
    sums: [count],
    squares: [count],
    least: [0],
    most: [1],
    labels: [],
  };
}

/** The games of one training, in which red wins with one chance before a change and another after it, with the same luck. */
function pairsOf(before, after, { uniform }) {
  const endings = [0, 0, 0, 0];
  for (let game = 0; game < GAMES; game++) {
    const luck = uniform();
    endings[2 * Number(luck >= before) + Number(luck >= after)]++;
  }
  const [both, lost, gained, neither] = endings;
  const [squares, sharedWins] = [[BigInt(lost + gained)], [both, neither]];
  return { before: totalsOf(both + lost), after: totalsOf(both + gained), endings, sharedWins, squares };
}

/** `chances` gives a training's true chances, before and after. */
function comparisonsOf(chances, hasSpread = true) {
  return range(RUNS).map((run) => {
    const luck = luckOf(run);
    const each = range(TRAININGS).map(() => pairsOf(...chances(luck), luck));
    const [all, ...rest] = structuredClone(each);
    for (const more of rest) pairedTally.merge(all, more);
    const trainings = each.map((own) => ({ pairedTally: own, verdict: SOUND, baselineVerdict: SOUND }));
    return differencesOf([program, program], all, false, hasSpread ? trainings : undefined);
  });
}

function shareOf(runs, isSo) {
  return runs.filter(isSo).length / runs.length;
}

function coverage(runs, read, truth) {
  return shareOf(runs, (run) => read(run).low <= truth && truth <= read(run).high);
}

/** 95%, less three standard errors of so many runs. */
const ENOUGH = 0.95 - 3 * Math.sqrt((0.95 * 0.05) / RUNS);

test("the spread of equal trainings is Student's interval of their figures", () => {
  // The mean is 5 and the standard error is the root of 20 / 3 / 4. Tables give t = 3.182 for three degrees of freedom.
  expect(spreadOf([2, 4, 6, 8].map((mean) => ({ total: 10 * mean, of: 10 })))).toBeCloseTo(
    3.182 * Math.sqrt(20 / 12),
    2,
  );
});

test("what only one training ever met has no interval but all that is possible", () => {
  const parts = [
    { total: 500, of: 1000 },
    { total: 0, of: 0 },
  ];
  expect(withSpread({ low: 0.47, high: 0.53 }, parts, { low: 0, high: 1 })).toEqual({ low: 0, high: 1 });
});

describe("where trainings differ by 8 points, and a change is worth 5", () => {
  const chances = ({ normal }) => [0.5 + 0.08 * normal(), 0.55 + 0.08 * normal()];
  const runs = comparisonsOf(chances);

  test("intervals hold the truth 19 times in 20, for shares, averages and their changes", () => {
    const covered = [
      coverage(runs, ({ after }) => after.outcomes.red, 0.55),
      coverage(runs, ({ before }) => before.seats[1], 0.5),
      coverage(runs, ({ after }) => after.metrics.reds, 0.55),
      coverage(runs, ({ outcomes }) => outcomes.red, 0.05),
      coverage(runs, ({ seats }) => seats[1], -0.05),
      coverage(runs, ({ metrics }) => metrics.reds, 0.05),
    ];
    expect(Math.min(...covered)).toBeGreaterThan(ENOUGH);
    expect(Math.max(...covered)).toBeLessThan(0.99);
  });

  test("the same luck alone would claim far too much", () => {
    expect(coverage(comparisonsOf(chances, false), ({ outcomes }) => outcomes.red, 0.05)).toBeLessThan(0.4);
  });
});

test("trainings that are alike keep their coverage, and are hardly ever said to disagree", () => {
  const runs = comparisonsOf(() => [0.03, 0.5]);
  expect(coverage(runs, ({ before }) => before.outcomes.red, 0.03)).toBeGreaterThan(ENOUGH);
  expect(coverage(runs, ({ outcomes }) => outcomes.red, 0.47)).toBeGreaterThan(ENOUGH);
  expect(shareOf(runs, ({ after }) => after.learning.disagreements.length > 0)).toBeLessThan(0.01);
});

describe("the notes on trainings", () => {
  const notesOn = (reds, verdicts = []) => {
    const trainings = reds.map((count, at) => ({ tally: totalsOf(count), verdict: { ...SOUND, ...verdicts[at] } }));
    return learningNotes(figuresOfTable(program, { tally: totalsOf(GAMES / 2), trainings }).learning).join("\n");
  };

  test("are none when all is well", () => expect(notesOn([200, 205, 195, 200])).toBe(""));

  test("show each training where they disagree", () => {
    expect(notesOn([320, 388, 316, 384])).toMatch(/trainings disagree.* red 80\.0% \/ 97\.0% \/ 79\.0% \/ 96\.0%/);
  });

  test("say how many were still improving, or no better than random", () => {
    const notes = notesOn(
      [200, 200, 200, 200],
      [{ isImproving: true }, { beatsRandom: false }, { beatsRandom: false }],
    );
    expect(notes).toMatch(/no better than random ones in 2 of 4 trainings/);
    expect(notes).toMatch(/still improving when training ended in 1 of 4 trainings.*`learned:400`/);
  });
});
