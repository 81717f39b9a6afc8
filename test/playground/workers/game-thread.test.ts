import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { nextRun } from "../../../playground/panels/balance/schedule.ts";
import { GAME_TASKS } from "../../../playground/workers/game-tasks.ts";
import { GameThread, TIMEOUT_SECONDS } from "../../../playground/workers/game-thread.ts";
import { CHARTED } from "../../../workshop/simulation/figures/charts.ts";
import { Run } from "../../../workshop/simulation/scheduler/run.ts";
import { Scheduler } from "../../../workshop/simulation/scheduler/scheduler.ts";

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

function runOf(games: number) {
  const rules = { texts: { "game.yaml": TOSS }, game: "game.yaml", variants: [], set: [] };
  return new Run({ rules, players: 2, seed: 1, bots: ["random"], collect: CHARTED, onFailure: "count" }, games);
}

/** A scheduler of stand-ins that answer when they are told to. `playOnly` gives up the run before. */
function standIns(size: number, run: Run) {
  const workers = [];
  const spawn = () => {
    const worker = {
      batch: undefined,
      isEnded: false,
      postMessage: ({ args: [batch] }) => (worker.batch = batch),
      terminate: () => (worker.isEnded = true),
      /** Plays at most this many of the games that it was given. */
      async answer(most = Infinity) {
        const { batch } = worker;
        worker.batch = undefined;
        const { collected } = GAME_TASKS.batch({ ...batch, to: Math.min(batch.to, batch.from + most) });
        worker.onmessage({
          data: { result: { collected: structuredClone(collected), milliseconds: collected.games } },
        });
        await vi.advanceTimersByTimeAsync(0);
      },
    };
    workers.push(worker);
    return worker;
  };
  const page = { isHidden: false };
  const threads = Array.from({ length: size }, () => new GameThread(spawn));
  const scheduler = new Scheduler(threads, (runs) => (page.isHidden ? undefined : nextRun(runs, [])));
  let controller: AbortController | undefined;
  const playOnly = (wanted: Run) => {
    controller?.abort();
    controller = new AbortController();
    void scheduler.play([wanted], { signal: controller.signal });
  };
  playOnly(run);
  return { workers, page, scheduler, playOnly };
}

test("a run has each of its games once and then stops, though workers answer out of turn and in part", async () => {
  const run = runOf(500);
  const { workers } = standIns(3, run);
  for (let turn = 0; workers.some(({ batch }) => batch); turn++)
    await workers.findLast(({ batch }) => batch).answer(1 + ((turn * 7) % 50));
  expect(run.collected).toEqual(GAME_TASKS.batch({ job: run.job, from: 0, to: 500 }).collected);
  expect(workers).toHaveLength(3);
});

test("batches are sized by the time that games have taken", async () => {
  const { workers } = standIns(1, runOf(500));
  await workers[0].answer();
  const { from, to } = workers[0].batch;
  expect(to - from, "40 ms at 1 ms a game").toBe(40);
});

test("a newer run takes over the same worker, or a new one if that does not come back", async () => {
  const { workers, playOnly } = standIns(1, runOf(500));
  const [second, third] = [runOf(500), runOf(500)];
  playOnly(second);
  await workers[0].answer();
  expect(workers[0].batch.job).toBe(second.job);
  playOnly(third);
  await vi.advanceTimersByTimeAsync(2000);
  expect(workers[0].isEnded).toBe(true);
  expect(workers[1].batch.job).toBe(third.job);
  expect(second.error).toBeUndefined();
});

test("a worker that is stuck is ended, and its run says so", async () => {
  const run = runOf(500);
  const { workers } = standIns(1, run);
  await vi.advanceTimersByTimeAsync(TIMEOUT_SECONDS * 1000);
  expect(workers.map(({ isEnded }) => isEnded)).toEqual([true]);
  expect(run.error?.message).toBe("there was no answer within 60 seconds");
});

test("a scheduler that chooses no run takes no more batches until it is woken", async () => {
  const { workers, page, scheduler } = standIns(1, runOf(500));
  page.isHidden = true;
  await workers[0].answer();
  expect(workers[0].batch).toBeUndefined();
  page.isHidden = false;
  scheduler.wake();
  expect(workers[0].batch).toBeDefined();
});

test("the runs on show come first, but slow bots there do not keep the others waiting for ever", () => {
  const [shown, other] = [runOf(500), runOf(500)];
  shown.spent = 1900;
  expect(nextRun([shown], [other])).toBe(shown);
  shown.spent = 2100;
  expect(nextRun([shown], [other])).toBe(other);
});
