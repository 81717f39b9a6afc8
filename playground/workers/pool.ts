import type { Reply, Request, Tasks } from "./serve.ts";

/** One piece of work. Exactly one of `done`, `failed` and `dropped` is called for it. */
export type Job<Able extends Tasks> = {
  [Task in keyof Able & string]: {
    task: Task;
    input: Parameters<Able[Task]>[0];
    done(output: ReturnType<Able[Task]>): void;
    failed(reason: string): void;
    /** For work that can go out of date. Once it has, it gets `grace` milliseconds more before its worker is replaced. */
    lapse?: { isWanted(): boolean; grace: number; dropped(): void };
  };
}[keyof Able & string];

/** Is asked for a job whenever a worker is free, so nothing queues up behind an edit. */
type JobSource<Able extends Tasks> = () => Job<Able> | undefined;

/** How long a worker may take over one job before it counts as stuck. */
export const PATIENCE_SECONDS = 60;

interface Slot<Able extends Tasks> {
  worker?: Worker;
  job?: Job<Able>;
  stuck?: ReturnType<typeof setTimeout>;
  lapsing?: ReturnType<typeof setTimeout>;
}

/** Workers that are started when first needed and then kept warm. One that is stuck or has crashed is replaced. */
export class WorkerPool<Able extends Tasks> {
  private readonly slots: Slot<Able>[];
  private readonly asked: Job<Able>[] = [];
  private readonly sources = new Set<JobSource<Able>>();
  private isResting = false;

  constructor(
    private readonly spawn: () => Worker,
    readonly size: number,
  ) {
    this.slots = Array.from({ length: size }, () => ({}));
  }

  /** Takes jobs from a source until the function that this gives is called. The source added last is asked first. */
  draw(source: JobSource<Able>): () => void {
    this.sources.add(source);
    this.wake();
    return () => this.sources.delete(source);
  }

  /** Runs one task ahead of every source. */
  ask<Task extends keyof Able & string>(task: Task, input: Parameters<Able[Task]>[0]): Promise<ReturnType<Able[Task]>> {
    return new Promise((done, reject) => {
      this.asked.push({ task, input, done, failed: (reason: string) => reject(new Error(reason)) });
      this.wake();
    });
  }

  /** A resting pool finishes what it has, and takes nothing from its sources. */
  rest(isResting: boolean): void {
    this.isResting = isResting;
    this.wake();
  }

  /** Call this when a source has new work, or no longer wants what it gave. */
  wake(): void {
    for (const slot of this.slots) {
      const lapse = slot.job?.lapse;
      if (!slot.job) this.start(slot, this.next());
      else if (lapse && !lapse.isWanted()) slot.lapsing ??= setTimeout(() => this.dropIfUnwanted(slot), lapse.grace);
    }
  }

  private next(): Job<Able> | undefined {
    let job = this.asked.shift();
    if (!this.isResting) for (const source of [...this.sources].reverse()) job ??= source();
    return job;
  }

  private start(slot: Slot<Able>, job: Job<Able> | undefined): void {
    if (!job) return;
    slot.job = job;
    slot.worker ??= this.hired(slot);
    slot.stuck = setTimeout(
      () => this.replace(slot, () => job.failed(`there was no answer within ${PATIENCE_SECONDS} seconds`)),
      PATIENCE_SECONDS * 1000,
    );
    slot.worker.postMessage({ task: job.task, args: [job.input] } satisfies Request);
  }

  private hired(slot: Slot<Able>): Worker {
    const worker = this.spawn();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const { job } = slot;
      if (slot.worker === worker)
        this.finish(slot, () => ("failure" in data ? job?.failed(data.failure) : job?.done(data.result as never)));
    };
    worker.onerror = ({ message }) => {
      const { job } = slot;
      if (slot.worker === worker) this.replace(slot, () => job?.failed(message || "a worker could not be started"));
    };
    return worker;
  }

  private dropIfUnwanted(slot: Slot<Able>): void {
    const lapse = slot.job?.lapse;
    slot.lapsing = undefined;
    if (lapse && !lapse.isWanted()) this.replace(slot, () => lapse.dropped());
  }

  private replace(slot: Slot<Able>, tell: () => void): void {
    slot.worker?.terminate();
    slot.worker = undefined;
    this.finish(slot, tell);
  }

  private finish(slot: Slot<Able>, tell: () => void): void {
    clearTimeout(slot.stuck);
    clearTimeout(slot.lapsing);
    slot.job = slot.stuck = slot.lapsing = undefined;
    tell();
    this.wake();
  }
}
