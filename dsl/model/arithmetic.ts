import { rulesError } from "../source/diagnostic.ts";
import { LARGEST_NUMBER } from "../source/limits.ts";
import type { Span } from "../source/spans.ts";

export type Arithmetic = "+" | "-" | "*" | "/" | "mod";
export type Comparison = "is" | "is not" | "<" | "<=" | ">" | ">=";

/** Division rounds down, and `mod` takes the sign of its divisor, so that counting round a ring works backwards too. */
export const ARITHMETIC: Record<Arithmetic, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right + 0,
  "/": (left, right) => Math.floor(left / right) + 0,
  mod: (left, right) => left - right * Math.floor(left / right),
};

export const COMPARISONS: Record<Comparison, (left: number, right: number) => boolean> = {
  is: (left, right) => left === right,
  "is not": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

function arithmeticFault(operator: Arithmetic, left: number, right: number): [message: string, hint: string] {
  if (right === 0 && (operator === "/" || operator === "mod")) {
    return [`this divides ${left} by zero`, "test for zero first, as in `if count > 0 then total / count else 0`"];
  }
  return [
    `${left} ${operator} ${right} is too large a number`,
    `numbers go up to ${LARGEST_NUMBER.toLocaleString("en-US")}; check for something that keeps growing`,
  ];
}

/** Throws a RulesError on overflow, and on a division by zero. */
export function calculated(operator: Arithmetic, left: number, right: number, span: Span): number {
  const result = ARITHMETIC[operator](left, right);
  if (Math.abs(result) <= LARGEST_NUMBER) return result | 0;
  throw rulesError(span, ...arithmeticFault(operator, left, right));
}
