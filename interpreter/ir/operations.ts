import { ARITHMETIC, type Arithmetic, COMPARISONS, type Comparison } from "../../dsl/model.ts";

/** Those of the lowered form, where they cannot overflow. */
export type Operation = Comparison | "+" | "-" | "*" | "&" | "|" | "^" | ">>" | "min" | "max";

/** Those of the fast engine. */
export type Operator = Operation | Arithmetic | "<<" | ">>>";

/** For working out ahead of play. Each result still has to be cut to 32 bits. */
export const MEANINGS: Record<Operator, (left: number, right: number) => number | boolean> = {
  ...COMPARISONS,
  ...ARITHMETIC,
  "*": Math.imul,
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  ">>>": (left, right) => left >>> right,
  min: (left, right) => Math.min(left, right),
  max: (left, right) => Math.max(left, right),
};

export function folded(operator: Operator, left: number, right: number): number {
  return Number(MEANINGS[operator](left, right)) | 0;
}
