import { isDeepStrictEqual } from "node:util";
import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { PlayError } from "../../../../interpreter/match.ts";
import { audit, sweep, tune } from "../../../../workshop/lab.ts";
import { Runner } from "../../../../workshop/simulation/runner/runner.ts";
import {
  CALLING_THREAD,
  CHARTED,
  learningIn,
  outcomeFigures,
  playBatch,
  Run,
  Scheduler,
  sendBatch,
  simulate,
  simulationOf,
  trainingsOfTable,
  trainNow,
} from "../../../../workshop/simulation.ts";
import { DOORS, QUICK } from "../../../support/doors.ts";
import { gameFrom } from "../../../support/games.ts";
import { labFrom } from "../../../support/lab.ts";
import { figuresInBatches } from "../../../support/runs.ts";
import { REWORDED } from "../training/edits.ts";

const { game, rules, scheduler } = labFrom(DOORS);
const TABLE = { players: 2, seed: 3, bots: [QUICK] };
const entries = new Map();
const cache = { get: (key) => entries.get(key), set: (key, bytes) => void entries.set(key, bytes) };
const trainings = trainNow(game, TABLE, { cache });

/** Vitest takes seconds to compare so many weights. */
const isSame = isDeepStrictEqual;

/** Threads that copy what crosses to them, and answer out of turn. `steps` has what they were asked. */
function threadsOf(count) {
  const steps = [];
  const threads = range(count).map((number) => ({
    ...CALLING_THREAD,
    async train(step) {
      steps.push(step.is);
      await new Promise((resolve) => setTimeout(resolve, (count - number) % 3));
      return structuredClone(await CALLING_THREAD.train(structuredClone(step)));
    },
  }));
  return { scheduler: new Scheduler(threads), steps };
}

describe("trainings", () => {
  test("are the same on any threads, and differ from each other", async () => {
    expect(isSame(await trainingsOfTable(threadsOf(3), { ...TABLE, rules }), trainings)).toBe(true);
    expect(isSame(trainings[QUICK][0].policy, trainings[QUICK][1].policy)).toBe(false);
  });

  test("come whole from the cache, with no training", async () => {
    const threads = threadsOf(1);
    expect(isSame(await trainingsOfTable({ ...threads, cache }, { ...TABLE, rules }), trainings)).toBe(true);
    expect(threads.steps).toEqual(["identify"]);
  });

  test("would have been the same under rules that mean the same, for which the cache answers", async () => {
    const request = { ...TABLE, rules: labFrom(REWORDED).rules, count: 1 };
    expect(isSame((await trainingsOfTable({ scheduler }, request))[QUICK], trainings[QUICK].slice(0, 1))).toBe(true);
  });

  test.each([
    ["another seed", { seed: 4 }, cache],
    ["another strength", { bots: ["learned:2"] }, cache],
    ["half an entry", {}, { get: (key) => entries.get(key).subarray(0, 99), set() {} }],
    ["a changed byte", {}, { get: (key) => entries.get(key).map((byte, at) => byte ^ Number(at === 200)), set() {} }],
    ["another training's entry", {}, { get: () => [...entries.values()][1], set() {} }],
    [
      "a cache that fails",
      {},
      { get: () => Promise.reject(new Error("no")), set: () => Promise.reject(new Error("no")) },
    ],
  ])("are made afresh for %s", async (_, change, own) => {
    const threads = threadsOf(1);
    await trainingsOfTable({ ...threads, cache: own }, { ...TABLE, ...change, rules, count: 1 });
    expect(threads.steps).toContain("begin");
  });

  test("that go on from others are never cached", async () => {
    const [size, request] = [entries.size, { ...TABLE, rules, count: 1, from: trainings }];
    const [provisional] = (await trainingsOfTable({ scheduler, cache }, request))[QUICK];
    expect([entries.size, entries.has(provisional.key)]).toEqual([size, false]);
  });

  test("give nothing once they are stopped", async () => {
    const [controller, kept] = [new AbortController(), []];
    const onProgress = (done) => done > 0 && controller.abort(new Error("stopped"));
    const context = {
      scheduler,
      signal: controller.signal,
      onProgress,
      cache: { get() {}, set: (key) => kept.push(key) },
    };
    await expect(trainingsOfTable(context, { ...TABLE, bots: ["learned:10000"], game, rules })).rejects.toThrow(
      "stopped",
    );
    expect(kept).toEqual([]);
  });

  test("meet a fault that only skill leads to, with its place and a record that leads there", async () => {
    // Random play says all ten numbers right in one game of 59,049.
    const faulty = labFrom({
      players: "1",
      yaml: "aim: right\nvariables: { right: { start: 0 } }\noutcomes: { over: {} }",
      rules: `
        rule play:
          repeat 10 times:
            let hint = roll(3)
            first(players) chooses guess from 1..3, asking "Say {hint}."
            if guess is hint: right += 1
          let share = 1 / (10 - right)
          end with over
      `,
    });
    const request = { ...faulty, players: 1, seed: 0, bots: ["learned:10"] };
    const error = await trainingsOfTable(threadsOf(2), request).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PlayError);
    expect(error.diagnostics[0]).toMatchObject({ message: "this divides 1 by zero", line: 6 });
    expect(faulty.game.resume(error.record).failure.diagnostics).toEqual(error.diagnostics);
    expect(() => trainNow(faulty.game, request)).toThrow(expect.objectContaining({ record: error.record }));
  });
});

