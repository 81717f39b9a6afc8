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
export function areAlike(exec: Execution, a: number, b: number, marks: "all" | "visible"): boolean {
  if ((a & FACE) !== (b & FACE) || placeOfCard(exec, a) !== placeOfCard(exec, b)) return false;
  for (const { slot, variable } of exec.program.layout.marks) {
    const matters = marks === "all" || variable.seenBy === "everyone";
    if (matters && exec.state[slot.at + copyOf(a)] !== exec.state[slot.at + copyOf(b)]) return false;
  }
  return true;
}

export function isToldApart(exec: Execution, card: number): boolean {
  return exec.program.layout.places[placeOfCard(exec, card)]?.zone.tellsCopiesApart === true;
}

/** Whether one card may stand for the other, as an option or as a result of chance. */
export function interchangeable(exec: Execution, a: number, b: number, marks: "all" | "visible"): boolean {
  return areAlike(exec, a, b, marks) && (copyOf(a) === copyOf(b) || !isToldApart(exec, a));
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

/** Keeps the first of each value, or with a `mask` of 0, of each set of interchangeable cards. */
export function keepDistinct(exec: Execution, at: number, mask: number): void {
  const { state } = exec;
  const bits = mask || FACE;
  let kept = 0;
  for (let index = 1; index <= state[at]!; index++) {
    const item = state[at + index]!;
    let twin = kept;
    while (
      twin > 0 &&
      (((state[at + twin]! ^ item) & bits) !== 0 ||
        (mask === 0 && !interchangeable(exec, state[at + twin]!, item, "all")))
    )
      twin--;
    if (twin === 0) state[at + ++kept] = item;
  }
  state[at] = kept;
}
