import type { Term } from "../../ir/lowered.ts";
import { ANY, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import { nthMember } from "./bits.ts";
import type { Context } from "./context.ts";
import { itemFor, lengthOf, withLength } from "./lists.ts";
import { either, isLocal, localOf } from "./locals.ts";
import { isItemOf } from "./small-sets.ts";
import { entryIs } from "./value-masks.ts";

function itemAt(context: Context, term: Term & { is: "read" }): Node {
  const { flow, shared, items } = context;
  const { base: list } = term;
  for (const [loop, item] of items) if (isItemOf(term, loop)) return item;
  const [set, place] = [shared.sets.of(list), valueOf(context, term.offset)];
  if (set) return itemFor(context, set, nthMember(flow, localOf(context, list), flow.operate("-", place, 1)));
  const pushed = isConstant(place) && shared.sets.pushOf(list, place.low);
  const item = pushed && flow.locals.get(pushed);
  if (item) return item;
  // A copy need not be made, so long as its original stays as it was.
  const original = shared.sets.onlyCopy(list)?.base;
  const [from, kind] = original ? [flow.recall(original, flow.itemsOf(list)), shared.kinds.get(original)] : [];
  const bounds = kind && shared.boundsInPile(kind);
  if (from) return flow.loadItem(flow.operate("+", from, flow.operate("-", place, 1)), undefined, bounds);
  return flow.loadItem(flow.operate("+", place, list.at), flow.itemsOf(list), bounds);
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
    const isSet = layout.variable.type.is === "truth" && isConstant(offset) && entryIs(context, layout, offset.low, 1);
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
    (offset && isConstant(offset) && !isConstant(a) && entryIs(context, layout, offset.low, b.low)) ||
    flow.operate("is", a, b)
  );
}

export function valueOf(context: Context, term: Term): Node {
  const { flow, shared } = context;
  const of = (inner: Term): Node => valueOf(context, inner);
  switch (term.is) {
    case "constant":
      return flow.of(term.value);
    case "slot":
      return isLocal(context, term.slot) ? lengthOf(context, term.slot) : flow.load("state", term.slot.at, ANY);
    case "read":
      return read(context, term);
    case "table":
      return flow.table(term.values, of(term.index));
    case "operate":
      if (term.operator === "is") return equals(context, term.left, term.right);
      if (term.operator === "is not") return flow.not(equals(context, term.left, term.right));
      return flow.operate(term.operator, of(term.left), of(term.right));
    case "calculate":
      return flow.calculate(term.operator, of(term.left), of(term.right), shared.siteOf(term));
    case "if":
      return either(
        flow,
        of(term.condition),
        () => of(term.yes),
        () => of(term.no),
      );
    case "within":
      return flow.within(of(term.value), term.low, of(term.high), shared.siteOf(term));
    case "neighbour": {
      const { list, step, ring, mask } = term;
      const value = of(term.value);
      return flow.ask("neighbour", [list.at, value, step, ring, mask], ANY, withLength(context, list));
    }
  }
}
