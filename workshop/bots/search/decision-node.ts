import { leaning, type Odds } from "./guide.ts";
import type { Rng } from "./rng.ts";

const EXPLORATION = 0.6;

/** The range of one seat's rewards, which the search takes as 0 to 1. An aim's range is that of the games imagined so far. */
export class Scale {
  low = 0;
  span = 1;
  private high = 1;
  private isEmpty: boolean;

  constructor(isUnbounded: boolean) {
    this.isEmpty = isUnbounded;
  }

  widen(reward: number): void {
    if (this.isEmpty || reward < this.low) this.low = reward;
    if (this.isEmpty || reward > this.high) this.high = reward;
    this.span = this.high - this.low || 1;
    this.isEmpty = false;
  }
}

/** What is kept of each option. Rewards are summed as they come, since their scale may yet widen; `scaled` is on it already. */
const TALLY = { tries: 0, ended: 1, rewards: 2, scaled: 3, size: 4 } as const;

/** A decision, as far as its chooser can tell it from others, with how each option has done. */
export class DecisionNode {
  visits = 0;
  private readonly tallies: number[] = [];

  constructor(
    readonly seat: number,
    readonly options: number,
  ) {}

  tries(option: number): number {
    return this.visits === 0 ? 0 : this.tallies[option * TALLY.size + TALLY.tries]!;
  }

  /** Of an option that has been tried, on the scale. */
  mean(option: number, { low, span }: Scale): number {
    const { tallies } = this;
    const at = option * TALLY.size;
    const rewards = (tallies[at + TALLY.rewards]! - tallies[at + TALLY.ended]! * low) / span;
    return (rewards + tallies[at + TALLY.scaled]!) / tallies[at + TALLY.tries]!;
  }

  /** `cost` is on the scale. */
  add(option: number, reward: number, cost: number): void {
    this.addUnfinished(option, -cost);
    this.tallies[option * TALLY.size + TALLY.ended]!++;
    this.tallies[option * TALLY.size + TALLY.rewards]! += reward;
  }

  /** A game with no reward is given its `worth` on the scale. */
  addUnfinished(option: number, worth: number): void {
    const { tallies } = this;
    if (this.visits++ === 0) while (tallies.length < this.options * TALLY.size) tallies.push(0);
    tallies[option * TALLY.size + TALLY.tries]!++;
    tallies[option * TALLY.size + TALLY.scaled]! += worth;
  }

  /** Each option once, from a random one on, and then by its upper confidence bound. */
  select(scale: Scale, rng: Rng): number {
    const { options } = this;
    const first = rng.below(options);
    const curiosity = EXPLORATION * Math.sqrt(Math.log(this.visits + 1));
    let best = first;
    let highest = -Infinity;
    for (let offset = 0; offset < options; offset++) {
      const option = (first + offset) % options;
      const tries = this.tries(option);
      if (tries === 0) return option;
      const bound = this.mean(option, scale) + curiosity / Math.sqrt(tries);
      if (bound <= highest) continue;
      highest = bound;
      best = option;
    }
    return best;
  }

  /** By its mean and a bonus that goes with a guide's odds of it (PUCT). One that is untried counts as an average one. */
  selectBy(odds: Odds, scale: Scale): number {
    const { options, visits } = this;
    const curiosity = Math.sqrt(visits) / options;
    let average = 0;
    for (let option = 0; option < options; option++)
      if (this.tries(option) > 0) average += (this.mean(option, scale) * this.tries(option)) / visits;
    let best = 0;
    let highest = -Infinity;
    for (let option = 0; option < options; option++) {
      const tries = this.tries(option);
      const bonus = (curiosity * leaning(odds, options, option)) / (1 + tries);
      const bound = (tries > 0 ? this.mean(option, scale) : average) + bonus;
      if (bound <= highest) continue;
      highest = bound;
      best = option;
    }
    return best;
  }
}
