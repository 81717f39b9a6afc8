import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { range } from "d3-array";
import type { Tinypool } from "tinypool";
import {
  type Batch,
  type BatchResult,
  isSearch,
  nextTask,
  type PlayOptions,
  playBatch,
  Run,
  Scheduler,
  sendBatch,
  type Task,
  type Thread,
  TrainingRun,
  type TrainingStep,
  type TrainingStepResult,
} from "../../workshop/simulation.ts";
import { packageFolder } from "../files/locate.ts";
import * as tasks from "./worker.ts";

type Tasks = typeof tasks;

export const MOST_WORKERS = 256;
/** The main thread hands out batches between its own, so its own are the shorter. */
const BATCH_MILLISECONDS = { main: 10, other: 50 };
/** Threads take about half a second to load the rules, so they are started only for a run that has longer to go. */
const WORTH_THREADS = { after: 300, left: 1500 };
/** A thread has a second batch waiting, since the main thread hands out more only between its own. */
const BATCHES_IN_HAND = 2;
/** The longest that the main thread plays on without a look for Ctrl-C. */
const DEAF_MILLISECONDS = 250;
const MOST_GAMES_UNCUT = 10;

/** Whether a batch may take long and cannot be cut short: one game of search bots can take minutes. */
function mayBlock({ job, from, to }: Batch): boolean {
  return job.bots.some(isSearch) || (job.onFailure === "count a few" && to - from > MOST_GAMES_UNCUT);
}

/** Work in pieces so long that every thread is worth starting at once. */
function isSlow(task: Task): boolean {
  return task instanceof TrainingRun || (task instanceof Run && (task as Run).job.bots.some(isSearch));
}

async function startThread(): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(join(packageFolder(), "dist", "worker.js")).href;
  // Without the name of a task that exists, Tinypool looks for one with generated code, which may be forbidden.
  const name: keyof Tasks = "play";
  return new Tinypool({ filename, name, minThreads: 1, maxThreads: 1, concurrentTasksPerWorker: BATCHES_IN_HAND });
}

/** The main thread, and others that are started when they are needed. Close it when all its runs are done. */
export class ThreadPool {
  /** Number 0 stands in for the main thread. */
  private readonly threads = new Map<number, Promise<Tinypool>>();
  private hasSlowGames = false;

  /** With no `count`, as many as there are cores, for a run that is long enough. `isInBackground` leaves the main thread free. */
  constructor(
    private readonly count?: number,
    private readonly isInBackground = false,
  ) {}

  /** Does not wait for an answer once the signal is aborted. Closing the pool then ends its thread. */
  private async call<Name extends keyof Tasks>(
    number: number,
    name: Name,
    piece: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<ReturnType<Tasks[Name]>> {
    if (!this.threads.has(number)) this.threads.set(number, startThread());
    const thread = await this.threads.get(number)!;
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abandon = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abandon);
      void (thread.run(piece, { name }) as Promise<ReturnType<Tasks[Name]>>)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abandon));
    });
  }

  private playOn(number: number, batch: Batch, signal?: AbortSignal): Promise<BatchResult> {
    return sendBatch(batch, (sent) => this.call(number, "play", sent, signal));
  }

  /** A slice of a training cannot be cut short, so it goes to a thread in place of the main one. */
  private async trainHere(step: TrainingStep, signal?: AbortSignal): Promise<TrainingStepResult> {
    if (this.isInBackground || step.is !== "identify") return this.call(0, "train", step, signal);
    await nextTurn();
    return tasks.train(step);
  }

  /** Ctrl-C and the other threads are heard only between batches, so what may take long goes to a thread in its place. */
  private async playHere(batch: Batch, signal?: AbortSignal): Promise<BatchResult> {
    await nextTurn();
    if (this.isInBackground || this.hasSlowGames || mayBlock(batch)) return this.playOn(0, batch, signal);
    signal?.throwIfAborted();
    const isCut = batch.job.onFailure !== "count a few";
    const result = playBatch(isCut ? { ...batch, allowance: batch.allowance ?? DEAF_MILLISECONDS } : batch, () =>
      performance.now(),
    );
    // The first game also pays for generating the code.
    if (batch.from > 0 && "collected" in result)
      this.hasSlowGames = result.milliseconds > DEAF_MILLISECONDS * result.collected.games;
    return result;
  }

  /** As a scheduler plays them. */
  play(runs: readonly Task[], { signal, onProgress }: PlayOptions = {}): Promise<void> {
    const started = performance.now();
    // Every thread may be waiting on it, and Node warns of a leak past ten listeners.
    if (signal) setMaxListeners(MOST_WORKERS * BATCHES_IN_HAND + 1, signal);
    const isAnySlow = runs.some(isSlow);
    const main: Thread = {
      batchMilliseconds: BATCH_MILLISECONDS.main,
      play: (batch) => this.playHere(batch, signal),
      train: (step) => this.trainHere(step, signal),
    };
    const others = range(1, this.count ?? availableParallelism()).map(
      (number): Thread => ({
        batchMilliseconds: BATCH_MILLISECONDS.other,
        play: (batch) => this.playOn(number, batch, signal),
        train: (step) => this.call(number, "train", step, signal),
      }),
    );
    const reserve = range(isAnySlow ? 1 : BATCHES_IN_HAND).flatMap(() => others);
    const scheduler = new Scheduler(
      [main, ...(this.count === undefined && !isAnySlow ? [] : reserve.splice(0))],
      nextTask,
    );
    return scheduler.play(runs, {
      signal,
      onProgress(done) {
        const elapsed = performance.now() - started;
        const isLong = elapsed > WORTH_THREADS.after && (elapsed * (1 - done)) / done > WORTH_THREADS.left;
        if (isLong) scheduler.addThreads(reserve.splice(0));
        onProgress?.(done);
      },
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.threads.values()].map(async (thread) => (await thread).destroy()));
  }
}
