import type { Comparison } from "../../../dsl/model.ts";
import { FACE } from "../../ir/cards.ts";
import type { Operator } from "../../ir/operations.ts";
import { type Bounds, isComparison, isConstant, isTruth, type Node, operandsOf } from "./nodes.ts";
import type { Value, Values } from "./values.ts";

const OPPOSITES: Record<Comparison, Comparison> = {
  is: "is not",
  "is not": "is",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

const ALWAYS_HOLDS: Record<Comparison, (a: Bounds, b: Bounds) => boolean> = {
  is: (a, b) => a === b,
  "is not": (a, b) => a.high < b.low || b.high < a.low,
  "<": (a, b) => a.high < b.low,
  "<=": (a, b) => a === b || a.high <= b.low,
  ">": (a, b) => a.low > b.high,
  ">=": (a, b) => a === b || a.low >= b.high,
};

function comparison(values: Values, operator: Comparison, a: Node, b: Node): Value | undefined {
  const left = values.scope.best(a);
  const right = values.scope.best(b);
  if (ALWAYS_HOLDS[operator](left, right)) return 1;
  if (ALWAYS_HOLDS[OPPOSITES[operator]](left, right)) return 0;
  if (!isConstant(b)) return undefined;
  if (a.low === 0 && operator === "<" && b.low === 1) return values.not(a);
  if (a.low === 0 && operator === ">" && b.low === 0) return values.truth(a);
  if (operator !== "is" && operator !== "is not") return undefined;
  if (isTruth(a) && (operator === "is") === (b.low === 1)) return a;
  if (a.shape.is === "operate" && isComparison(a.shape.operator))
    return values.operate(OPPOSITES[a.shape.operator], a.args[0] as Node, a.args[1] as Node);
  const isCount = a.shape.is === "intrinsic" && a.shape.intrinsic === "countBits";
  return isCount && b.low === 0 ? values.operate(operator, a.args[0] as Node, 0) : undefined;
}

function masked(values: Values, a: Node, mask: number): Value | undefined {
  if ((a.ones & ~mask) === 0) return a;
  if ((a.ones & mask) === 0) return 0;
  const [inner, other] = operandsOf(a, "&") ?? [];
  if (inner && other && isConstant(other)) return values.operate("&", inner, other.low & mask);
  const sides = operandsOf(a, "|")?.filter(({ ones }) => (ones & mask) !== 0);
  if (sides?.length === 1) return values.operate("&", sides[0] as Node, mask);
  return a.shape.is === "intrinsic" && a.shape.intrinsic === "topmostWithFace" && mask === FACE ? a.args[1] : undefined;
}

/** A simpler value that means the same, if there is one. A constant operand comes second where the order is free. */
export function simplerOperation(values: Values, operator: Operator, a: Node, b: Node): Value | undefined {
  if (isComparison(operator)) return comparison(values, operator, a, b);
  if (operator === "min" || operator === "max") {
    const [lower, higher] = a.high <= b.low ? [a, b] : b.high <= a.low ? [b, a] : [];
    return operator === "min" ? lower : higher;
  }
  if (a === b && (operator === "&" || operator === "|")) return a;
  if (!isConstant(b)) return undefined;
  const constant = b.low;
  switch (operator) {
    case "&":
      return masked(values, a, constant);
    case "|":
      return constant === 0 ? a : (a.ones & ~constant) === 0 ? b : undefined;
    case "-":
      return values.operate("+", a, -constant | 0);
    case "+": {
      const [inner, other] = operandsOf(a, "+") ?? [];
      if (inner && other && isConstant(other)) return values.operate("+", inner, (other.low + constant) | 0);
      return constant === 0 ? a : undefined;
    }
    case "*":
      return constant === 0 ? 0 : constant === 1 ? a : undefined;
    case "/":
      return constant === 1 ? a : undefined;
    case "mod":
      return undefined;
    case ">>": {
      const [inner, other] = operandsOf(a, "|") ?? [];
      if (inner && other && isConstant(other))
        return values.operate("|", values.operate(">>", inner, b), other.low >> constant);
      return constant === 0 ? a : undefined;
    }
    case "^":
    case "<<":
    case ">>>":
      return constant === 0 ? a : undefined;
  }
}

function onlyIf(values: Values, test: Node, value: Node): Node {
  if (isTruth(value)) return values.operate("&", test, value);
  const [flag, shift] = operandsOf(value, "<<") ?? [];
  if (flag && shift && isTruth(flag) && isConstant(shift))
    return values.operate("<<", values.operate("&", test, flag), shift);
  if (isConstant(value) && value.low > 0 && (value.low & (value.low - 1)) === 0)
    return values.operate("<<", test, 31 - Math.clz32(value.low));
  return values.operate("&", values.operate("-", 0, test), value);
}

/** Choosing between a value and the same with something added is adding that thing or nothing. */
function added(values: Values, test: Node, more: Node, less: Node): Node | undefined {
  if (isConstant(less, 0)) return onlyIf(values, test, more);
  if (isConstant(more) && isConstant(less) && (less.low & ~more.low) === 0)
    return values.operate("|", less, onlyIf(values, test, values.of(more.low & ~less.low)));
  if (isConstant(more, 1) && isTruth(less)) return values.operate("|", test, less);
  for (const operator of ["|", "+"] as const) {
    const [a, b] = operandsOf(more, operator) ?? [];
    const extra = a === less ? b : b === less ? a : undefined;
    if (extra) return values.operate(operator, less, onlyIf(values, test, extra));
  }
  return undefined;
}

export function simplerSelect(values: Values, test: Node, yes: Node, no: Node): Node | undefined {
  return added(values, test, yes, no) ?? added(values, values.not(test), no, yes);
}
