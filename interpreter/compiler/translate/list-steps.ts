import { FACE } from "../../ir/cards.ts";
import type { Slot } from "../../ir/layout.ts";
import type { StepOf } from "../../ir/lowered.ts";
import { countBits, type Intrinsic } from "../../runtime/intrinsics.ts";
import { ANY, bounded } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import type { Context } from "./context.ts";
import { facesCounted } from "./face-counts.ts";
import { addressRead, CHOSEN_FROM, copyItems, lengthOf, setOfItems, takeList, targetOf, withLength } from "./lists.ts";
import { either, isLocal, localOf } from "./locals.ts";
import { HIGHEST_MEMBER } from "./small-sets.ts";
import { valueOf } from "./terms.ts";

export function push(context: Context, step: StepOf<"push">): void {
  const { flow, shared } = context;
  const { list } = step;
  const [item, set, before] = [valueOf(context, step.value), shared.sets.of(list), localOf(context, list)];
  const loop = shared.sets.onlyLoops.get(step);
  const most = (loop && context.turns.get(loop)) ?? Number.POSITIVE_INFINITY;
  if (most >= list.size && (!set || countBits(set.members) >= list.size))
    flow.guard(flow.operate(">=", lengthOf(context, list), list.size - 1));
  if (set) {
    const member = set.ofPile ? flow.operate("&", item, FACE) : item;
    flow.set(list, flow.operate("|", before, flow.operate("&", flow.operate("<<", 1, member), set.members)));
  } else {
    const { at, only } = targetOf(context, list);
    const spare = most < list.size ? ([list, flow.locals.get(list)] as const) : undefined;
    flow.storeItem(flow.operate("+", before, at), item, only, spare);
    if (shared.sets.pushOf(list, before.low + 1) === step) flow.set(step, item);
    const length = flow.operate("+", before, 1);
    flow.set(list, flow.narrowed(length, bounded(0, list.size - 1), !spare));
  }
}

export function copy(context: Context, { list, base, offset, length: wanted }: StepOf<"copy">): void {
  const { flow, shared } = context;
  if (isLocal(context, base)) return void flow.set(list, takeList(context, list, base, localOf(context, base)));
  const [from, length] = [flow.operate("+", valueOf(context, offset), base.at), valueOf(context, wanted)];
  const set = shared.sets.of(list);
  flow.guard(flow.operate(">=", length, list.size));
  flow.rememberWhile(base, flow.itemsOf(list), from);
  if (set) flow.set(CHOSEN_FROM, flow.operate("+", from, length));
  else copyItems(context, targetOf(context, list), from, undefined, length);
  const value = set
    ? (facesCounted(context, from, set.members) ?? setOfItems(context, from, length, set.members))
    : flow.narrowed(length, bounded(0, list.size - 1));
  flow.set(list, value);
}

function rework(context: Context, list: Slot, intrinsic: Intrinsic, args: Value[]): void {
  const { flow } = context;
  const { high } = lengthOf(context, list);
  flow.act(intrinsic, [list.at, ...args], ANY, withLength(context, list));
  flow.set(list, flow.load("state", list.at, bounded(0, high)));
}

function takeOut(context: Context, { list, mask, value: term }: StepOf<"take out">): void {
  const { flow, shared } = context;
  const value = flow.operate("&", valueOf(context, term), mask);
  if (!shared.sets.of(list)) return rework(context, list, "takeOut", [value, mask]);
  const isSmall = flow.operate("&", flow.operate(">=", value, 0), flow.operate("<=", value, HIGHEST_MEMBER));
  const bit = either(flow, isSmall, () => flow.operate("<<", 1, value), 0);
  flow.set(list, flow.operate("&", localOf(context, list), flow.operate("^", bit, -1)));
}

export function rearrange(
  context: Context,
  step: StepOf<"reverse" | "rotate" | "put" | "distinct" | "take out" | "rank">,
): void {
  const { flow, shared } = context;
  const { list } = step;
  switch (step.is) {
    case "reverse":
      return rework(context, list, "reverse", []);
    case "rotate":
      return rework(context, list, "rotate", [valueOf(context, step.value), step.mask]);
    case "put": {
      const { at, only } = targetOf(context, list);
      return flow.storeItem(flow.operate("+", valueOf(context, step.index), at), valueOf(context, step.value), only);
    }
    case "distinct":
      if (shared.sets.of(list)) return;
      if (step.copied) rework(context, list, "reverse", []);
      rework(context, list, "keepDistinct", [step.mask === "cards" ? 0 : step.mask]);
      if (step.copied) rework(context, list, "reverse", []);
      return;
    case "take out":
      return takeOut(context, step);
    case "rank": {
      const keys = addressRead(context, step.keys);
      if (step.keep === "sorted") return rework(context, list, "sortBy", [keys]);
      return rework(context, list, "keepBest", [keys, step.keep === "highest" ? 1 : -1]);
    }
  }
}
