import type { Run } from "./run.ts";
import type { Thread } from "./thread.ts";

export interface PlayOptions {
  /** No more batches are handed out once it is aborted. The runs keep what they have, and can be played on later. */
  signal?: AbortSignal;
  /** Called whenever a batch comes back, with the share of the games that is done. */
  onProgress?: (done: number) => void;
}

interface Request extends PlayOptions {
  runs: readonly Run[];
  resolve(): void;
}

/** Hands a batch to a thread only when that is free, so nothing queues up in front of newer work. */
export class Scheduler {
  private readonly idle: Thread[];
  private readonly requests = new Set<Request>();

  /** `choose` says which of the runs that have work a free thread takes, if any. */
  constructor(
    threads: readonly Thread[],
    private readonly choose: (runs: Run[]) => Run | undefined = ([first]) => first,
  ) {
    this.idle = [...threads];
  }

  /** Ends when every run is over or the signal is aborted, and no batch is out. What went wrong is left in each run. */
  async play(runs: readonly Run[], options: PlayOptions = {}): Promise<void> {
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

  private async playOn(thread: Thread, run: Run, { runs, signal, onProgress }: Request): Promise<void> {
    const batch = run.take(thread.batchMilliseconds);
    try {
      run.add(batch, await thread.play(batch, signal));
    } catch (error) {
      run.giveBack(batch);
      if (error !== signal?.reason) run.error = error as Error;
    }
    // The thread that has just played is the likeliest to have the rules loaded.
    this.idle.unshift(thread);
    const total = (part: "done" | "games"): number => runs.reduce((sum, each) => sum + each[part], 0);
    onProgress?.(total("done") / total("games"));
    this.wake();
  }
}

/** Where a piece of work that takes many runs plays them, and who follows it. */
export interface RunContext {
  scheduler: Pick<Scheduler, "play">;
  signal?: AbortSignal;
  /** `done` goes from 0 to 1 within each step of the work, and `doing` says what that is. */
  onProgress?: (done: number, doing: string) => void;
}

/** Plays until the runs are over or the signal is aborted. */
export async function playSome(
  { scheduler, signal, onProgress }: RunContext,
  runs: readonly Run[],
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
export async function playWhole(context: RunContext, runs: readonly Run[], doing: string): Promise<void> {
  await playSome(context, runs, doing);
  context.signal?.throwIfAborted();
}
