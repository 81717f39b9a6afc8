import type { Reply, Request, Tasks } from "./serve.ts";

interface Limits {
  /**
   * An aborted call may run until it is this many seconds old, so that a worker is not lost, with all that it has
   * loaded, for a call that was about to end anyway. By default it is ended at once.
   */
  graceSeconds?: number;
  /** A call that has run for this long fails. By default none does. */
  timeoutSeconds?: number;
}

/** A call's own limits take the place of the client's. */
interface CallOptions<Progress> extends Limits {
  /** Aborting rejects the call at once, with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** It goes ahead of the calls that are waiting. */
  isUrgent?: boolean;
}

interface Call<Progress> extends Request, CallOptions<Progress> {
  resolve(result: never): void;
  reject(error: unknown): void;
}

/**
 * Calls the functions that a worker serves, one at a time. The worker is started when first needed. Rules cannot be
 * interrupted, so the only way to stop a running call is to end the worker; the next call then starts another.
 */
export class WorkerClient<Served extends Tasks, Progress = never> {
  private worker?: Worker;
  private running?: { call: Call<Progress>; since: number };
  private waiting: Call<Progress>[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly spawn: () => Worker,
    private readonly limits: Limits = {},
  ) {}

  call<Task extends keyof Served & string>(
    task: Task,
    args: Parameters<Served[Task]>,
    options: CallOptions<Progress> = {},
  ): Promise<Awaited<ReturnType<Served[Task]>>> {
    const { signal, isUrgent } = options;
    let abort = (): void => {};
    return new Promise<Awaited<ReturnType<Served[Task]>>>((resolve, reject) => {
      signal?.throwIfAborted();
      const call = { ...this.limits, ...options, task, args, resolve, reject };
      abort = () => {
        call.reject(signal?.reason);
        this.advance();
      };
      signal?.addEventListener("abort", abort);
      this.waiting = isUrgent ? [call, ...this.waiting] : [...this.waiting, call];
      this.advance();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  /** Starts the next call if the worker is free, and sets the time at which the running one is given up. */
  private advance(): void {
    clearTimeout(this.timer);
    this.waiting = this.waiting.filter(({ signal }) => !signal?.aborted);
    const next = this.running ? undefined : this.waiting.shift();
    if (next) {
      this.running = { call: next, since: performance.now() };
      (this.worker ??= this.started()).postMessage({ task: next.task, args: next.args } satisfies Request);
    }
    if (!this.running) return;
    const { signal, graceSeconds = 0, timeoutSeconds } = this.running.call;
    const seconds = signal?.aborted ? graceSeconds : timeoutSeconds;
    if (seconds === undefined) return;
    const giveUp = (): void => this.endWorker(`there was no answer within ${seconds} seconds`);
    const left = this.running.since + seconds * 1000 - performance.now();
    if (left > 0) this.timer = setTimeout(giveUp, left);
    else giveUp();
  }

  private started(): Worker {
    const worker = this.spawn();
    worker.onmessage = ({ data }: MessageEvent<Reply | { progress: Progress }>) => {
      const call = this.running?.call;
      if (worker !== this.worker) return;
      if (!("progress" in data)) this.finish(data);
      else if (!call?.signal?.aborted) call?.onProgress?.(data.progress);
    };
    worker.onerror = ({ message }) => {
      if (worker === this.worker && this.running) this.endWorker(message || "its code could not be fetched or run");
    };
    return worker;
  }

  private endWorker(failure: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish({ failure });
  }

  private finish(reply: Reply): void {
    const call = this.running?.call;
    this.running = undefined;
    if ("failure" in reply) call?.reject(new Error(reply.failure));
    else call?.resolve(reply.result as never);
    this.advance();
  }
}
