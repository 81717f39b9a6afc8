import type { Reply, Request, Tasks } from "./serve.ts";

interface Errand extends Request {
  /** A newer errand with the same topic makes this one pointless. */
  topic: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Patience {
  /** Milliseconds before an errand is ended for a newer one on its topic. */
  outdated: number;
  /** Milliseconds before any errand is given up. */
  utmost: number;
}

/**
 * Runs errands in a worker, one at a time. Only the newest on each topic waits its turn, so quick typing never builds
 * a queue, and a worker that runs away is ended and made again.
 */
export class WorkerClient<Served extends Tasks> {
  private worker?: Worker;
  private running?: { errand: Errand; since: number };
  private waiting: Errand[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly makeWorker: () => Worker,
    private readonly patience: Patience,
    /** The task that goes ahead of all others. */
    private readonly urgent?: keyof Served,
  ) {}

  /** Gives nothing if a newer errand took its place, and fails if the worker did. */
  ask<Task extends keyof Served & string>(
    task: Task,
    args: Parameters<Served[Task]>,
    topic: string = task,
  ): Promise<ReturnType<Served[Task]> | undefined> {
    return new Promise((resolve, reject) => {
      for (const older of this.waiting) if (older.topic === topic) older.resolve(undefined);
      const others = this.waiting.filter((older) => older.topic !== topic);
      const errand = { task, args, topic, resolve, reject };
      this.waiting = task === this.urgent ? [errand, ...others] : [...others, errand];
      this.goOn();
    });
  }

  private goOn(): void {
    clearTimeout(this.timer);
    const errand = this.running ? undefined : this.waiting.shift();
    if (errand) {
      this.running = { errand, since: performance.now() };
      (this.worker ??= this.started()).postMessage({ task: errand.task, args: errand.args } satisfies Request);
    }
    if (!this.running) return;
    const { errand: current, since } = this.running;
    const isOutdated = this.waiting.some(({ topic }) => topic === current.topic);
    const left = since + this.patience[isOutdated ? "outdated" : "utmost"] - performance.now();
    this.timer = setTimeout(
      () => this.abandon(isOutdated ? { result: undefined } : { failure: "it took too long" }),
      left,
    );
  }

  private started(): Worker {
    const worker = this.makeWorker();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.worker && this.finish(data);
    worker.onerror = () => worker === this.worker && this.abandon({ failure: "its code could not be fetched or run" });
    return worker;
  }

  private abandon(reply: Reply): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish(reply);
  }

  private finish(reply: Reply): void {
    const errand = this.running?.errand;
    this.running = undefined;
    if ("failure" in reply) errand?.reject(new Error(reply.failure));
    else errand?.resolve(reply.result);
    this.goOn();
  }
}
