import { isSeenWithFace } from "../../dsl/model.ts";
import { copyOf, FACE } from "../ir/cards.ts";
import { audienceAt, type KnowledgeLayout, PILE, type Place, type VariableLayout } from "../ir/layout.ts";
import type { Execution } from "./execution.ts";

/**
 * Keeps up what the seats know of the cards: see `KnowledgeLayout`. It does for all seats at once what view/pile-memory.ts
 * does for one. These are only for a program that keeps knowledge. `first` and `end` are the addresses of a pile's cards.
 */

function knowledgeOf({ program }: Execution): KnowledgeLayout {
  return program.layout.knowledge as KnowledgeLayout;
}

/** The seats keep the faces, and forget where each is and what marks it bears. */
function loseOrder(exec: Execution, number: number, first: number, end: number, seats: number): void {
  const { state } = exec;
  const { faces, somewhere, marks, anyPlaced, anySomewhere } = knowledgeOf(exec);
  if ((seats & state[anyPlaced + number]!) === 0) return;
  let loosened = 0;
  for (let at = first; at < end; at++) {
    const copy = copyOf(state[at]!);
    const knew = state[faces + copy]! & seats;
    state[faces + copy]! ^= knew;
    state[somewhere + copy]! |= knew;
    loosened |= knew;
    for (let mark = 0; mark < marks.length; mark++) state[marks[mark]! + copy]! &= ~seats;
  }
  state[anyPlaced + number]! &= ~seats | exec.program.layout.place(number).seen;
  state[anySomewhere + number]! |= loosened;
}

function forgetLoose(exec: Execution, number: number, first: number, end: number, seats: number): void {
  const { state } = exec;
  const { somewhere, anySomewhere } = knowledgeOf(exec);
  if ((seats & state[anySomewhere + number]!) === 0) return;
  for (let at = first; at < end; at++) state[somewhere + copyOf(state[at]!)]! &= ~seats;
  state[anySomewhere + number]! &= ~seats;
}

/** For the seats, one card with this face is no longer among those that are only somewhere: this one, or else its like. */
function account(exec: Execution, card: number, first: number, end: number, seats: number): void {
  const { state } = exec;
  const { somewhere } = knowledgeOf(exec);
  let owed = seats & ~state[somewhere + copyOf(card)]!;
  state[somewhere + copyOf(card)]! &= ~seats;
  for (let at = first; at < end && owed !== 0; at++) {
    if (((state[at]! ^ card) & FACE) !== 0) continue;
    const paid = owed & state[somewhere + copyOf(state[at]!)]!;
    state[somewhere + copyOf(state[at]!)]! ^= paid;
    owed ^= paid;
  }
}

/** A seat whose unknown cards must all have the same face knows each of them. */
function deduce(exec: Execution, number: number, first: number, end: number, seats: number): void {
  const { state } = exec;
  const { faces, somewhere, anyPlaced, anySomewhere } = knowledgeOf(exec);
  let sure = seats & state[anySomewhere + number]!;
  let withLoose = 0;
  for (let at = first; at < end && sure !== 0; at++) {
    const copy = copyOf(state[at]!);
    const loose = state[somewhere + copy]!;
    sure &= state[faces + copy]! | loose;
    let toCompare = loose & withLoose & sure;
    for (let below = at - 1; toCompare !== 0; below--) {
      const shared = toCompare & state[somewhere + copyOf(state[below]!)]!;
      if (((state[below]! ^ state[at]!) & FACE) !== 0) sure &= ~shared;
      toCompare ^= shared;
    }
    withLoose |= loose;
  }
  if (sure === 0) return;
  for (let at = first; at < end; at++) state[faces + copyOf(state[at]!)]! |= sure;
  state[anyPlaced + number]! |= sure;
  forgetLoose(exec, number, first, end, sure);
}

function isInBag(state: Int32Array, { at }: Place, copy: number): boolean {
  for (let position = state[at + PILE.bagStart]!; position < state[at + PILE.bagEnd]!; position++)
    if (copyOf(state[at + PILE.cards + position]!) === copy) return true;
  return false;
}

function endOf({ state }: Execution, { at }: Place): number {
  return at + PILE.cards + state[at + PILE.size]!;
}

