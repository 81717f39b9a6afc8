import type { Slot, Term } from "../../ir/lowered.ts";
import type { Context } from "../context.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, type Bounds, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { itemAt, lengthOf, withLength } from "./lists.ts";
import { matches } from "./value-masks.ts";

export function isLocal({ procedure: { frame } }: Context, { at }: Slot): boolean {
  return at >= frame.at && at < frame.at + frame.size;
}

export function localOf({ flow }: Context, slot: object): Node {
  return flow.of(flow.locals.get(slot) ?? 0);
}

/** A type may say more of a value than is known from how it was worked out. */
export function fitted(flow: Flow, value: Node, bounds: Bounds): Node {
  const isLoose = !isConstant(value) && (value.low < bounds.low || value.face > 2 * bounds.face + 1);
  return isLoose ? flow.narrowed(value, bounds) : value;
}

export function setLocal({ flow, shared }: Context, slot: Slot, value: Node): void {
  flow.set(slot, fitted(flow, value, shared.boundsOf(slot.type)));
}

/** Only the side that is taken is worked out, unless doing both is as safe and quicker. */
export function either(flow: Flow, condition: Value, yes: () => Value, no: () => Value): Node {
  const result = {};
  const side = (value: () => Value) => (): void => {
    const node = flow.of(value());
    flow.set(result, node);
  };
  flow.when(condition, side(yes), side(no));
  const node = flow.locals.get(result) ?? flow.of(0);
  flow.locals.delete(result);
  return node;
}

function read(context: Context, term: Term & { is: "read" }): Node {
  const { flow, shared } = context;
  const { base, longest } = term;
  if (isLocal(context, base)) return itemAt(context, term);
  const answer = flow.locals.get(base);
  if (answer) return answer;
  const offset = valueOf(context, term.offset);
  const address = flow.operate("+", offset, base.at);
  const length = longest === undefined ? undefined : bounded(0, longest);
  const layout = shared.variables.get(base);
  if (layout) {
    const isSet = layout.variable.type.is === "truth" && isConstant(offset) && matches(context, layout, offset.low, 1);
    if (isSet) return isSet;
    const isPinned = offset.low < 0 || offset.high >= base.size;
    return flow.load("state", address, length ?? shared.boundsOfVariable(layout), base, isPinned);
  }
  const kind = shared.kinds.get(base);
  if (kind) return flow.load("state", address, length ?? shared.boundsInPile(kind), base, !length || address.low <= 0);
  return flow.load("state", address, ANY);
}

function equals(context: Context, left: Term, right: Term): Node {
  const { flow, shared } = context;
  const [a, b] = [valueOf(context, left), valueOf(context, right)];
  const layout = left.is === "read" && isConstant(b) ? shared.variables.get(left.base) : undefined;
  const offset = layout && layout.variable.type.is !== "truth" && left.is === "read" && valueOf(context, left.offset);
  return (
    (offset && isConstant(offset) && !isConstant(a) && matches(context, layout, offset.low, b.low)) ||
    flow.operate("is", a, b)
  );
}

export function valueOf(context: Context, term: Term): Node {
  const { flow, shared } = context;
  switch (term.is) {
    case "constant":
      return flow.of(term.value);
    case "slot":
      return isLocal(context, term.slot) ? lengthOf(context, term.slot) : flow.load("state", term.slot.at, ANY);
    case "read":
      return read(context, term);
    case "table":
      return flow.table(term.values, valueOf(context, term.index));
    case "operate":
      if (term.operator === "is") return equals(context, term.left, term.right);
      if (term.operator === "is not") return flow.not(equals(context, term.left, term.right));
      return flow.operate(term.operator, valueOf(context, term.left), valueOf(context, term.right));
    case "calculate":
      return flow.calculate(
        term.operator,
        valueOf(context, term.left),
        valueOf(context, term.right),
        shared.siteOf(term),
      );
    case "if":
      return either(
        flow,
        valueOf(context, term.condition),
        () => valueOf(context, term.yes),
        () => valueOf(context, term.no),
      );
    case "within":
      return flow.within(valueOf(context, term.value), term.low, valueOf(context, term.high), shared.siteOf(term));
    case "neighbour": {
      const { list, step, ring, mask } = term;
      const value = valueOf(context, term.value);
      return flow.ask("neighbour", [list.at, value, step, ring, mask], ANY, withLength(context, list));
    }
  }
}
