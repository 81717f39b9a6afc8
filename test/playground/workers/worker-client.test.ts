import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { WorkerClient } from "../../../playground/workers/worker-client.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Errands whose workers answer only when told to. */
function withSlowWorkers() {
  const workers = [];
  const make = () => {
    const worker = { asked: [], isEnded: false };
    workers.push(worker);
    return Object.assign(worker, {
      postMessage: ({ task, args }) => worker.asked.push(`${task} ${args}`),
      terminate: () => (worker.isEnded = true),
    });
  };
  const errands = new WorkerClient(make, { outdated: 1_000, utmost: 60_000 }, "check");
  return { errands, workers, answer: (result) => workers.at(-1).onmessage({ data: { result } }) };
}

it("of the edits made during a check only the newest is checked, ahead of other questions", async () => {
  const { errands, workers, answer } = withSlowWorkers();
  const asked = [
    ["check", 1],
    ["hover", 1],
    ["check", 2],
    ["check", 3],
  ].map(([task, edit]) => errands.ask(task, [edit]));
  for (const result of ["first", "third", "help"]) answer(result);
  expect(workers.map((worker) => worker.asked)).toEqual([["check 1", "check 3", "hover 1"]]);
  expect(await Promise.all(asked)).toEqual(["first", "help", undefined, "third"]);
});

it("a runaway is ended for a newer edit, which gets a fresh worker", async () => {
  const { errands, workers, answer } = withSlowWorkers();
  const runaway = errands.ask("check", [1]);
  vi.advanceTimersByTime(30_000);
  expect(workers[0].isEnded).toBe(false);
  const newer = errands.ask("check", [2]);
  vi.advanceTimersByTime(1);
  answer("fine");
  expect([workers[0].isEnded, workers[1].asked, await runaway, await newer]).toEqual([
    true,
    ["check 2"],
    undefined,
    "fine",
  ]);
});

it("a runaway that nothing follows is given up in the end", async () => {
  const { errands, workers } = withSlowWorkers();
  const runaway = errands.ask("check", [1]);
  vi.advanceTimersByTime(60_000);
  await expect(runaway).rejects.toThrow("it took too long");
  expect(workers[0].isEnded).toBe(true);
});
