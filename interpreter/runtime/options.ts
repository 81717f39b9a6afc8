import { type Choice, isCard, isMark, itemsAt, type Variable } from "../../dsl/model.ts";
import { copyOf, FACE } from "../ir/cards.ts";
import { maskOf, SEAT, seatAt, type VariableLayout } from "../ir/layout.ts";
import type { Program } from "../ir/lowered.ts";
import { absorb } from "./digests.ts";
import { type Execution, interchangeable, placeOfCard } from "./execution.ts";
import { positionOf } from "./piles.ts";

function order(exec: Execution, a: number, b: number, areCards: boolean): number {
  return areCards ? (a & FACE) - (b & FACE) || placeOfCard(exec, a) - placeOfCard(exec, b) : a - b;
}

function positionIn(exec: Execution, card: number): number {
  const place = exec.program.layout.places[placeOfCard(exec, card)];
  return place ? positionOf(exec, place, card) : -1;
}

/**
 * Puts a list's values in order, one of each, at `target`. The order is the declared one, never the list's,
 * so the options say nothing of how a secret list was arranged, and seeded bots can choose by position.
 */
export function arrange(exec: Execution, list: number, target: number, { type, copies }: Choice): void {
  const { state } = exec;
  const areCards = isCard(type);
  let count = 0;
  for (let index = 1; index <= state[list]!; index++) {
    const value = state[list + index]!;
    let place = count;
    while (place > 0 && order(exec, state[target + place]!, value, areCards) > 0) place--;
    let twin = place;
    while (
      twin > 0 &&
      areCards &&
      order(exec, state[target + twin]!, value, true) === 0 &&
      !interchangeable(exec, state[target + twin]!, value, "visible")
    )
      twin--;
    if (twin > 0 && order(exec, state[target + twin]!, value, areCards) === 0) continue;
    for (let later = count++; later > place; later--) state[target + later + 1] = state[target + later]!;
    state[target + place + 1] = value;
  }
  state[target] = count;
  if (copies === "each")
    itemsAt(state, target).sort((a, b) => order(exec, a, b, true) || positionIn(exec, a) - positionIn(exec, b));
}

/** The marks that a player sees on the cards that they are choosing among. */
export function marksShown({ game }: Program, { type }: Choice): Variable[] {
  const isOnIt = ({ per: [first] }: Variable): boolean =>
    first?.is === "kind" && type.is === "item" && first.kind === type.kind;
  return game.variables.filter((variable) => isMark(variable) && variable.seenBy === "everyone" && isOnIt(variable));
}

/** A card's place, its position there and its marks, as far as the seat can see. */
export function whereabouts(exec: Execution, card: number, seat: number, marks: readonly Variable[]): number[] {
  const { layout } = exec.program;
  const number = placeOfCard(exec, card);
  const { seen = 0, counted = 0 } = layout.places[number] ?? {};
  const values = marks.map((mark) => {
    const { slot, mask } = layout.variables.get(mark) as VariableLayout;
    return exec.state[slot.at + copyOf(card)]! & mask;
  });
  return [counted & (1 << seat) ? number : 0, seen & (1 << seat) ? positionIn(exec, card) : -1, ...values];
}

/**
 * What the chooser is told of each option besides its value: the holes of every label, and then, where copies of a card
 * can be several options, the whereabouts of every card. `values` and `labels` are the lists before they were arranged.
 */
export function detailsOf(exec: Execution, choice: Choice, seat: number, values: number, labels: number): number[] {
  const { program, state } = exec;
  const options = [...itemsAt(state, program.options.at + seat * program.options.stride)];
  const width = choice.label?.holes.length ?? 0;
  const holesOf = (option: number): number[] => [
    ...itemsAt(state, labels)
      .subarray(itemsAt(state, values).indexOf(option) * width)
      .subarray(0, width),
  ];
  const marks = choice.copies ? marksShown(program, choice) : undefined;
  return [
    ...(width > 0 ? options.flatMap(holesOf) : []),
    ...(marks ? options.flatMap((card) => whereabouts(exec, card, seat, marks)) : []),
  ];
}

/** Reads each card's place, position and marks back out of the details of so many options. */
export function whereaboutsIn({ label, copies }: Choice, options: number, details: readonly number[]): number[][] {
  const rest = details.slice(options * (label?.holes.length ?? 0));
  const width = rest.length / options;
  return Array.from({ length: copies ? options : 0 }, (_, index) => rest.slice(index * width, (index + 1) * width));
}

/** With the faces and the words, this many sorts of copy fit in a 32-bit number. */
const SORTS_OF_COPY = 2 ** 18;

function numberOfValue({ words }: Choice, value: number): number {
  return value < 0 ? value : words.length + value;
}

/** Copies that the chooser cannot tell apart take the next free numbers, in the order in which they are offered. */
function numbersOfCopies(exec: Execution, choice: Choice, seat: number, cards: Int32Array): number[] {
  const span = choice.words.length + 1 + (choice.type.is === "item" ? choice.type.kind.members.length : 0);
  const shown = marksShown(exec.program, choice);
  const numbers: number[] = [];
  for (const card of cards) {
    const [place = 0, position = -1, ...marks] = whereabouts(exec, card, seat, shown);
    const looks = [place, choice.copies === "each" ? position : -1, ...marks];
    let sort = looks.reduce((digest, detail) => absorb(digest, detail), 1) >>> 0;
    const number = (): number => numberOfValue(choice, card & FACE) + span * (sort % SORTS_OF_COPY);
    while (numbers.includes(number())) sort++;
    numbers.push(number());
  }
  return numbers;
}

/**
 * The numbers of a waiting seat's options, by position. An option of a choice has the same number in every game, whatever
 * else is on offer, and no two in one offer share a number. They follow from the seat's own `offer` alone.
 *
 * A choice's words count from 0, and its values follow: a row, a face or a player from 1, and a number as itself, though
 * one below 0 is left as it is. Where copies of a card can be several options, what shows of each adds a multiple of
 * the count of words and values: its place, its marks, and its position if each copy is an option.
 */
export function optionNumbers(exec: Execution, seat: number): number[] {
  const { program, state } = exec;
  const choice = program.game.choices[state[seatAt(seat) + SEAT.choice]! - 1] as Choice;
  const at = program.options.at + seat * program.options.stride;
  const numbers = choice.copies ? numbersOfCopies(exec, choice, seat, itemsAt(state, at)) : [];
  const mask = maskOf(choice.type);
  while (numbers.length < state[at]!) numbers.push(numberOfValue(choice, state[at + 1 + numbers.length]! & mask));
  for (let words = state[seatAt(seat) + SEAT.words]!; words !== 0; words &= words - 1)
    numbers.push(31 - Math.clz32(words & -words));
  return numbers;
}
