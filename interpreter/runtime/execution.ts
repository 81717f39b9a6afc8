import { copyOf, FACE } from "../ir/cards.ts";
import type { Program } from "../ir/lowered.ts";
import type { Sink } from "../ir/observations.ts";

/** A game in play: its rules, its state, and whoever is watching. Everything that changes is in `state`. */
export interface Execution {
  readonly program: Program;
  readonly state: Int32Array;
  readonly sink?: Sink;
  /** If the sink heeds only these viewers, the others need no account of a move. */
  readonly watched?: number;
}

export function placeOfCard({ program, state }: Execution, card: number): number {
  return state[program.layout.locations.at + copyOf(card)]!;
}

/** Whether two cards have the same face, lie in the same place and bear the same marks: all of them, or all that show. */
export function areAlike(execution: Execution, a: number, b: number, marks: "all" | "visible"): boolean {
  if ((a & FACE) !== (b & FACE) || placeOfCard(execution, a) !== placeOfCard(execution, b)) return false;
  for (const { slot, variable } of execution.program.layout.marks) {
    const matters = marks === "all" || variable.seenBy === "everyone";
    if (matters && execution.state[slot.at + copyOf(a)] !== execution.state[slot.at + copyOf(b)]) return false;
  }
  return true;
}

export function isToldApart(execution: Execution, card: number): boolean {
  return execution.program.layout.places[placeOfCard(execution, card)]?.zone.tellsCopiesApart === true;
}

/** Whether one card may stand for the other, as an option or as a result of chance. */
export function interchangeable(execution: Execution, a: number, b: number, marks: "all" | "visible"): boolean {
  return areAlike(execution, a, b, marks) && (copyOf(a) === copyOf(b) || !isToldApart(execution, a));
}

/** With room to spare after it, V8 can see that an index made from a byte is within an array, and does not test it. */
export function padded<Numbers extends Int32Array | Uint8Array>(
  Make: new (length: number) => Numbers,
  values: ArrayLike<number>,
): Numbers {
  const numbers = new Make(values.length + 1024);
  numbers.set(values);
  return numbers;
}
