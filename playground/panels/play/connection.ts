import type { FrameOptions } from "../../../workshop/table/play/frame.ts";
import { freshSeed } from "../../workspace/fresh-seed.ts";
import type { Message, Problem, Reply, Request } from "./protocol.ts";

/** A worker that has not answered by then is ended. */
const PATIENCE_SECONDS = 20;
/** Newer rules wait this long for work on older ones, which is far more than sound rules need. */
const GRACE_SECONDS = 3;

/** Of these, only the newest that is waiting is sent. */
const SUPERSEDED = new Set<Request["is"]>(["edit", "seek", "watch", "redraw", "step"]);

interface Listener {
  options(): FrameOptions;
  answered(request: Request, reply: Reply): void;
  overdue(isOverdue: boolean): void;
  /** The worker is gone, with all that was waiting. With no problem, that is because newer rules are. */
  lost(problem?: Problem): void;
}

/** The line to the table's worker: one request at a time, and never a wait without end. */
export class Connection {
  private worker?: Worker;
  private current?: Request;
  private waiting: Request[] = [];
  private timers: ReturnType<typeof setTimeout>[] = [];
  private isOverdue = false;

  constructor(private readonly listener: Listener) {}

  get isIdle(): boolean {
    return this.current === undefined && this.waiting.length === 0;
  }

  send(request: Request): void {
    const isKept = ({ is }: Request): boolean => request.is !== "open" && !(is === request.is && SUPERSEDED.has(is));
    this.waiting = [...this.waiting.filter(isKept), request];
    this.pump();
  }

  private pump(): void {
    if (this.isOverdue && this.waiting.some(({ is }) => is === "edit" || is === "open")) return this.end();
    const request = this.current ? undefined : this.waiting.shift();
    if (!request) return;
    this.current = request;
    const overdue = (): void => {
      this.isOverdue = true;
      this.listener.overdue(true);
      this.pump();
    };
    const message = `the rules ran for ${PATIENCE_SECONDS} seconds without an answer, and were stopped`;
    this.timers = [
      setTimeout(overdue, GRACE_SECONDS * 1000),
      setTimeout(() => this.end({ message }), PATIENCE_SECONDS * 1000),
    ];
    const sent: Message = { request, options: this.listener.options(), spareSeed: freshSeed() };
    (this.worker ??= this.start()).postMessage(sent);
  }

  private start(): Worker {
    const worker = new Worker(new URL("./play.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const request = this.current;
      this.settle();
      if (request) this.listener.answered(request, data);
      this.pump();
    };
    worker.onerror = ({ message }) =>
      this.end({ message: `the table stopped: ${message || "it could not be loaded"}` });
    return worker;
  }

  private settle(): void {
    for (const timer of this.timers) clearTimeout(timer);
    [this.current, this.isOverdue] = [undefined, false];
    this.listener.overdue(false);
  }

  private end(problem?: Problem): void {
    this.settle();
    this.worker?.terminate();
    [this.worker, this.waiting] = [undefined, []];
    this.listener.lost(problem);
  }
}
