import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import { type BatchResult, type PlayOptions, type Run, Scheduler, type Thread } from "../../workshop/simulation.ts";
import { packageFolder } from "../files/locate.ts";
import playBatchHere from "./worker.ts";

export const MOST_WORKERS = 256;
/** The main thread hands out batches between its own, so its own are the shorter. */
const BATCH_MILLISECONDS = { main: 10, other: 50 };
/** Threads take about half a second to load the rules, so they are started only for a run that has longer to go. */
const WORTH_THREADS = { after: 300, left: 1500 };
/** A thread has a second batch waiting, since the main thread hands out more only between its own. */
const BATCHES_IN_HAND = 2;

const MAIN_THREAD: Thread = {
  batchMilliseconds: BATCH_MILLISECONDS.main,
  async play(batch) {
    // Ctrl-C and the other threads are heard only between batches.
    await nextTurn();
    return playBatchHere(batch);
  },
};

/** The main thread, and others that are started when they are needed. Close it when all its runs are done. */
export class ThreadPool {
  private pool?: Promise<Tinypool>;

  /** With no `count`, as many as there are cores, for a run that is long enough. */
  constructor(private readonly count?: number) {}

  private get others(): number {
    return (this.count ?? availableParallelism()) - 1;
  }

  private async start(): Promise<Tinypool> {
    const { Tinypool } = await import("tinypool");
    return new Tinypool({
      filename: pathToFileURL(join(packageFolder(), "dist", "worker.js")).href,
      minThreads: this.others,
      maxThreads: this.others,
      concurrentTasksPerWorker: BATCHES_IN_HAND,
    });
  }

  private otherThreads(): Thread[] {
    const play: Thread["play"] = async (batch) =>
      (await (this.pool ??= this.start())).run(batch) as Promise<BatchResult>;
    return Array.from({ length: this.others * BATCHES_IN_HAND }, () => ({
      batchMilliseconds: BATCH_MILLISECONDS.other,
      play,
    }));
  }

  /** As a scheduler plays them. */
  play(runs: readonly Run[], { signal, onProgress }: PlayOptions = {}): Promise<void> {
    const [started, reserve] = [performance.now(), this.otherThreads()];
    const scheduler = new Scheduler([MAIN_THREAD, ...(this.count === undefined ? [] : reserve.splice(0))]);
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
    await (await this.pool)?.destroy();
  }
}
