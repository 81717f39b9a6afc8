import type { Type } from "../../../../dsl/model.ts";
import type { Standpoint } from "./standpoint.ts";

/**
 * One number that can be read at a standpoint. Its name is made of the rules' own names, so it says what is read, and
 * is the same after an edit elsewhere. One with no type is a hash, and one with no formula is given.
 */
export interface Reading {
  is: "reading";
  name: string;
  type: Type | undefined;
  slot: number;
  isOfOption: boolean;
  /** Whether it is a player, and never `nobody`. */
  isSeated?: boolean;
  formula?: Formula;
}

/** Whole-number arithmetic on the state. What needs a loop is a `call`, which finds its `needs` among the standpoint's values. */
export type Formula =
  | number
  | Reading
  | { is: "state"; at: Formula }
  | { is: "table"; values: Int32Array; index: Formula }
  | { is: "operate"; operator: Operator; left: Formula; right: Formula }
  | { is: "call"; needs: Reading[]; run: (at: Standpoint) => number };

/** Keeps a number's sign and its first few binary digits. */
export function rounded(value: number, digits: number): number {
  const sign = value >> 31;
  const size = ((value ^ sign) - sign) | 0;
  const spare = 32 - Math.clz32(size) - digits;
  const dropped = spare & ~(spare >> 31);
  return ((((size >>> dropped) << dropped) ^ sign) - sign) | 0;
}

/** What each does, and how it is written in generated code. */
export const OPERATORS = {
  "+": { run: (a: number, b: number) => (a + b) | 0, text: (a: string, b: string) => `(${a}+${b}|0)` },
  "-": { run: (a: number, b: number) => (a - b) | 0, text: (a: string, b: string) => `(${a}- ${b}|0)` },
  "*": { run: Math.imul, text: (a: string, b: string) => `Math.imul(${a},${b})` },
  "&": { run: (a: number, b: number) => a & b, text: (a: string, b: string) => `(${a}&${b})` },
  max: { run: (a: number, b: number) => Math.max(a, b), text: (a: string, b: string) => `Math.max(${a},${b})` },
  is: { run: (a: number, b: number) => Number(a === b), text: (a: string, b: string) => `(${a}===${b}|0)` },
  ">": { run: (a: number, b: number) => Number(a > b), text: (a: string, b: string) => `(${a}>${b}|0)` },
  rounded: { run: rounded, text: (a: string, b: string) => `rounded(${a},${b})` },
  /** From 0, and below the second. */
  within: { run: (a: number, b: number) => Number(a >>> 0 < b), text: (a: string, b: string) => `(${a}>>>0<${b}|0)` },
};

export type Operator = keyof typeof OPERATORS;

const TESTS: Operator[] = ["is", ">", "within"];

export function operate(operator: Operator, left: Formula, right: Formula): Formula {
  if (typeof left === "number" && typeof right === "number") return OPERATORS[operator].run(left, right);
  if (operator === "*" && right === 0) return 0;
  const neutral = { "+": 0, "-": 0, "*": 1, "&": -1 }[operator as string];
  if (right === neutral) return left;
  return left === neutral && operator !== "-" ? right : { is: "operate", operator, left, right };
}

export function sum(...terms: Formula[]): Formula {
  const fixed = terms.reduce<number>((total, term) => (typeof term === "number" ? (total + term) | 0 : total), 0);
  const varying = terms.filter((term) => typeof term !== "number");
  return [...varying, fixed].reduce<Formula>((total, term) => operate("+", total, term), 0);
}

export function stateAt(...parts: Formula[]): Formula {
  return { is: "state", at: sum(...parts) };
}

export function lookUp(values: Int32Array, index: Formula): Formula {
  return { is: "table", values, index };
}

/** Both sides are worked out, since a branch that is seldom taken has V8 compile the code again. So `yes` may read out of range. */
export function either(condition: Formula, yes: Formula, no: Formula): Formula {
  const isTest = typeof condition !== "number" && condition.is === "operate" && TESTS.includes(condition.operator);
  const mask = isTest ? operate("-", 0, condition) : operate("-", operate("is", condition, 0), 1);
  return operate("+", operate("&", operate("-", yes, no), mask), no);
}

export function call(needs: Reading[], run: (at: Standpoint) => number): Formula {
  return { is: "call", needs, run };
}

function partsOf(formula: Formula): Formula[] {
  if (typeof formula === "number") return [];
  switch (formula.is) {
    case "reading":
      return [];
    case "state":
      return [formula.at];
    case "table":
      return [formula.index];
    case "operate":
      return [formula.left, formula.right];
    case "call":
      return formula.needs;
  }
}

/** It and all that is inside it, without going into readings. */
export function formulasIn(formula: Formula, found: Formula[] = []): Formula[] {
  found.push(formula);
  for (const part of partsOf(formula)) formulasIn(part, found);
  return found;
}

export function readingsIn(formula: Formula): Reading[] {
  return formulasIn(formula).filter((part): part is Reading => typeof part !== "number" && part.is === "reading");
}

/** Whether it uses a reading, however indirectly. */
export function turnsOn(formula: Formula, slot: number): boolean {
  return readingsIn(formula).some((reading) => reading.slot === slot || turnsOn(reading.formula ?? 0, slot));
}

export function hasCall(formula: Formula): boolean {
  return formulasIn(formula).some(
    (part) => typeof part !== "number" && (part.is === "call" || (part.is === "reading" && hasCall(part.formula ?? 0))),
  );
}

/** The readings that it uses must be among the standpoint's values. */
export function evaluate(formula: Formula, at: Standpoint): number {
  if (typeof formula === "number") return formula;
  switch (formula.is) {
    case "reading":
      return at.values[formula.slot]!;
    case "state":
      return at.state[evaluate(formula.at, at)]!;
    case "table":
      return formula.values[evaluate(formula.index, at)]!;
    case "operate":
      return OPERATORS[formula.operator].run(evaluate(formula.left, at), evaluate(formula.right, at));
    case "call":
      return formula.run(at) | 0;
  }
}
