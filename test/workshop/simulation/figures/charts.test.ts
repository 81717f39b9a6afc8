import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  binFigures,
  labelFigures,
  lineFigures,
  outcomeFigures,
  seatFigures,
} from "../../../../workshop/simulation/figures/charts.ts";
import { shiftsBetween } from "../../../../workshop/simulation/figures/shifts.ts";
import { simulate } from "../../../../workshop/simulation/simulate.ts";
import {
  addHistogram,
  addValue,
  barOf,
  binsFor,
  MOST_BARS,
  noHistogram,
} from "../../../../workshop/simulation/statistics/histogram.ts";
import { expectNear, gameFrom } from "../../../support/games.ts";
import { balanceRunner, collectInBatches } from "../../../support/runs.ts";

/** The first seat scores a die, and the second a fixed number. */
function dice(...set: string[]) {
  return gameFrom({
    yaml: `
      params: { target: 4, trap: 0 }
      variables:
        die: { start: 0 }
        spare: { start: 0 }
      outcomes:
        high: { when: die > params.target, winners: "players[1]" }
        level: { when: die is params.target, winners: players }
        low: { when: die < params.target, winners: "players[2]" }
      scoring:
        pips: { points: "if player is players[1] then die else params.target" }
      metrics: { die: die }
      labels: { six: die is 6 }
    `,
    rules: `
      rule play:
        die = random(1..6)
        spare = 6 / (die - params.trap)
        for each player:
          player chooses number from 1..2
    `,
    set,
  });
}

const GAMES = 1200;
const SEATING = { players: 2, seed: 3, bots: ["random"] };

function sampleOf(game) {
  const runner = balanceRunner(game, SEATING);
  return { runner, ...runner.play(0, GAMES) };
}

function expectFigures(figures, known) {
  expect(figures.map(({ id }) => id)).toEqual(Object.keys(known));
  for (const { id, estimates } of figures) expectNear({ ...estimates[0], share: estimates[0].value }, known[id], id);
}

describe("a sample for the charts", () => {
  const game = dice();
  const sample = sampleOf(game);

  test("gives the odds of a die", () => {
    expectFigures(outcomeFigures([sample], "en"), { high: 2 / 6, level: 1 / 6, low: 3 / 6 });
    expectFigures(seatFigures([sample]), { "seat 1": 3 / 6, "seat 2": 4 / 6 });
    expectFigures(lineFigures([sample], "en"), { pips: (3.5 + 4) / 2 });
    expectFigures(labelFigures([sample], "six", "en"), { no: 5 / 6, yes: 1 / 6 });
    expectFigures(binFigures([sample.distributions.margin]), { 0: 1 / 6, 1: 2 / 6, 2: 2 / 6, 3: 1 / 6 });
    expectFigures(binFigures([sample.distributions.length]), { 2: 1 });
  });

  test("plays the games that `simulate` plays, however they are cut into batches", () => {
    const { outcomes } = simulate(game, { ...SEATING, games: GAMES });
    expect(sample.distributions.outcomes.map(({ count }) => count)).toEqual(
      Object.values(outcomes).map(({ count }) => count),
    );
    expect({ ...collectInBatches(sample.runner, 0, 700, GAMES), runner: sample.runner }).toEqual(sample);
  });

  test("has a game for each bar that shows what the bar stands for", () => {
    const resultOf = ({ estimates }) => game.resume(sample.runner.record(estimates[0].example)).result;
    for (const figure of outcomeFigures([sample], "en")) expect(resultOf(figure).outcome).toBe(figure.id);
    for (const figure of binFigures(sample.distributions.metrics))
      expect(resultOf(figure).metrics.die).toBe(Number(figure.id));
  });

  test("counts the games that fail, with their place and a record that fails again", () => {
    const trapped = dice("params.trap=1");
    const failing = sampleOf(trapped);
    expectFigures(outcomeFigures([failing], "en"), { high: 2 / 6, level: 1 / 6, low: 2 / 6, "failed games": 1 / 6 });
    const [failure] = failing.failures;
    expect(failure.diagnostic).toMatchObject({ file: "game.rules", line: 3 });
    expect(trapped.resume(failing.runner.record(failure.example)).failure.diagnostics).toEqual([failure.diagnostic]);
  });

  test("tells a change from noise by comparing game with game", () => {
    const { byFigure } = shiftsBetween(sample, sampleOf(dice("params.target=5")));
    for (const [id, known] of Object.entries({
      high: -1 / 6,
      level: 0,
      low: 1 / 6,
      "seat 1": -1 / 6,
      "seat 2": 1 / 6,
    })) {
      expectNear({ ...byFigure.get(id), mean: byFigure.get(id).delta }, known, id);
      expect(byFigure.get(id).withinNoise, id).toBe(known === 0);
    }
    expect(shiftsBetween(sample, sampleOf(dice("params.trap=7")))).toMatchObject({ games: GAMES, differing: 0 });
  });
});

describe("a histogram", () => {
  function histogramOf(values, first = 0) {
    const histogram = noHistogram();
    values.forEach((value, index) => addValue(histogram, value, first + index));
    return histogram;
  }

  test("stays small, and is the same in whatever order it is added up", () => {
    const values = Array.from({ length: 9000 }, (_, index) => 7 * index - 20_000);
    const parts = histogramOf(values.slice(8000), 8000);
    addHistogram(parts, histogramOf(values.slice(0, 8000)));
    expect(parts.bars.size).toBeLessThanOrEqual(MOST_BARS);
    expect(parts).toEqual(histogramOf(values));
  });

  test("puts every game in exactly one of a few bins", () => {
    const values = fc.array(fc.oneof(fc.integer({ min: -5, max: 40 }), fc.integer()), { minLength: 1, maxLength: 300 });
    fc.assert(
      fc.property(values, values, (some, others) => {
        const bins = binsFor([histogramOf(some), histogramOf(others)], 20);
        expect(bins.length).toBeLessThanOrEqual(20);
        expect(bins.map((bin) => barOf(histogramOf(some), bin).count).reduce((a, b) => a + b)).toBe(some.length);
      }),
      { seed: 1 },
    );
  });
});
