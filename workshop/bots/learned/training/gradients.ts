import { type Trail, WEIGHTS } from "../features/model.ts";
import { SETTINGS, WORK } from "./settings.ts";
import type { Training } from "./training.ts";

let shared: Gradients | undefined;

/** The nudges that a batch of games has given each weight. */
export class Gradients {
  private readonly sums = new Float32Array(WEIGHTS);
  private readonly touched = new Int32Array(WEIGHTS);
  private count = 0;
  private carried = 0.5;
  private work = 0;

  /** One serves every training, since it is empty between batches. */
  static emptied(): Gradients {
    shared ??= new Gradients();
    shared.sums.fill(0);
    shared.reset();
    return shared;
  }

  /** Nudges the weights on a stretch of a trail. Slight nudges are saved up, and given to one stretch in so many. */
  add({ cells }: Trail, from: number, to: number, amount: number): void {
    let nudge = amount;
    const size = Math.abs(amount) / SETTINGS.slightNudge;
    if (size < 1) {
      if ((this.carried += size) < 1) return;
      this.carried -= 1;
      nudge = amount < 0 ? -SETTINGS.slightNudge : SETTINGS.slightNudge;
    }
    const { sums, touched } = this;
    let { count } = this;
    for (let index = from; index < to; index++) {
      const cell = cells[index]!;
      const before = sums[cell]!;
      if (before === 0 && count < WEIGHTS) touched[count++] = cell;
      sums[cell] = before + nudge;
    }
    this.count = count;
    this.work += WORK.nudge * (to - from);
  }

  /** Moves the weights, by Adagrad. Gives the work that the batch's learning has taken. */
  apply({ weights, squares, leads, spent, budget }: Training): number {
    const { sums, touched, count } = this;
    const { criticRate, damping, optimism, fading } = SETTINGS;
    const rate = spent < SETTINGS.averagedFrom * budget ? SETTINGS.rate : SETTINGS.lateRate;
    for (let index = 0; index < count; index++) {
      const cell = touched[index]!;
      const gradient = sums[cell]!;
      sums[cell] = 0;
      const step = gradient / Math.sqrt(damping + (squares[cell]! += gradient * gradient));
      if (cell >= leads.length) {
        weights[cell]! += criticRate * step;
        continue;
      }
      const lead = optimism * rate * step - fading * leads[cell]!;
      leads[cell]! += lead;
      weights[cell]! += rate * step + lead;
    }
    if (count === WEIGHTS) sums.fill(0);
    const work = this.work + WORK.step * count;
    this.reset();
    return work;
  }

  private reset(): void {
    [this.count, this.carried, this.work] = [0, 0.5, 0];
  }
}
