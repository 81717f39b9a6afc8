import { ARITHMETIC, COMPARISONS, type Comparison } from "../../../dsl/model.ts";
import { LARGEST_NUMBER, NO_NUMBER } from "../../../dsl/source.ts";
import { FACE } from "../../ir/cards.ts";
import type { Operator } from "../../ir/operations.ts";
import type { Intrinsic } from "../../runtime/intrinsics.ts";

/** What is known of a value wherever it is worked out. */
export interface Bounds {
  low: number;
  high: number;
  /** The bits that may be set. */
  ones: number;
  /** The most that its face, as a card, can be. */
  face: number;
}

/** A value that follows from one small value alone, and so could be looked up in a table. `values` starts at the base's `low`. */
export interface Lookup {
  base: Node;
  values: Int32Array;
  /** The work that a table would save. */
  weight: number;
}

/** The game's state, or the engine's own numbers: see scratch.ts. */
export type AddressSpace = "state" | "scratch";

export type Shape =
  | { is: "constant" }
  /** A parameter, or a value that depends on the way that was taken. */
  | { is: "variable" }
  /** Its operand, known to be within narrower bounds. */
  | { is: "narrowed" }
  /** Its operand, or 1 in place of 0, so that it can be used where it is not yet known to be needed. */
  | { is: "raised" }
  /** One that is known only when all the code has been made: see `SsaProgram`. */
  | { is: "limit"; name: "allowance" | "deepest" }
  | { is: "operate"; operator: Operator }
  /** Gives up on overflow, or on a division by zero. */
  | { is: "checked"; operator: keyof typeof ARITHMETIC }
  | { is: "select" }
  /** `values` starts at the index `first`. */
  | { is: "table"; values: Int32Array; first: number }
  | { is: "load"; memory: AddressSpace }
  | { is: "intrinsic"; intrinsic: Intrinsic }
  | { is: "call"; callee: number };

/** One integer, worked out once. */
export interface Node extends Bounds {
  id: number;
  shape: Shape;
  args: Node[];
  key?: string;
  lookup?: Lookup;
  /** It may be worked out only where it stands, because it relies on a condition that holds there. */
  isPinned?: boolean;
  /** Whether any scope knows more of it. */
  hasFacts?: boolean;
  /** It must be worked out even if nothing reads it. */
  acts?: boolean;
  /** Of a load, the region of the state that it reads. */
  region?: object;
  /** Stands for the items of a list that it reads: see `store` in instructions.ts. */
  reads?: Node;
  /** For one that can give up: see `Guard`. */
  site?: number;
}

export function bounded(low: number, high: number, ones = -1, face = FACE): Bounds {
  if (low < NO_NUMBER || high > LARGEST_NUMBER) return bounded(NO_NUMBER, LARGEST_NUMBER, ones, face);
  const bits = low === high ? low : low < 0 ? ones : ones & (high === 0 ? 0 : -1 >>> Math.clz32(high));
  const least = bits < 0 ? low : Math.max(0, low);
  const most = bits < 0 ? high : Math.min(high, bits);
  return { low: least, high: most, ones: bits, face: Math.min(face, bits & FACE, least < 0 ? FACE : most) };
}

export const ANY = bounded(NO_NUMBER, LARGEST_NUMBER);
export const ZERO_OR_ONE = bounded(0, 1);

export function union(all: readonly Bounds[]): Bounds {
  return all.reduce((a, b) =>
    bounded(Math.min(a.low, b.low), Math.max(a.high, b.high), a.ones | b.ones, Math.max(a.face, b.face)),
  );
}

export function boundsOf(values: Int32Array): Bounds {
  let [low, high, ones, face] = [LARGEST_NUMBER, NO_NUMBER, 0, 0];
  for (const value of values) {
    low = Math.min(low, value);
    high = Math.max(high, value);
    ones |= value;
    face = Math.max(face, value & FACE);
  }
  return values.length > 0 ? bounded(low, high, ones, face) : bounded(0, 0);
}

export function isConstant(node: Node, value?: number): boolean {
  return node.shape.is === "constant" && (value === undefined || node.low === value);
}

export function isTruth({ low, high }: Bounds): boolean {
  return low >= 0 && high <= 1;
}

export function isComparison(operator: Operator): operator is Comparison {
  return operator in COMPARISONS;
}

/** The operands, if the node is that operation. */
export function operandsOf(node: Node, operator: Operator): [Node, Node] | undefined {
  return node.shape.is === "operate" && node.shape.operator === operator ? (node.args as [Node, Node]) : undefined;
}

/** The least and the most that arithmetic can give, before it is cut to 32 bits. */
export function reachOf(operator: keyof typeof ARITHMETIC, a: Bounds, b: Bounds): [low: number, high: number] {
  if ((operator === "/" || operator === "mod") && b.low <= 0 && b.high >= 0) return [-Infinity, Infinity];
  if (operator === "mod") return b.low > 0 ? [0, b.high - 1] : [b.low + 1, 0];
  if (operator === "+") return [a.low + b.low, a.high + b.high];
  if (operator === "-") return [a.low - b.high, a.high - b.low];
  const meaning = ARITHMETIC[operator];
  const corners = [meaning(a.low, b.low), meaning(a.low, b.high), meaning(a.high, b.low), meaning(a.high, b.high)];
  return [Math.min(...corners), Math.max(...corners)];
}

export function boundsFor(operator: Operator, a: Bounds, b: Bounds): Bounds {
  if (isComparison(operator)) return ZERO_OR_ONE;
  const shift = b.low === b.high ? b.low : undefined;
  switch (operator) {
    case "+":
    case "-":
    case "*":
    case "/":
    case "mod":
      return bounded(...reachOf(operator, a, b));
    case "&": {
      const most = Math.min(...[a, b].map(({ low, high }) => (low < 0 ? LARGEST_NUMBER : high)));
      const [ones, face] = [a.ones & b.ones, Math.min(a.face, b.face)];
      return bounded(NO_NUMBER, (ones & ~FACE) === 0 ? Math.min(face, most) : most, ones, face);
    }
    case "|":
    case "^": {
      const face = a.face === 0 || b.face === 0 ? a.face + b.face : FACE;
      const low = operator === "|" && a.low >= 0 && b.low >= 0 ? Math.max(a.low, b.low) : NO_NUMBER;
      return bounded(low, LARGEST_NUMBER, a.ones | b.ones, face);
    }
    case "<<":
      if (b.low < 0 || b.high > 31 || a.low < 0) return ANY;
      return bounded(a.low * 2 ** b.low, a.high * 2 ** b.high, shift === undefined ? -1 : a.ones << shift);
    case ">>":
      if (shift !== undefined) return bounded(a.low >> shift, a.high >> shift, a.ones >> shift);
      return a.low < 0 ? ANY : bounded(0, a.high);
    case ">>>":
      return shift ? bounded(0, -1 >>> shift, a.ones >>> shift) : ANY;
    case "min":
    case "max":
      return bounded(Math[operator](a.low, b.low), Math[operator](a.high, b.high));
  }
}
