import type { Kind, Zone } from "../../../dsl/model.ts";
import { FACE, PHYSICAL } from "../../ir/cards.ts";
import { PILE } from "../../ir/layout.ts";
import type { StepOf } from "../../ir/lowered.ts";
import { ANY, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import { type Context, forget } from "./context.ts";
import { recountFaces } from "./face-counts.ts";
import { bagSize, keepArrival, keepLeaving, keepShown, type Passage } from "./knowledge.ts";
import { withLength } from "./lists.ts";
import { either } from "./locals.ts";
import { ifWatched, tell } from "./observations.ts";
import { copyNode, marksOn, ofPlace, pileAt, placeOfCopy } from "./places.ts";
import { valueOf } from "./terms.ts";

function moveUnseen(context: Context, route: Omit<Passage, "physical">, depth: Node): void {
  const { flow, shared } = context;
  const { kind, card, from } = route;
  const piles = shared.program.layout.piles.get(kind);
  const lies = placeOfCopy(context, copyNode(flow, card), piles);
  const taken = (): Node => {
    const mask = flow.select(flow.operate("is", lies, from), PHYSICAL, FACE);
    const [pile, bag] = [pileAt(context, from), bagSize(context, kind, from)];
    const found = flow.act("takeFromPile", [pile, card, mask]);
    flow.guard(flow.operate("<", found, 0));
    flow.forget(piles);
    const physical = flow.narrowed(found, shared.boundsInPile(kind));
    keepLeaving(context, { ...route, physical }, flow.operate("is not", bag, bagSize(context, kind, from)), () => {
      const first = flow.operate("+", pile, PILE.cards);
      return [first, flow.operate("+", first, flow.load("state", pile, ANY))];
    });
    return physical;
  };
  const physical = either(flow, from, taken, () => flow.operate("&", card, PHYSICAL));
  putDown(context, { ...route, physical }, depth);
}

/** Puts down a card that has left its pile. */
export function putDown(context: Context, passage: Passage, depth: Node): void {
  const { flow, shared } = context;
  const { kind, physical, from, target } = passage;
  const { game, layout } = shared.program;
  const piles = layout.piles.get(kind);
  flow.store("state", flow.operate("+", copyNode(flow, physical), layout.locations.at), target, piles);
  const zoneOf = (place: Node): Node =>
    ofPlace(context, place, ({ zone }: { zone: Zone }) => game.zones.indexOf(zone) + 1);
  flow.when(flow.operate("is not", zoneOf(from), zoneOf(target)), () => {
    for (const { slot } of marksOn(context, kind))
      flow.store("state", flow.operate("+", copyNode(flow, physical), slot.at), 0, slot);
  });
  flow.when(target, () => {
    const pile = pileAt(context, target);
    if (!isConstant(depth, 0)) {
      flow.act("putIn", [pile, physical, depth]);
      return flow.forget(piles);
    }
    const size = flow.load("state", pile, bounded(0, layout.copiesOf(kind)), piles);
    flow.store("state", flow.operate("+", flow.operate("+", pile, PILE.cards), size), physical, piles);
    flow.store("state", pile, flow.narrowed(flow.operate("+", size, 1), bounded(1, layout.copiesOf(kind))), piles);
  });
  keepArrival(context, passage);
}

export function move(context: Context, step: StepOf<"move">): void {
  const { flow, shared } = context;
  const values = [step.card, step.from, step.to, step.depth, step.depthSeenBy].map((term) => valueOf(context, term));
  const [card, source, target, depth, depthSeenBy] = values as [Node, Node, Node, Node, Node];
  const kind = shared.program.game.kinds[step.kind] as Kind;
  const counters = shared.program.layout.places.reduce(
    (all, { zone, counted }) => (zone.holds === kind ? all | counted : all),
    0,
  );
  const watched = (): void => {
    flow.act("moveWatched", [step.kind, ...values]);
    forget(context, shared.effects.of([step]));
  };
  const from = either(flow, source, source, () =>
    placeOfCopy(context, copyNode(flow, card), shared.program.layout.piles.get(kind)),
  );
  const unseen = (): void => {
    flow.guard(flow.operate("&", flow.not(source), flow.not(copyNode(flow, card))));
    moveUnseen(context, { kind, card, from, target, depthSeenBy }, depth);
  };
  ifWatched(context, counters, watched, unseen);
  recountFaces(context, card, from, -1);
  recountFaces(context, card, target, 1);
}

export function shuffle(context: Context, step: StepOf<"shuffle">): void {
  const { flow } = context;
  const place = valueOf(context, step.place);
  const pile = pileAt(context, place);
  const size = flow.load("state", pile, ANY);
  flow.store("state", flow.operate("+", pile, PILE.bagStart), 0);
  flow.store("state", flow.operate("+", pile, PILE.bagEnd), size);
  if (context.shared.program.layout.knowledge) flow.act("noteShuffle", [place]);
  const counters = ofPlace(context, place, ({ counted }) => counted);
  tell(context, counters, "shuffle", place);
}

export function show(context: Context, { kind, cards, audience: term }: StepOf<"show">): void {
  const audience = valueOf(context, term);
  keepShown(context, context.shared.program.game.kinds[kind] as Kind, cards, audience);
  ifWatched(context, audience, () =>
    context.flow.act("show", [kind, cards.at, audience], ANY, withLength(context, cards)),
  );
}