/**
 * A card has left a pile, whose other cards lie from `first`. The `lost` could not follow which of them it was.
 * It changes nothing unless one of them has a card placed there, or some seat has one somewhere there.
 */
export function noteLeaving(
  exec: Execution,
  card: number,
  number: number,
  first: number,
  end: number,
  lost: number,
  sawFace: number,
): void {
  const { state } = exec;
  const { faces, somewhere, anySomewhere } = knowledgeOf(exec);
  const copy = copyOf(card);
  state[somewhere + copy]! |= state[faces + copy]! & lost;
  state[faces + copy]! &= ~lost;
  loseOrder(exec, number, first, end, lost);
  const surprised = state[anySomewhere + number]! & ~state[faces + copy]!;
  forgetLoose(exec, number, first, end, surprised & ~sawFace);
  account(exec, card, first, end, surprised & sawFace);
  state[somewhere + copy] = 0;
  deduce(exec, number, first, end, surprised);
}

/** A card has been put in a pile, or out of play. Those who remembered its face still do, if they see where it went. */
export function noteArrival(exec: Execution, card: number, number: number, sawFace: number): void {
  const { program, state } = exec;
  const { faces, anyPlaced, seats } = knowledgeOf(exec);
  const counters = (program.layout.places[number]?.counted ?? 0) & seats;
  state[anyPlaced + number]! |= state[faces + copyOf(card)] = (state[faces + copyOf(card)]! | sawFace) & counters;
}

/** The seats did not see how deep a card was put. */
export function noteDisorder(exec: Execution, number: number, seats: number): void {
  const place = exec.program.layout.place(number);
  const [first, end] = [place.at + PILE.cards, endOf(exec, place)];
  loseOrder(exec, number, first, end, seats);
  deduce(exec, number, first, end, seats);
}

/** One who sees the faces still knows what is in the pile. Anyone else forgets. */
export function noteShuffle(exec: Execution, number: number): void {
  const place = exec.program.layout.place(number);
  const [first, end] = [place.at + PILE.cards, endOf(exec, place)];
  loseOrder(exec, number, first, end, -1);
  forgetLoose(exec, number, first, end, ~place.seen);
  deduce(exec, number, first, end, -1);
}

/** The seats see the face of a card in a pile that they can count. The `following` see which card it is, if it has a position. */
export function noteShown(exec: Execution, card: number, number: number, seats: number, following: number): void {
  const { state } = exec;
  const { faces, somewhere, anyPlaced, anySomewhere } = knowledgeOf(exec);
  const place = exec.program.layout.place(number);
  const [first, end] = [place.at + PILE.cards, endOf(exec, place)];
  const followers = isInBag(state, place, copyOf(card)) ? 0 : following;
  const placing = seats & followers & ~state[faces + copyOf(card)]!;
  account(exec, card, first, end, placing);
  state[faces + copyOf(card)]! |= placing;
  state[anyPlaced + number]! |= placing;
  let learning = seats & ~followers;
  for (let at = first; at < end && learning !== 0; at++) {
    const copy = copyOf(state[at]!);
    if (((state[at]! ^ card) & FACE) === 0) learning &= ~(state[faces + copy]! | state[somewhere + copy]!);
  }
  state[somewhere + copyOf(card)]! |= learning;
  state[anySomewhere + number]! |= learning;
  deduce(exec, number, first, end, seats);
}

/** Who sees a mark on a card that lies in this place. */
export function audienceOfMark({ variable }: VariableLayout, place: Place, players: number): number {
  return place.counted & (isSeenWithFace(variable) ? place.seen : audienceAt(variable.seenBy, [], 0, players));
}

/** A mark has changed, or come with its card. `mark` is its place among the layout's marks. */
export function noteMark(exec: Execution, mark: number, copy: number): void {
  const { program, state } = exec;
  const { layout } = program;
  const { marks, anyPlaced, seats } = knowledgeOf(exec);
  const number = state[layout.locations.at + copy]!;
  const place = layout.places[number];
  const isPlaced = place && !isInBag(state, place, copy);
  const knowers = isPlaced ? audienceOfMark(layout.marks[mark]!, place, program.players) & seats : 0;
  state[marks[mark]! + copy] = knowers;
  state[anyPlaced + number]! |= knowers;
}
