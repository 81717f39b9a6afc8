import { type RulesError, rulesError } from "../source/diagnostic.ts";
import { type Span, textOf } from "../source/spans.ts";
import { calculated } from "./arithmetic.ts";
import { itemsAt, neighbour, reverse, rotate, takeOut } from "./lists.ts";

export type Value = number | number[];

/** One use of a builtin. Most take a list and then one more operand; a single value comes as a list of one. */
export interface Operands {
  items: number[];
  others: number[];
  span: Span;
  /** What stands for none among its results. */
  none: number;
  /** The second operand, which must not be none, and how many there are of its type to go round. */
  start(): { value: number; ring: number };
}

/** Before play a card is only a name, so every bit of a value counts. */
const ALL_BITS = -1;

export function noneHere(span: Span): RulesError {
  return rulesError(span, `\`${textOf(span)}\` is none here`, "test for that first, with `is not none`");
}

/** Lists end to end, as lists.ts has them. */
export function packed(...lists: number[][]): Int32Array {
  return Int32Array.from(lists.flatMap((items) => [items.length, ...items]));
}

function changed(items: number[], change: (list: Int32Array) => void): number[] {
  const list = packed(items);
  change(list);
  return [...itemsAt(list, 0)];
}

function extreme(name: "min" | "max", { items, span }: Operands): number {
  if (items.length > 0) return items.reduce((best, item) => Math[name](best, item));
  throw rulesError(span, ...noExtreme(name));
}

export function noExtreme(name: "min" | "max"): [message: string, hint: string] {
  return [`there is no ${name} of an empty list`, "test the list with `is empty` first"];
}

function beside(step: 1 | -1, operands: Operands): number {
  const { value, ring } = operands.start();
  return neighbour(packed(operands.items), 0, value, step, ring, ALL_BITS);
}

function startingAt(value: number, items: number[]): number[] {
  return changed(items, (list) => rotate(list, 0, value, ALL_BITS));
}

/**
 * The operations that a checked formula is made of, each with what it gives before play. One that has no value until
 * then says instead whether it only `reads` the game, or `acts`, so that working it out again may give something else.
 */
export const BUILTINS = {
  count: ({ items }) => items.length,
  sum: ({ items, span }) => items.reduce((total, item) => calculated("+", total, item, span), 0),
  any: ({ items }) => Number(items.includes(1)),
  all: ({ items }) => Number(!items.includes(0)),
  min: (operands) => extreme("min", operands),
  max: (operands) => extreme("max", operands),
  abs: ({ items: [value = 0] }) => Math.abs(value),
  first: ({ items, none }) => items[0] ?? none,
  last: ({ items, none }) => items.at(-1) ?? none,
  at: ({ items, others: [place = 0], span }) => {
    const item = items[place - 1];
    if (item !== undefined) return item;
    const hint = "places count from 1; lengthen the list";
    throw rulesError(span, `this asks for place ${place} of a list of ${items.length}`, hint);
  },
  contains: ({ items, others: [item = 0] }) => Number(items.includes(item)),
  position: ({ items, others: [item = 0] }) => items.indexOf(item) + 1,
  next: (operands) => beside(1, operands),
  previous: (operands) => beside(-1, operands),
  equal: ({ items, others }) => Number(items.join() === others.join()),
  join: ({ items, others }) => [...items, ...others],
  without: ({ items, others }) => changed(items, (list) => others.forEach((item) => takeOut(list, 0, item, ALL_BITS))),
  distinct: ({ items }) => [...new Set(items)],
  reversed: ({ items }) => changed(items, (list) => reverse(list, 0)),
  "starting after": (operands) => startingAt(beside(1, operands), operands.items),
  "starting with": (operands) => startingAt(operands.start().value, startingAt(beside(1, operands), operands.items)),
  /** A card's name. */
  face: ({ items: [card = 0] }) => card,
  /** A number that may be `none`, where one is needed. */
  present: ({ items: [value = 0], none, span }) => {
    if (value !== none) return value;
    const hint = "give it a fallback with `otherwise`";
    throw rulesError(span, `\`${textOf(span)}\` is none here, and a number is needed`, hint);
  },
  /** A list that a step is assigning to, with one item replaced. */
  changed: "reads",
  cards: "reads",
  top: "reads",
  bottom: "reads",
  tops: "reads",
  bottoms: "reads",
  /** In a bot's view: a card read from a pile, or none unless its face is known to be that very card's. */
  placed: "reads",
  "zone of": "reads",
  "owner of": "reads",
  /** How the game has ended. */
  outcome: "reads",
  winners: "reads",
  random: "acts",
  shuffled: "acts",
  dealt: "acts",
  draw: "acts",
} satisfies Record<string, ((operands: Operands) => Value) | "reads" | "acts">;

export type Builtin = keyof typeof BUILTINS;
