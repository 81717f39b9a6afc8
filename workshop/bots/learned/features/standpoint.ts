import type { Execution } from "../../../../interpreter/runtime.ts";

/** The first readings are given, and not read: the seat from 0, its player, the option, and whose the option is. */
export const GIVEN = { seat: 0, me: 1, option: 2, holder: 3, count: 4 } as const;

export const MOST_READINGS = 1024;

/** One seat's place at one position, with room for what is read there. */
export class Standpoint {
  readonly state: Int32Array;
  /** By the slot of each reading. */
  readonly values = new Int32Array(MOST_READINGS);
  seat = 0;
  /** The position of the option that is being read. */
  position = 0;
  /** What an offer told of each copy of a card, where `state` was rebuilt from observations and so cannot say. */
  whereabouts?: number[][];
  /** Roughly the nanoseconds that reading has taken. It is a count, so that budgets can be made of it. */
  work = 0;

  constructor(readonly exec: Execution) {
    this.state = exec.state;
  }

  moveTo(seat: number): void {
    this.seat = this.values[GIVEN.seat] = seat;
    this.values[GIVEN.me] = seat + 1;
  }
}

/** What is to be scored: a decision's options, or the parts of a position. */
export class Rows {
  count = 0;
  readonly values: Int32Array;
  /** The hash of a word's name, or 0 for a value. */
  readonly words: Int32Array;
  readonly holders: Int32Array;

  constructor(most: number) {
    [this.values, this.words, this.holders] = [new Int32Array(most), new Int32Array(most), new Int32Array(most)];
  }
}
