import { PLACED } from "../../ir/cards.ts";
import { PILE } from "../../ir/layout.ts";
import type { StepOf } from "../../ir/lowered.ts";
import { isConstant } from "../ssa/nodes.ts";
import { repeat } from "./bits.ts";
import { type Context, forget } from "./context.ts";
import { recountFaces } from "./face-counts.ts";
import { keepLeaving } from "./knowledge.ts";
import { putDown } from "./piles.ts";
import { isItemOf } from "./small-sets.ts";
import { addCost, isLong } from "./step-costs.ts";
import { valueOf } from "./terms.ts";

/** The move, if all that a loop does is put each card of a whole zone on top of another. */
function onlyMoveOf(loop: StepOf<"for">): StepOf<"move"> | undefined {
  const [step, another] = loop.body;
  if (step?.is !== "move" || another || step.card.is !== "within") return undefined;
  const card = step.card.value;
  const isPlaced =
    card.is === "operate" && card.operator === "|" && card.right.is === "constant" && card.right.value === PLACED;
  const isPlain = [step.from, step.depth].every((term) => term.is === "constant" && term.value === 0);
  return isPlaced && isPlain && isItemOf(card.left, loop) ? step : undefined;
}

/** With nobody watching, a pile that all goes to another need not be copied or closed up. False if this is not that. */
export function movedWhole(context: Context, loop: StepOf<"for">): boolean {
  const { flow, shared, unit } = context;
  const move = shared.mode === "directed" ? undefined : onlyMoveOf(loop);
  if (!move || loop.limit.is !== "slot") return false;
  const base = shared.sets.onlyCopy(loop.limit.slot)?.base;
  const [kind, first] = base ? [shared.kinds.get(base), flow.recall(base, flow.itemsOf(loop.limit.slot))] : [];
  if (!kind || !first || first.low <= PILE.cards) return false;
  const placesByAddress = new Int32Array(shared.program.layout.tableSize + 1);
  shared.program.layout.placeAddresses.forEach((address, place) => (placesByAddress[address + PILE.cards] = place));
  const [from, target, size] = [
    flow.table(placesByAddress, first),
    valueOf(context, move.to),
    valueOf(context, loop.limit),
  ];
  if (!isConstant(flow.operate("is", from, target), 0) || isLong(shared, size.high)) return false;
  addCost(unit, { own: size.high, prepaid: 0, asks: false });
  const regions = shared.effects.of([move]);
  forget(context, regions);
  repeat(flow, size, (position) => {
    const card = flow.loadItem(flow.operate("+", first, position), undefined, shared.boundsInPile(kind));
    const passage = { kind, card: flow.operate("|", card, PLACED), physical: card, from, target, depthSeenBy: -1 };
    keepLeaving(context, passage, 0, () => [
      flow.operate("+", flow.operate("+", first, position), 1),
      flow.operate("+", first, size),
    ]);
    putDown(context, passage, flow.of(0));
    recountFaces(context, card, from, -1);
    recountFaces(context, card, target, 1);
  });
  for (const part of [PILE.size, PILE.bagStart, PILE.bagEnd])
    flow.store("state", flow.operate("+", first, part - PILE.cards), 0);
  forget(context, regions);
  return true;
}
