import { addSpread, noEndings } from "../../workshop/simulation/collectors/distributions.ts";
import type { Sample } from "../../workshop/simulation/figures/charts.ts";
import type { Deal, GameTasks, TimedBatch } from "./game-tasks.ts";
import type { Job } from "./pool.ts";

/** How long a batch is meant to take, and so how long a new edit may have to wait for a worker. */
const BATCH_MILLISECONDS = 40;
const FIRST_BATCH = 200;
/** A new worker has to load the rules again, so it is worth ending one early only in the middle of a slow game. */
const GRACE = { quick: 2000, slow: 100 };

/** Milliseconds for a game, as last measured with each set of bots. It is the best guess for rules that are new. */
const paces = new Map<string, number>();

/** The games of one deal, played batch by batch by whichever workers are free. */
export class StreamedRun {
  /** There once the first batch is in. It then grows in place. */
  sample?: Sample;
  /** Why it cannot go on. */
  stopped?: string;
  notice?: string;
  /** The playing time that it has had, in milliseconds. */
  spent = 0;
  private handedOut = 0;
  private busy = 0;
  /** Games that were handed out and not played. */
  private readonly gaps: { from: number; to: number }[] = [];

  constructor(
    readonly deal: Deal,
    readonly games: number,
  ) {}

  get played(): number {
    return this.sample?.spread.games ?? 0;
  }

  get isOver(): boolean {
    return this.played === this.games || this.stopped !== undefined;
  }

  get hasWork(): boolean {
    return !this.isOver && (this.gaps.length > 0 || this.handedOut < this.games);
  }

  /** Its playing time, with that of the batches under way. */
  get effort(): number {
    return this.spent + this.busy * BATCH_MILLISECONDS;
  }

  /** The next batch of a run that has work. `onChange` is called when it is over, however it went. */
  job(isWanted: () => boolean, onChange: () => void): Job<GameTasks> {
    const bots = [...new Set(this.deal.bots)].join();
    const pace = paces.get(bots);
    const { from, to } = this.take(pace === undefined ? FIRST_BATCH : Math.ceil(BATCH_MILLISECONDS / pace));
    const settle = (played: number): void => {
      this.busy--;
      if (from + played < to) this.gaps.push({ from: from + played, to });
      onChange();
    };
    this.busy++;
    return {
      task: "batch",
      input: { deal: this.deal, from, to, allowance: 1.5 * BATCH_MILLISECONDS },
      done: (batch) => {
        paces.set(bots, Math.max(batch.milliseconds, 0.1) / batch.spread.games);
        this.add(batch, from);
        settle(batch.spread.games);
      },
      failed: (reason) => {
        this.stopped = reason;
        settle(0);
      },
      lapse: { isWanted, grace: GRACE[(pace ?? 0) > GRACE.slow ? "slow" : "quick"], dropped: () => settle(0) },
    };
  }

  private take(size: number): { from: number; to: number } {
    const gap = this.gaps.sort((a, b) => b.from - a.from).pop();
    const from = gap?.from ?? this.handedOut;
    const to = Math.min(from + size, gap?.to ?? this.games);
    if (!gap) this.handedOut = to;
    else if (to < gap.to) this.gaps.push({ from: to, to: gap.to });
    return { from, to };
  }

  private add({ legend, spread, endings, milliseconds, notice }: TimedBatch, from: number): void {
    if (this.sample) addSpread(this.sample.spread, spread);
    else this.sample = { legend, spread, endings: noEndings(this.games) };
    for (const part of ["outcomes", "winners"] as const) this.sample.endings[part].set(endings[part], from);
    this.spent += milliseconds;
    this.notice = notice;
  }
}
