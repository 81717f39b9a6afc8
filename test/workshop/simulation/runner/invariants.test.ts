import { describe, expect, test } from "vitest";
import { checkBalanceOf } from "../../../../workshop/authoring/testing/balance-checks.ts";
import { botsFor } from "../../../../workshop/bots/registry.ts";
import { sweep } from "../../../../workshop/lab/sweep/sweep.ts";
import { tune } from "../../../../workshop/lab/tune/tune.ts";
import { comparisonOf } from "../../../../workshop/simulation/compare.ts";
import { explore } from "../../../../workshop/simulation/explore/explore.ts";
import { Playouts } from "../../../../workshop/simulation/runner/playouts.ts";
import { estimateNow } from "../../../../workshop/simulation/scheduler/estimator.ts";
import { simulate } from "../../../../workshop/simulation/simulate.ts";
import { gameFrom } from "../../../support/games.ts";
import { labFrom } from "../../../support/lab.ts";
import { balanceRunner } from "../../../support/runs.ts";

/** A `fine` of over 5 leaves a debt at the end, once in `odds` games. A `deposit` of over 5 leaves one only for a turn. */
const bank = (set: string[] = [], invariants = "solvent: coins >= 0") => ({
  set,
  yaml: `
    params: { fine: 1, odds: 1, deposit: 0 }
    cards: { note: { small: { worth: 1 }, large: { worth: 9 } } }
    zones: { till: { holds: note, starts_with: every note, seen_by: nobody } }
    variables: { coins: { start: 5 } }
    outcomes: { shut: { winners: first(players) } }
    metrics: { fines: params.fine }
    labels: { poor: coins < 5 }
    scoring: { tip: { points: (top of till).worth } }
    balance: { fair: player 1 wins at least 50% }
    ${invariants && `invariants: { ${invariants} }`}`,
  rules: `
    rule play:
      shuffle till
      coins -= params.deposit
      first(players) chooses queue from 1..2
      coins += params.deposit
      if roll(params.odds) is 1: coins -= params.fine
      end with shut
    bot early:
      at play.queue: pick 1`,
});

const BROKEN = "the invariant `solvent` does not hold";
const games = 2000;

describe.each([
  ["at the end of every game", ["params.fine=6"]],
  ["at the end of one game in 400", ["params.fine=6", "params.odds=400"]],
  ["only in the middle of a game", ["params.deposit=6"]],
])("an invariant that breaks %s", (_, set) => {
  const game = gameFrom(bank(set));

  test.each([{}, { engine: "reference" as const }, { bots: ["early"] }])(
    "stops a simulation with %j, at a record of it",
    (options) => {
      let failure;
      try {
        simulate(game, { games, ...options });
      } catch (error) {
        failure = error;
      }
      expect(failure.message).toContain(BROKEN);
      expect(() => game.resume(failure.record).checkInvariants()).toThrow(BROKEN);
    },
  );

  test("stops a closer look, a comparison, an exploration and an expectation", async () => {
    expect(() => simulate(game, { games, by: "poor" })).toThrow(BROKEN);
    expect(() => simulate(game, { games, cards: true })).toThrow(BROKEN);
    expect(() => estimateNow(comparisonOf(gameFrom(bank()), game, {}), games)).toThrow(BROKEN);
    expect(() => explore(game)).toThrow(BROKEN);
    expect((await checkBalanceOf(game))[0]).toMatchObject({ status: "failed", diagnostic: { message: BROKEN } });
  });

  test("is among the failures in Balance", () => {
    const { failures } = balanceRunner(game, { players: 2 }).play(0, games);
    expect(failures).toMatchObject([{ diagnostic: { message: BROKEN } }]);
  });
});

test("an invariant is tested at the end of a game however late in a run, even one that looks into a shuffled pile", () => {
  for (const invariant of ["solvent: coins >= 0", "solvent: coins >= 0 or (top of till).worth is 0"]) {
    const game = gameFrom(bank(["params.fine=6"], invariant));
    for (const bot of ["random", "early"])
      expect(() => new Playouts(game, botsFor(game, [bot], 2), 0).play(5_000_000)).toThrow(BROKEN);
  }
});

test("invariants that hold change no figure", () => {
  const figures = (invariants) => simulate(gameFrom(bank(["params.odds=3"], invariants)), { games: 3000 });
  expect(figures("solvent: coins >= 0, stocked: (bottom of till).worth > 0")).toEqual(figures(""));
});

test.each(["params.fine", "params.deposit"])(
  "a sweep gives no odds for a cell in which %s breaks one",
  async (path) => {
    const { cells } = await sweep(labFrom(bank()), { vary: [`${path}=5,6`], games: 50 });
    expect(cells.map(({ error, outcomes }) => error?.message ?? outcomes?.shut.share)).toEqual([1, BROKEN]);
  },
);

test("tuning passes over values that break one, however seldom", async () => {
  const lab = labFrom(bank(["params.odds=1000"]));
  const tuning = await tune(lab, { vary: ["params.fine=1..9"], target: "fines averages at least 7", games: 300 });
  expect(tuning).toMatchObject({ status: "out of reach", changes: [{ after: 5 }] });
});
