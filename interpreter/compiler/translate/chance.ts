import { isCard, type Kind } from "../../../dsl/model.ts";
import { PILE } from "../../ir/layout.ts";
import type { ChanceSite, StepOf } from "../../ir/lowered.ts";
import { CHANCE_COST } from "../../runtime/runaway.ts";
import { bounded, isConstant, type Node } from "../ssa/nodes.ts";
import { nthMember, repeat } from "./bits.ts";
import type { Context } from "./context.ts";
import { inSlot, lengthOf } from "./lists.ts";
import { localOf } from "./locals.ts";
import { marksOn, pileAt } from "./places.ts";
import { pickEntry } from "./random-picks.ts";
import { addCost, charge, isLong } from "./step-costs.ts";
import { valueOf } from "./terms.ts";

function siteOf({ shared }: Context, { site }: StepOf<"chance" | "fix">): ChanceSite {
  return shared.program.chanceSites[site] as ChanceSite;
}

function byChance(context: Context, step: StepOf<"chance">): Node {
  const { flow, shared } = context;
  const { from, site } = step;
  if (!("at" in from)) {
    const [low, count] = [valueOf(context, from.low), valueOf(context, from.count)];
    const entry = pickEntry(context, count, () => ({ site, at: 0, low }));
    return flow.operate("+", low, entry);
  }
  const [at, size] = [from.at + 1, lengthOf(context, from)];
  const entry = pickEntry(context, size, () => ({ site, at, low: 0, reads: inSlot(context, from) }));
  if (shared.sets.of(from)) return nthMember(flow, localOf(context, from), entry);
  const [items, { type }] = [flow.itemsOf(from), siteOf(context, step)];
  const first = isCard(type) ? flow.ask("firstLikeCard", [at, entry], bounded(0, size.high), items) : entry;
  return flow.loadItem(flow.operate("+", first, at), items, shared.boundsOf(type));
}

export function chance(context: Context, step: StepOf<"chance">): void {
  context.unit.cost.own += CHANCE_COST;
  const value = byChance(context, step);
  context.flow.set(step.result, value);
}

/** The first of the bag's cards that cannot be told from the one picked. */
function firstLike(context: Context, kind: Kind, first: Node, entry: Node): Node {
  const { game, layout } = context.shared.program;
  if (layout.components.copies.get(kind)?.every((copies) => copies <= 1)) return entry;
  const isToldApart = game.zones.some(({ holds, tellsCopiesApart }) => holds === kind && tellsCopiesApart);
  const intrinsic = isToldApart || marksOn(context, kind).length > 0 ? "firstLikeCard" : "firstOfFace";
  return context.flow.ask(intrinsic, [first, entry], bounded(0, entry.high));
}

export function fix(context: Context, step: StepOf<"fix">): void {
  const { flow, shared, unit } = context;
  const { type } = siteOf(context, step);
  if (type.is !== "item") throw new Error("a pile holds cards");
  const room = bounded(0, shared.program.layout.copiesOf(type.kind));
  const [pile, count] = [pileAt(context, valueOf(context, step.place)), valueOf(context, step.count)];
  const part = (offset: number): Node => flow.load("state", flow.operate("+", pile, offset), room);
  const cardAt = (position: Node): Node => flow.operate("+", flow.operate("+", pile, PILE.cards), position);
  const [piles, card] = [shared.program.layout.piles.get(type.kind), shared.boundsInPile(type.kind)];
  const isTop = step.end === "top";
  const fixOne = (): void => {
    const [start, stop] = [part(PILE.bagStart), part(PILE.bagEnd)];
    const [first, size] = [cardAt(start), flow.narrowed(flow.operate("-", stop, start), room)];
    const drawn = pickEntry(context, size, () => ({ site: step.site, at: first, low: 0 }));
    const entry = firstLike(context, type.kind, first, drawn);
    const [picked, edge] = [flow.operate("+", first, entry), isTop ? cardAt(flow.operate("-", stop, 1)) : first];
    const [a, b] = [picked, edge].map((address) => flow.load("state", address, card)) as [Node, Node];
    flow.store("state", picked, b, piles);
    flow.store("state", edge, a, piles);
    if (isTop) flow.store("state", flow.operate("+", pile, PILE.bagEnd), flow.operate("-", stop, 1));
    else flow.store("state", flow.operate("+", pile, PILE.bagStart), flow.operate("+", start, 1));
  };
  const fixed = isTop ? flow.operate("-", part(PILE.size), part(PILE.bagEnd)) : part(PILE.bagStart);
  const inBag = flow.operate("-", part(PILE.bagEnd), part(PILE.bagStart));
  const asked = flow.operate("max", flow.operate("min", count, room.high), 0);
  const wanted = flow.operate("min", inBag, flow.operate("-", asked, fixed));
  const cost = { own: CHANCE_COST * Math.max(0, Math.min(count.high, room.high)), prepaid: 0, asks: false };
  flow.when(flow.operate(">", wanted, 0), () => {
    addCost(unit, isLong(shared, cost.own) ? charge(flow, cost) : cost);
    if (isConstant(count, 1)) return fixOne();
    flow.forget(piles);
    repeat(flow, wanted, fixOne);
    flow.forget(piles);
  });
}
