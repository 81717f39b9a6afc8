import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import { packageFolder } from "../files/locate.ts";
import { type Batch, type Batched, type Job, playBatch, type Task, type TaskResult } from "./jobs.ts";

export const MOST_WORKERS = 256;
/** The main thread hands out batches between its own, so its own are the shorter. */
const BATCH_MILLISECONDS = { main: 10, other: 50 };
const FASTEST_GROWTH = 4;
/** Threads take about half a second to load the rules, so they are started only for a run that has longer to go. */
const WORTH_THREADS = { after: 300, left: 1500 };
/** A thread has a second batch waiting, since the main thread hands out more only between its own. */
const BATCHES_IN_HAND = 2;

export interface Watching {
  onProgress?: (played: number) => void;
  /** Ends the run early. The games that were played are then those from the first, with no gap. */
  signal?: AbortSignal;
}

/** The main thread, and others that are started when they are needed. Close it when all its runs are done. */
export class Workers {
  private pool?: Promise<Tinypool>;
  private jobs = 0;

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

  /** Adds the games to `run`, which must be the job's. If the rules go wrong, throws the error of the earliest such game. */
  async play(run: Batched, job: Job, games: number, { onProgress, signal }: Watching = {}): Promise<void> {
    const [id, started] = [this.jobs++, performance.now()];
    const failed: Batch[] = [];
    const lanes: Promise<void>[] = [];
    let next = run.played;
    const lane = async (milliseconds: number, play: (batch: Batch) => Promise<TaskResult>): Promise<void> => {
      for (let size = 1; next < games && failed.length === 0 && !signal?.aborted; ) {
        const batch = { from: next, to: (next = Math.min(games, next + size)) };
        const result = await play(batch);
        if (!result) return void failed.push(batch);
        run.add(result.totals);
        onProgress?.(run.played);
        size = Math.ceil(size * Math.min(FASTEST_GROWTH, milliseconds / result.milliseconds));
      }
    };
    const callOthers = (): void => {
      const pool = (this.pool ??= this.start());
      const send = async (task: Task): Promise<TaskResult> => {
        const result = (await (await pool).run(task)) as TaskResult | "unknown";
        return result === "unknown" ? send({ ...task, job }) : result;
      };
      const play = (batch: Batch): Promise<TaskResult> => send({ id, ...batch });
      for (let count = 0; count < this.others * BATCHES_IN_HAND; count++)
        lanes.push(lane(BATCH_MILLISECONDS.other, play));
    };
    await lane(BATCH_MILLISECONDS.main, async (batch) => {
      const elapsed = performance.now() - started;
      const isLong = elapsed > WORTH_THREADS.after && (elapsed * (games - next)) / next > WORTH_THREADS.left;
      if (lanes.length === 0 && this.others > 0 && (this.count !== undefined || isLong)) callOthers();
      await nextTurn();
      return playBatch(run, batch);
    });
    await Promise.all(lanes);
    // Playing the earliest failed batch here throws its error, record and all.
    for (const { from, to } of failed.sort((a, b) => a.from - b.from)) run.add(run.play(from, to));
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }
}
