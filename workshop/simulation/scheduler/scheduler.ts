import type { CurvePoint } from "../../bots/learned/training/training.ts";
import type { TrainingCache } from "../training/cache.ts";
import type { Thread } from "./thread.ts";

/** Work that threads do a piece at a time: the games of a job, or a training. */
export interface Task {
  /** Why it cannot go on: its rules went wrong, or a thread broke down. */
  readonly error?: Error;
  /** The playing time that it has had, in milliseconds. */
  readonly spent: number;
  /** How many of its pieces are out. */
  readonly busy: number;
  /** How much of `size` it is done with, for a progress bar. */
  readonly done: number;
  readonly size: number;
  readonly isOver: boolean;
  readonly hasWork: boolean;
  /** Has a thread do its next piece, and counts as busy from the call on. It never rejects. */
  playOn(thread: Thread, signal?: AbortSignal): Promise<void>;
}

export interface PlayOptions {
  /** No more batches are handed out once it is aborted. The runs keep what they have, and can be played on later. */
  signal?: AbortSignal;
  /** Called whenever a batch comes back, with the share of the work that is done. */
  onProgress?: (done: number) => void;
}

interface Request<Played> extends PlayOptions {
  runs: readonly Played[];
  resolve(): void;
}

/** Hands a batch to a thread only when that is free, so nothing queues up in front of newer work. */
export class Scheduler<Played extends Task = Task> {
  private readonly idle: Thread[];
  private readonly requests = new Set<Request<Played>>();

  /** `choose` says which of the runs that have work a free thread takes, if any. */
  constructor(
    threads: readonly Thread[],
    private readonly choose: (runs: Played[]) => Played | undefined = ([first]) => first,
  ) {
    this.idle = [...threads];
  }

  /** Ends when every run is over or the signal is aborted, and no batch is out. What went wrong is left in each run. */
  async play(runs: readonly Played[], options: PlayOptions = {}): Promise<void> {
    const wake = (): void => this.wake();
    options.signal?.addEventListener("abort", wake);
    await new Promise<void>((resolve) => {
      this.requests.add({ ...options, runs, resolve });
      wake();
    });
    options.signal?.removeEventListener("abort", wake);
  }

  addThreads(threads: readonly Thread[]): void {
    this.idle.push(...threads);
    this.wake();
  }

  /** Call this when `choose` may have changed its mind. */
  wake(): void {
    for (const request of this.requests) {
      if (!request.runs.every((run) => run.busy === 0 && (run.isOver || request.signal?.aborted))) continue;
      this.requests.delete(request);
      request.resolve();
    }
    while (this.idle.length > 0) {
      const wanted = [...this.requests].filter(({ signal }) => !signal?.aborted);
      const run = this.choose(wanted.flatMap(({ runs }) => runs.filter(({ hasWork }) => hasWork)));
      const request = run && wanted.find(({ runs }) => runs.includes(run));
      if (!request) return;
      void this.playOn(this.idle.shift()!, run, request);
    }
  }

  private async playOn(thread: Thread, run: Played, { runs, signal, onProgress }: Request<Played>): Promise<void> {
    await run.playOn(thread, signal);
    // The thread that has just played is the likeliest to have the rules loaded.
    this.idle.unshift(thread);
    const total = (part: "done" | "size"): number => runs.reduce((sum, each) => sum + each[part], 0);
    onProgress?.(total("done") / total("size"));
    this.wake();
  }
}

/** Where a piece of work that takes many runs plays them, and who follows it. */
export interface RunContext {
  scheduler: Pick<Scheduler, "play">;
  signal?: AbortSignal;
  /** Without one, learnt bots are trained each time that they are asked for. */
  cache?: TrainingCache;
  /** `done` goes from 0 to 1 within each step of the work, and `doing` says what that is. Trainings give their curves so far. */
  onProgress?: (done: number, doing: string, curves?: readonly (readonly CurvePoint[])[]) => void;
}

/** Plays until the runs are over or the signal is aborted. */
export async function playSome(
  { scheduler, signal, onProgress }: RunContext,
  runs: readonly Task[],
  doing: string,
): Promise<void> {
  onProgress?.(0, doing);
  await scheduler.play(runs, { signal, onProgress: (done) => onProgress?.(done, doing) });
}

/** Gives nothing if the signal cuts the work short. */
export async function unlessStopped<Result>(
  { signal }: RunContext,
  work: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (signal?.aborted && error === signal.reason) return undefined;
    throw error;
  }
}

/** For runs that are of no use unless whole. Throws the signal's reason once it is aborted. */
export async function playWhole(context: RunContext, runs: readonly Task[], doing: string): Promise<void> {
  await playSome(context, runs, doing);
  context.signal?.throwIfAborted();
}
