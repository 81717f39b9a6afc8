import { Stream } from "../../../interpreter/runtime.ts";

export const SEEDS = 2 ** 31;

/** A run of random draws that follows from two numbers. */
export class Rng {
  private readonly stream: Stream;
  private draws = 0;

  constructor(seed: number, part = 0) {
    this.stream = new Stream(seed >>> 0, part, 0);
  }

  below(size: number): number {
    return this.stream.below(size, this.draws++) | 0;
  }

  /** From 0 up to 1. */
  fraction(): number {
    return this.below(SEEDS) / SEEDS;
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }
}