describe("the games of learnt bots", () => {
  const options = { ...TABLE, games: 600, by: "dealt", cards: true, halfway: "points", cache };
  const figures = simulate(game, options);

  test("are won by the key, and shared among the trainings", () => {
    expect(figures.outcomes.opened.share).toBeGreaterThan(0.8);
    expect(figures.trainings.map(({ games }) => games)).toEqual([150, 150, 150, 150]);
    expect(figures.trainings.reduce((sum, { outcomes }) => sum + outcomes.opened / 4, 0)).toBeCloseTo(
      figures.outcomes.opened.share,
    );
  });

  test("are the same on the reference engine, and in any batches", () => {
    expect(simulate(game, { ...options, engine: "reference" })).toEqual(figures);
    const estimator = simulationOf(game, options);
    expect(figuresInBatches({ ...estimator, runner: estimator.runner.trained({ trainings }) }, 0, 7, 302, 600)).toEqual(
      figures,
    );
  });

  test("are the same when a bot of another kind leaves them to the referee", () => {
    const asRandom = { id: "own", watches: false, choose: (turn) => turn.below(turn.options) };
    const [fast, refereed] = ["random", asRandom].map((other) => simulate(game, { ...options, bots: [QUICK, other] }));
    expect({ ...refereed, bots: fast.bots }).toEqual(fast);
  });

  test("have records of the very games that were counted", () => {
    const runner = new Runner({ ...TABLE, trainings, collect: { endings: true } }, { game });
    for (const { index, outcome } of runner.play(0, 24).endings)
      expect(game.resume(runner.record(index)).result.outcome).toBe(["opened", "locked"][outcome]);
  });

  test("give charts the intervals and the notes of the command", () => {
    const sample = new Runner({ ...TABLE, trainings, collect: CHARTED }, { game }).play(0, 600);
    const { share: value, low, high } = figures.outcomes.opened;
    expect(outcomeFigures([sample], "en")[0].estimates[0]).toMatchObject({ value, low, high });
    expect({ ...learningIn(sample, "en"), disagreements: [] }).toEqual({ ...figures.learning, disagreements: [] });
  });

  test("send their weights to a thread once", async () => {
    const sent = [];
    const send = async (batch) => {
      sent.push("job" in batch);
      return playBatch(structuredClone(batch), () => 0);
    };
    const run = new Run({ ...TABLE, rules, trainings, collect: { tally: true } }, 600, 100);
    await new Scheduler([{ ...CALLING_THREAD, play: (batch) => sendBatch(batch, send) }]).play([run]);
    expect(run.collected.tally.outcomes[0]).toBe(figures.outcomes.opened.count);
    expect(sent.filter(Boolean)).toHaveLength(1);
  });

  test("are trained for each cell of a sweep", async () => {
    const options = { seed: 3, bots: [QUICK], games: 600, vary: ["params.prize=0..1"] };
    const { cells } = await sweep({ game, rules, scheduler, cache }, options);
    expect(cells[0].learning.noBetterThanRandom).toBe(4);
    expect(cells[1].outcomes).toEqual(figures.outcomes);
  });

  test("are not trained for thousands of candidates", async () => {
    const options = { bots: [QUICK], target: "opened happens about half", vary: ["params.prize=1..900"], tries: 900 };
    await expect(tune({ game, rules, scheduler }, options)).rejects.toThrow("at most 500 can be tried");
  });

  test("show an audit the seat that skill favours", async () => {
    const { findings, learning } = await audit(
      { game, rules, scheduler, cache },
      { ...TABLE, games: 2000, rival: "random", sections: [] },
    );
    expect(findings.find(({ check }) => check === "seat").subject).toBe("seat-0");
    expect(findings.find(({ check }) => check === "skill").message).toBe(
      "The outcome `opened` comes less often with random bots.",
    );
    expect(learning.trainings).toBe(4);
  });
});

test("a game's own bot called `learned` keeps its name, and the learner is still there with a strength", () => {
  const own = gameFrom({ ...DOORS, variants: ["rules: |\n  bot learned:\n    at play.door:\n      pick red"] });
  const [written, learnt] = ["learned", QUICK].map((bot) =>
    simulate(own, { ...TABLE, bots: [bot], games: 300, by: "dealt", cache }),
  );
  expect(Object.values(written.by.values).map(({ outcomes }) => outcomes.opened.share)).toEqual([0, 0, 1]);
  expect([written.trainings, learnt.trainings.length]).toEqual([undefined, 4]);
});

test.each(["learned:0", "learned:", "learned:1.5", "learned:10001"])("`%s` is refused", (bot) => {
  expect(() => simulate(game, { games: 1, bots: [bot] })).toThrow(/is not a strength: .* from 1 to 10000/);
});
