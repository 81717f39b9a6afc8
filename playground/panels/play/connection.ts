import type { FrameOptions } from "../../../workshop/table.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { freshSeed } from "../../workspace/fresh-seed.ts";
import type { tasks } from "./play.worker.ts";
import type { Problem, Reply, Request } from "./protocol.ts";

/** Newer rules wait this long for work on older ones, which is far more than sound rules need. */
const GRACE_SECONDS = 3;

/** Of these, only the newest that is waiting is sent. */
const SUPERSEDED = new Set<Request["is"]>(["edit", "learn", "seek", "watch", "redraw", "step"]);

interface Listener {
  options(): FrameOptions;
  answered(request: Request, reply: Reply): void;
  overdue(isOverdue: boolean): void;
  /** The worker is gone, with all that was waiting. With no problem, that is because newer rules are. */
  lost(problem?: Problem): void;
}

/** Decides which requests reach the table's worker. That worker holds the game, so it is ended only as a last resort. */
export class Connection {
  private readonly worker = new WorkerClient<typeof tasks>(
    () => new Worker(new URL("./play.worker.ts", import.meta.url), { type: "module" }),
    { timeoutSeconds: 20 },
  );
  private running?: AbortController;
  private waiting: Request[] = [];
  private isOverdue = false;

  constructor(private readonly listener: Listener) {}

  get isIdle(): boolean {
    return this.running === undefined && this.waiting.length === 0;
  }

  send(request: Request): void {
    const isKept = ({ is }: Request): boolean => request.is !== "open" && !(is === request.is && SUPERSEDED.has(is));
    this.waiting = [...this.waiting.filter(isKept), request];
    this.advance();
  }

  private advance(): void {
    if (this.isOverdue && this.waiting.some(({ is }) => is === "edit" || is === "open")) this.running?.abort();
    const request = this.running ? undefined : this.waiting.shift();
    if (request) void this.run(request);
  }

  private async run(request: Request): Promise<void> {
    const { signal } = (this.running = new AbortController());
    const timer = setTimeout(() => {
      this.listener.overdue((this.isOverdue = true));
      this.advance();
    }, GRACE_SECONDS * 1000);
    const message = { request, options: this.listener.options(), spareSeed: freshSeed() };
    const reply = await this.worker.call("answer", [message], { signal }).catch((error: Error) => error);
    clearTimeout(timer);
    this.running = undefined;
    this.listener.overdue((this.isOverdue = false));
    if (reply instanceof Error) {
      this.waiting = [];
      this.listener.lost(signal.aborted ? undefined : { message: reply.message });
    } else this.listener.answered(request, reply);
    this.advance();
  }
}
