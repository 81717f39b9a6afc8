import { neighbour } from "../../dsl/model/lists.ts";
import { FACE, PHYSICAL } from "../ir/cards.ts";
import { type Execution, interchangeable } from "./execution.ts";

/** The operations on lists that have to know about cards. The others are in dsl/model/lists.ts. */

/** As `neighbour`. A card that is not in the list is placed by its face, even where copies are told apart. */
export function neighbourInPlay(
  state: Int32Array,
  at: number,
  value: number,
  step: number,
  ring: number,
  mask: number,
): number {
  return neighbour(state, at, value, step, ring, mask, mask === PHYSICAL ? FACE : mask);
}

/** Keeps the first of each value, or with a `mask` of 0, of each set of interchangeable cards. */
export function keepDistinct(execution: Execution, at: number, mask: number): void {
  const { state } = execution;
  const bits = mask || FACE;
  let kept = 0;
  for (let index = 1; index <= state[at]!; index++) {
    const item = state[at + index]!;
    let twin = kept;
    while (
      twin > 0 &&
      (((state[at + twin]! ^ item) & bits) !== 0 ||
        (mask === 0 && !interchangeable(execution, state[at + twin]!, item, "all")))
    )
      twin--;
    if (twin === 0) state[at + ++kept] = item;
  }
  state[at] = kept;
}
