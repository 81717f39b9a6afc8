import { type Diagnostic, RulesError } from "../../../dsl/source.ts";
import { type Collected, mergeCollected } from "../runner/collected.ts";
import { speedOf } from "../runner/defaults.ts";
import type { Job, Plan } from "../runner/job.ts";
import type { Thread } from "./thread.ts";

/** The games from one index up to another. */
interface Range {
  from: number;
  to: number;
}

export interface Batch<Planned extends Plan = Job> extends Range {
  job: Planned;
  /** The milliseconds after which a thread stops early, and leaves the rest. */
  allowance?: number;
}

/** `milliseconds` is the playing time, without loading the rules. There are diagnostics if those did not load. */
export type BatchResult<Found = Collected> = { collected: Found; milliseconds: number } | { diagnostics: Diagnostic[] };

/** A batch may take this many times as long as was meant. */
const OVERRUN = 1.5;
/** A guess, until a batch has been timed. Bots that search start with a single game. */
const QUICK_GAME_MILLISECONDS = 0.2;
/** A browser's clock shows nothing shorter. */
const SHORTEST_MILLISECONDS = 0.1;

/**
 * The games of one job: cuts them into batches, and puts the results together. Those may come in any order and in
 * part, yet are merged only with their neighbours. So what is collected never depends on the threads, and takes
 * memory only for each gap.
 */
export class Run<Planned extends Plan = Job> {
  /** Why it cannot go on: its rules did not load, or a thread broke down. */
  error?: Error;
  /** The playing time that it has had, in milliseconds. */
  spent = 0;
  /** How many of its batches are being played. */
  busy = 0;
  /** Both in order. */
  private readonly waiting: Range[] = [{ from: 0, to: Infinity }];
  private parts: (Range & { collected: Collected<Planned["collect"]> })[] = [];
  /** Just past the earliest game that is known to have stopped it. */
  private stoppedAt = Infinity;
  private millisecondsPerGame: number;

  /** `games` may be raised once it is over, to play on. With no `batchSize`, batches are sized by time. */
  constructor(
    readonly job: Planned,
    public games: number,
    private readonly batchSize?: number,
  ) {
    this.millisecondsPerGame = speedOf(job.bots) === "in place" ? QUICK_GAME_MILLISECONDS : Infinity;
  }

  private get end(): number {
    return Math.min(this.games, this.stoppedAt);
  }

  /** Of the games from the first, with no gap. There once the first batch is in, it then grows in place. */
  get collected(): Collected<Planned["collect"]> | undefined {
    return this.parts[0]?.from === 0 ? this.parts[0].collected : undefined;
  }

  get played(): number {
    return this.collected?.games ?? 0;
  }

  /** The games that it is done with, gaps or not, for a progress bar. */
  get done(): number {
    return this.isOver ? this.games : this.parts.reduce((sum, { from, to }) => sum + to - from, 0);
  }

  get isOver(): boolean {
    return this.error !== undefined || (this.collected ? this.parts[0]!.to : 0) >= this.end;
  }

  get hasWork(): boolean {
    return !this.error && this.waiting[0]!.from < this.end;
  }

  get size(): number {
    return this.games;
  }

  /** Only a job can go to a thread. */
  async playOn(this: Run, thread: Thread, signal?: AbortSignal): Promise<void> {
    const batch = this.take(thread.batchMilliseconds);
    try {
      this.add(batch, await thread.play(batch, signal));
    } catch (error) {
      this.giveBack(batch);
      if (error !== signal?.reason) this.error = error as Error;
    }
  }

  /** The next batch of a run that has work, meant to take so long. It must come back through `add` or `giveBack`. */
  take(milliseconds = 0): Batch<Planned> {
    const { job, batchSize, waiting } = this;
    const next = waiting[0]!;
    const { from } = next;
    const size = batchSize ?? Math.max(1, Math.ceil(milliseconds / this.millisecondsPerGame));
    next.from = Math.min(from + size, next.to, this.end);
    if (next.from === next.to) waiting.shift();
    this.busy++;
    return { job, from, to: next.from, allowance: batchSize ? undefined : OVERRUN * milliseconds };
  }

  /** Games that were handed out and not played. */
  giveBack({ from, to }: Range): void {
    this.busy--;
    if (from < to) this.waiting.push({ from, to });
    this.waiting.sort((a, b) => a.from - b.from);
  }

  add(batch: Range, result: BatchResult<Collected<Planned["collect"]>>): void {
    if ("diagnostics" in result) {
      this.error = new RulesError(result.diagnostics);
      return this.giveBack(batch);
    }
    const { collected, milliseconds } = result;
    const { collect, onFailure = "stop" } = this.job;
    const to = onFailure === "count a few" ? batch.to : batch.from + collected.games;
    this.giveBack({ from: to, to: batch.to });
    this.spent += milliseconds;
    this.millisecondsPerGame = Math.max(milliseconds, SHORTEST_MILLISECONDS) / collected.games;
    if (onFailure === "stop" && collected.failures.length > 0) this.stoppedAt = Math.min(this.stoppedAt, to);
    const parts = [...this.parts, { from: batch.from, to, collected }].filter(({ from }) => from < this.end);
    this.parts = [];
    for (const part of parts.sort((a, b) => a.from - b.from)) {
      const last = this.parts.at(-1);
      if (last?.to === part.from) {
        mergeCollected(collect, last.collected, part.collected);
        last.to = part.to;
      } else this.parts.push(part);
    }
  }
}
