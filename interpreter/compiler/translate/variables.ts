import { isMark } from "../../../dsl/model.ts";
import { type Slot, sizePerOwner, type VariableLayout } from "../../ir/layout.ts";
import type { StepOf } from "../../ir/lowered.ts";
import { ANY, bounded, type Node, ZERO_OR_ONE } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { fold } from "./bits.ts";
import { type Context, UNMARKED_PILES } from "./context.ts";
import { keepMark } from "./knowledge.ts";
import { inSlot, lengthOf, storeItems } from "./lists.ts";
import { fitted } from "./locals.ts";
import { ifWatched, tell } from "./observations.ts";
import { ofPlace, placeOfCopy } from "./places.ts";
import { valueOf } from "./terms.ts";
import { noteChange } from "./value-masks.ts";

/** The seats that see the value at an index. */
function audienceOf({ flow }: Context, { variable: { seenBy }, extents }: VariableLayout, index: Node): Value {
  if (seenBy !== "owner") return seenBy === "everyone" ? -1 : 0;
  return flow.operate("<<", 1, flow.operate("/", index, sizePerOwner(extents)));
}

function assignList(context: Context, layout: VariableLayout, index: Node, list: Slot): void {
  const { flow } = context;
  const { slot, stride, mask, number } = layout;
  const at = flow.operate("+", flow.operate("*", index, stride), slot.at);
  const [first, length, audience] = [
    flow.operate("+", at, 1),
    lengthOf(context, list),
    audienceOf(context, layout, index),
  ];
  flow.guard(flow.operate(">=", length, stride));
  ifWatched(context, audience, () => {
    const items = inSlot(context, list);
    const resized = flow.operate("is not", flow.load("state", at, ANY), length);
    const changed = fold(flow, length, resized, ZERO_OR_ONE, (place, sofar) => {
      const [old, item] = [
        flow.loadItem(flow.operate("+", first, place), undefined),
        flow.loadItem(flow.operate("+", place, list.at + 1), items),
      ];
      return flow.operate("|", sofar, flow.truth(flow.operate("&", flow.operate("^", old, item), mask)));
    });
    flow.when(changed, () =>
      tell(context, audience, "value", number, (digest) =>
        digest.add(index).addItems(list.at + 1, length, mask, items),
      ),
    );
  });
  storeItems(context, list, { at: first, size: stride - 1 });
  flow.store("state", at, flow.narrowed(length, bounded(0, stride - 1)), slot);
}

export function assign(context: Context, { variable: layout, index: term, value: operand }: StepOf<"assign">): void {
  const { flow, shared } = context;
  const { slot, mask, number, variable } = layout;
  const index = valueOf(context, term);
  if (operand.is === "list") return assignList(context, layout, index, operand.list);
  const [at, value] = [flow.operate("+", index, slot.at), valueOf(context, operand)];
  const bounds = shared.boundsOfVariable(layout);
  const old = flow.load("state", at, bounds);
  const changed = flow.operate("&", flow.operate("^", old, value), mask);
  const stored =
    variable.type.is === "number"
      ? flow.within(value, bounds.low, flow.of(bounds.high), shared.siteOf(layout))
      : fitted(flow, value, bounds);
  flow.store("state", at, stored, slot);
  noteChange(context, layout, index, old, stored);
  const audience = audienceOf(context, layout, index);
  if (isMark(variable)) {
    const isUnmarked = ofPlace(context, placeOfCopy(context, index), ({ zone }) =>
      Number(shared.sets.unmarked.has(zone)),
    );
    flow.guard(flow.operate("&", isUnmarked, flow.truth(value)), UNMARKED_PILES);
    keepMark(context, layout, index, changed);
  }
  ifWatched(context, audience, () =>
    flow.when(changed, () => {
      if (isMark(variable)) flow.act("showMarkOf", [number, index]);
      else tell(context, audience, "value", number, (digest) => digest.add(index, flow.operate("&", value, mask)));
    }),
  );
}
