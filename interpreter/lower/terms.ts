import { COPY, COPY_SHIFT } from "../ir/cards.ts";
import { HEAD, SEAT, type Slot } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import { folded, type Operation } from "../ir/operations.ts";

/** Reading from these gives a player's last answer. The offset is the player times `SEAT.size`. */
export const ANSWERS: Record<"word" | "value", Slot> = {
  word: { at: HEAD.size - SEAT.size + SEAT.word, size: 0 },
  value: { at: HEAD.size - SEAT.size + SEAT.value, size: 0 },
};

export function literal(value: number): Term {
  return { is: "constant", value };
}

export function load(slot: Slot): Term {
  return { is: "slot", slot };
}

export function read(base: Slot, offset: Term, longest?: number): Term {
  return { is: "read", base, offset, longest };
}

function changesNothing(operator: Operation, right: number): boolean {
  return (
    (right === 0 && ["+", "-", "|"].includes(operator)) ||
    (right === 1 && operator === "*") ||
    (right === -1 && operator === "&")
  );
}

export function operate(operator: Operation, left: Term, second: Term | number): Term {
  const right = typeof second === "number" ? literal(second) : second;
  if (left.is === "constant" && right.is === "constant") return literal(folded(operator, left.value, right.value));
  if (right.is === "constant" && changesNothing(operator, right.value)) return left;
  if (left.is === "constant" && left.value === 0 && (operator === "+" || operator === "|")) return right;
  return { is: "operate", operator, left, right };
}

/** Which physical card a card value is. */
export function copyTerm(card: Term): Term {
  return operate("&", operate(">>", card, COPY_SHIFT), COPY);
}

export function choose(condition: Term, yes: Term, no: Term): Term {
  return condition.is === "constant" ? (condition.value ? yes : no) : { is: "if", condition, yes, no };
}

export function lookUp(values: ArrayLike<number>, index: Term, rises?: boolean): Term {
  if (index.is === "constant") return literal(values[index.value] ?? 0);
  return { is: "table", values: values instanceof Int32Array ? values : Int32Array.from(values), index, rises };
}

export function isRising(list: readonly number[]): boolean {
  return list.every((item, place) => place === 0 || item > list[place - 1]!);
}
