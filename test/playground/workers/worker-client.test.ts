import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { WorkerClient } from "../../../playground/workers/worker-client.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A client whose workers answer only when told to. */
function withSlowWorkers(limits = { graceSeconds: 1, timeoutSeconds: 60 }) {
  const workers = [];
  const spawn = () => {
    const worker = { asked: [], isEnded: false };
    workers.push(worker);
    return Object.assign(worker, {
      postMessage: ({ task, args }) => worker.asked.push(`${task} ${args}`),
      terminate: () => (worker.isEnded = true),
    });
  };
  const client = new WorkerClient(spawn, limits);
  const call = (task, edit, options = {}) => {
    const controller = new AbortController();
    const result = client.call(task, [edit], { signal: controller.signal, ...options }).catch(({ name }) => name);
    return { result, abort: () => controller.abort() };
  };
  const send = (data) => workers.at(-1).onmessage({ data });
  return { client, workers, call, send, answer: (result) => send({ result }) };
}

it("an aborted call that is waiting is never sent, and an urgent one goes ahead of the others", async () => {
  const { call, workers, answer } = withSlowWorkers();
  const calls = [call("check", 1), call("hover", 1), ...[2, 3].map((edit) => call("check", edit, { isUrgent: true }))];
  calls[2].abort();
  for (const result of ["first", "third", "help"]) answer(result);
  expect(workers.map((worker) => worker.asked)).toEqual([["check 1", "check 3", "hover 1"]]);
  expect(await Promise.all(calls.map(({ result }) => result))).toEqual(["first", "help", "AbortError", "third"]);
});

it("a runaway is ended when it is aborted, and the next call gets a fresh worker", async () => {
  const { call, workers, answer } = withSlowWorkers();
  const runaway = call("check", 1);
  vi.advanceTimersByTime(30_000);
  expect(workers[0].isEnded).toBe(false);
  const newer = call("check", 2);
  runaway.abort();
  answer("fine");
  expect([workers[0].isEnded, workers[1].asked, await runaway.result, await newer.result]).toEqual([
    true,
    ["check 2"],
    "AbortError",
    "fine",
  ]);
});

it("an aborted call that ends within its grace costs no worker, and its result goes to nobody", async () => {
  const { call, workers, answer } = withSlowWorkers();
  const [older, newer] = [call("check", 1), call("check", 2)];
  older.abort();
  vi.advanceTimersByTime(900);
  for (const result of ["stale", "fresh"]) answer(result);
  vi.advanceTimersByTime(60_000);
  expect(workers.map(({ isEnded }) => isEnded)).toEqual([false]);
  expect([await older.result, await newer.result]).toEqual(["AbortError", "fresh"]);
});

it("a runaway that nothing follows is given up in the end", async () => {
  const { client, workers } = withSlowWorkers();
  const runaway = client.call("check", [1]);
  vi.advanceTimersByTime(60_000);
  await expect(runaway).rejects.toThrow("there was no answer within 60 seconds");
  expect(workers[0].isEnded).toBe(true);
});

it("progress reaches the caller until the call is aborted", () => {
  const { call, send } = withSlowWorkers();
  const heard = [];
  const { abort } = call("audit", 1, { onProgress: (progress) => heard.push(progress) });
  send({ progress: 0.5 });
  abort();
  send({ progress: 0.7 });
  expect(heard).toEqual([0.5]);
});
