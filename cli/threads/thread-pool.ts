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
  type PlayOptions,
  type Run,
  Scheduler,
  type Thread,
} from "../../workshop/simulation.ts";
import { packageFolder } from "../files/locate.ts";
import playBatchHere from "./worker.ts";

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

async function startThread(): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(join(packageFolder(), "dist", "worker.js")).href;
  return new Tinypool({ filename, minThreads: 1, maxThreads: 1, concurrentTasksPerWorker: BATCHES_IN_HAND });
}

/** The main thread, and others that are started when they are needed. Close it when all its runs are done. */
export class ThreadPool {
  /** Number 0 stands in for the main thread. */
  private readonly threads = new Map<number, Promise<Tinypool>>();
  private hasSlowGames = false;

  /** With no `count`, as many as there are cores, for a run that is long enough. */
  constructor(private readonly count?: number) {}

  /** Does not wait for a batch once the signal is aborted. Closing the pool then ends its thread. */
  private async playOn(number: number, batch: Batch, signal?: AbortSignal): Promise<BatchResult> {
    if (!this.threads.has(number)) this.threads.set(number, startThread());
    const thread = await this.threads.get(number)!;
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abandon = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abandon);
      void (thread.run(batch) as Promise<BatchResult>)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abandon));
    });
  }

  /** Ctrl-C and the other threads are heard only between batches, so what may take long goes to a thread in its place. */
  private async playHere(batch: Batch, signal?: AbortSignal): Promise<BatchResult> {
    await nextTurn();
    if (this.hasSlowGames || mayBlock(batch)) return this.playOn(0, batch, signal);
    signal?.throwIfAborted();
    const isCut = batch.job.onFailure !== "count a few";
    const result = playBatchHere(isCut ? { ...batch, allowance: batch.allowance ?? DEAF_MILLISECONDS } : batch);
    // The first game also pays for generating the code.
    if (batch.from > 0 && "collected" in result)
      this.hasSlowGames = result.milliseconds > DEAF_MILLISECONDS * result.collected.games;
    return result;
  }

  /** As a scheduler plays them. */
  play(runs: readonly Run[], { signal, onProgress }: PlayOptions = {}): Promise<void> {
    const started = performance.now();
    // Every thread may be waiting on it, and Node warns of a leak past ten listeners.
    if (signal) setMaxListeners(MOST_WORKERS * BATCHES_IN_HAND + 1, signal);
    const isSlow = runs.some(({ job }) => job.bots.some(isSearch));
    const main: Thread = { batchMilliseconds: BATCH_MILLISECONDS.main, play: (batch) => this.playHere(batch, signal) };
    const others = range(1, this.count ?? availableParallelism()).map(
      (number): Thread => ({
        batchMilliseconds: BATCH_MILLISECONDS.other,
        play: (batch) => this.playOn(number, batch, signal),
      }),
    );
    const reserve = range(isSlow ? 1 : BATCHES_IN_HAND).flatMap(() => others);
    const scheduler = new Scheduler([main, ...(this.count === undefined && !isSlow ? [] : reserve.splice(0))]);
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
