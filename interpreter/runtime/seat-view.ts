import type { Kind } from "../../dsl/model.ts";
import { COPY_SHIFT, copyOf, FACE, PHYSICAL, SOMEWHERE } from "../ir/cards.ts";
import { type KnowledgeLayout, PILE } from "../ir/layout.ts";
import type { Program } from "../ir/lowered.ts";
import type { Execution } from "./execution.ts";

/** Room to sort one pile's faces in. */
let loose = new Int32Array(0);

/**
 * Writes what a seat knows of some piles, with their cards' locations and marks, at their usual addresses after `offset`
 * in `target`. The program must keep knowledge. What is written follows from the seat's observations alone:
 *
 * - A pile that it cannot count is empty, and any other has its true size.
 * - Copies are numbered afresh, from 1, so a card from the game itself means nothing here.
 * - An unknown card has no face, and an unknown mark is 0.
 * - Faces known only to be somewhere in the pile are given to its unknown cards, in rising order from the bottom.
 *   Unless the seat sees the pile's faces, they bear `SOMEWHERE`.
 */
export function writeView(
  { program: { layout }, state }: Execution,
  seat: number,
  places: ArrayLike<number>,
  target: Int32Array,
  offset: number,
): void {
  const { faces, somewhere, marks, anySomewhere } = layout.knowledge as KnowledgeLayout;
  const [bit, locations] = [1 << seat, offset + layout.locations.at];
  if (loose.length < layout.locations.size) loose = new Int32Array(layout.locations.size);
  let written = 0;
  target[locations] = 0;
  for (let index = 0; index < places.length; index++) {
    const number = places[index]!;
    const { at, seen, counted } = layout.place(number);
    const first = at + PILE.cards;
    const size = counted & bit ? state[at + PILE.size]! : 0;
    target[offset + at + PILE.size] = size;
    target[offset + at + PILE.bagStart] = target[offset + at + PILE.bagEnd] = 0;
    const looseCount = state[anySomewhere + number]! & bit ? sortLoose(state, first, first + size, somewhere, bit) : 0;
    let placed = 0;
    for (let address = first; address < first + size; address++) {
      const copy = copyOf(state[address]!);
      let face = 0;
      if (state[faces + copy]! & bit) face = state[address]! & FACE;
      else if (placed < looseCount) face = loose[placed++]! | (seen & bit ? 0 : SOMEWHERE);
      target[offset + address] = face | (++written << COPY_SHIFT);
      target[locations + written] = number;
      for (let mark = 0; mark < marks.length; mark++) {
        const { slot, mask } = layout.marks[mark]!;
        target[offset + slot.at + written] = state[marks[mark]! + copy]! & bit ? state[slot.at + copy]! & mask : 0;
      }
    }
  }
}

function sortLoose(state: Int32Array, first: number, end: number, somewhere: number, bit: number): number {
  let count = 0;
  for (let address = first; address < end; address++) {
    if ((state[somewhere + copyOf(state[address]!)]! & bit) === 0) continue;
    const face = state[address]! & FACE;
    let place = count++;
    for (; place > 0 && loose[place - 1]! > face; place--) loose[place] = loose[place - 1]!;
    loose[place] = face;
  }
  return count;
}

/**
 * The card of a view that stands for an option, so that its marks can be read: the one at that position of that place,
 * if it has the face; or else the first in `places` that has; or else the face alone.
 */
export function cardInView(
  { layout }: Program,
  view: Int32Array,
  offset: number,
  places: ArrayLike<number>,
  kind: Kind,
  face: number,
  place: number,
  position: number,
): number {
  let found = face;
  for (let index = 0; index < places.length; index++) {
    const { at, zone } = layout.place(places[index]!);
    if (zone.holds !== kind) continue;
    const [first, size] = [offset + at + PILE.cards, view[offset + at + PILE.size]!];
    if (places[index] === place && position >= 0 && position < size && (view[first + position]! & FACE) === face)
      return view[first + position]! & PHYSICAL;
    for (let address = first; address < first + size && found === face; address++)
      if ((view[address]! & FACE) === face) found = view[address]! & PHYSICAL;
  }
  return found;
}
