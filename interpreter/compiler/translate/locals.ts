import type { Slot } from "../../ir/layout.ts";
import { Flow } from "../ssa/flow.ts";
import { type Bounds, isConstant, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import type { Context } from "./context.ts";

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
export function either(flow: Flow, condition: Value, yes: Value | (() => Value), no: Value | (() => Value)): Node {
  const result = {};
  const side = (value: typeof yes) => (): void => {
    const node = flow.of(typeof value === "function" ? value() : value);
    flow.set(result, node);
  };
  flow.when(condition, side(yes), side(no));
  const node = flow.locals.get(result) ?? flow.of(0);
  flow.locals.delete(result);
  return node;
}
