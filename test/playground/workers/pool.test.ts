import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { nextRun } from "../../../playground/panels/balance/schedule.ts";
import { editionOf } from "../../../playground/workers/editions.ts";
import { GAME_TASKS } from "../../../playground/workers/game-tasks.ts";
import { PATIENCE_SECONDS, WorkerPool } from "../../../playground/workers/pool.ts";
import { StreamedRun } from "../../../playground/workers/streamed-run.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const TOSS = `format: 1
players: 2
variables: { coin: { start: 0 } }
outcomes: { heads: { when: coin is 1 }, tails: { when: coin is 2 } }
rules: |
  rule play:
    coin = random(1..2)
`;

function runOf(games: number, text = TOSS) {
  const edition = editionOf({ texts: { "game.yaml": text }, game: "game.yaml", variants: [], set: [] });
  return new StreamedRun({ edition, players: 2, seed: 1, bots: ["random"] }, games);
}

/** A pool of stand-ins that answer when they are told to, working on whichever run is `wanted`. */
function bench(size: number, run: StreamedRun) {
  const workers = [];
  const spawn = () => {
    const worker = {
      order: undefined,
      isEnded: false,
      postMessage: ({ args: [input] }) => (worker.order = { input }),
      terminate: () => (worker.isEnded = true),
      /** Plays at most this many of the games that it was given. */
      answer(most = Infinity) {
        const { input } = worker.order;
        worker.order = undefined;
        const output = GAME_TASKS.batch({ ...input, to: Math.min(input.to, input.from + most) });
        worker.onmessage({ data: { result: { ...structuredClone(output), milliseconds: output.spread.games } } });
      },
    };
    workers.push(worker);
    return worker;
  };
  const state = { workers, wanted: run, pool: new WorkerPool(spawn, size) };
  state.pool.draw(() => {
    const { wanted } = state;
    return nextRun([wanted], [])?.job(
      () => state.wanted === wanted,
      () => {},
    );
  });
  return state;
}

test("a run has each of its games once and then stops, though workers answer out of turn and in part", () => {
  const run = runOf(500);
  const { workers } = bench(3, run);
  for (let turn = 0; workers.some(({ order }) => order); turn++)
    workers.findLast(({ order }) => order).answer(1 + ((turn * 7) % 50));
  const whole = GAME_TASKS.batch({ deal: run.deal, from: 0, to: 500, allowance: Infinity });
  expect(run.sample).toEqual({ legend: whole.legend, spread: whole.spread, endings: whole.endings });
  expect(workers).toHaveLength(3);
});

test("batches are sized by the time that games have taken", () => {
  const { workers } = bench(1, runOf(500));
  workers[0].answer();
  const { from, to } = workers[0].order.input;
  expect(to - from, "40 ms at 1 ms a game").toBe(40);
});

test("a newer run takes over the same worker, or a new one if that does not come back", () => {
  const state = bench(1, runOf(500));
  const { workers, pool } = state;
  const takeOver = () => {
    state.wanted = runOf(500);
    pool.wake();
  };
  takeOver();
  workers[0].answer();
  expect(workers[0].order.input.deal).toBe(state.wanted.deal);
  takeOver();
  vi.advanceTimersByTime(2000);
  expect(workers[0].isEnded).toBe(true);
  expect(workers[1].order.input.deal).toBe(state.wanted.deal);
});

test("a worker that is stuck is ended, and its run says so", () => {
  const run = runOf(500);
  const { workers } = bench(1, run);
  vi.advanceTimersByTime(PATIENCE_SECONDS * 1000);
  expect(workers.map(({ isEnded }) => isEnded)).toEqual([true]);
  expect(run.stopped).toBe("there was no answer within 60 seconds");
});

test("a resting pool takes no more batches until it is woken", () => {
  const { workers, pool } = bench(1, runOf(500));
  pool.rest(true);
  workers[0].answer();
  expect(workers[0].order).toBeUndefined();
  pool.rest(false);
  expect(workers[0].order).toBeDefined();
});

test("the runs on show come first, but slow bots there do not keep the others waiting for ever", () => {
  const [shown, other] = [runOf(500), runOf(500)];
  shown.spent = 1900;
  expect(nextRun([shown], [other])).toBe(shown);
  shown.spent = 2100;
  expect(nextRun([shown], [other])).toBe(other);
});
