import type { Kind } from "../../../dsl/model.ts";
import { ALL_WITNESSES, PHYSICAL, PLACED, WITNESS_SHIFT } from "../../ir/cards.ts";
import { type KnowledgeLayout, PILE, type Place } from "../../ir/layout.ts";
import { seatsOfWitness } from "../../runtime/piles.ts";
import { ANY, isConstant, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import type { Context } from "./context.ts";
import { copyNode, marksOn, ofPlace, pileAt } from "./places.ts";

/** Keeps up what the seats know, as runtime/knowledge.ts does. A plain move is written out, and the rest is left to that. */

/** A move, once its card has been found. */
export interface Passage {
  kind: Kind;
  /** As the rules have it, with how it was picked out. */
  card: Node;
  physical: Node;
  from: Node;
  target: Node;
  depthSeenBy: Value;
}

function seatsAt(context: Context, { seats }: KnowledgeLayout, place: Node, audience: (place: Place) => number): Node {
  return ofPlace(context, place, (each) => audience(each) & seats);
}

function without({ flow }: Context, seats: Value, others: Value): Node {
  return flow.operate("&", seats, flow.operate("^", others, -1));
}

function witnessesOf({ flow, shared }: Context, { seats }: KnowledgeLayout, card: Node): Node {
  const table = Int32Array.from(
    { length: ALL_WITNESSES + 1 },
    (_, witness) => seatsOfWitness(witness, shared.program.players) & seats,
  );
  return flow.table(table, flow.operate("&", flow.operate(">>", card, WITNESS_SHIFT), ALL_WITNESSES));
}

function seeingFace(context: Context, knowledge: KnowledgeLayout, { card, from, target }: Passage): Node {
  const { flow } = context;
  const [here, there] = [from, target].map((place) => seatsAt(context, knowledge, place, ({ seen }) => seen));
  return flow.operate("|", witnessesOf(context, knowledge, card), flow.operate("|", here!, there!));
}

/** How many of a pile's cards are in no order. A card was one of them if taking it makes this less. */
export function bagSize(context: Context, place: Node): Node {
  const { flow, shared } = context;
  const { game, layout } = shared.program;
  const mayHaveBag = ofPlace(context, place, ({ zone }) => Number(game.shuffled.has(zone)));
  if (!layout.knowledge || isConstant(mayHaveBag, 0)) return flow.of(0);
  const part = (offset: number): Node => flow.load("state", flow.operate("+", pileAt(context, place), offset), ANY);
  return flow.operate("-", part(PILE.bagEnd), part(PILE.bagStart));
}

/** `rest` gives the addresses of the cards that stay behind. */
export function keepLeaving(context: Context, passage: Passage, wasInBag: Value, rest: () => [Node, Node]): void {
  const { flow, shared } = context;
  const { game, layout } = shared.program;
  const { knowledge } = layout;
  if (!knowledge) return;
  const { card, physical, from } = passage;
  const isAlwaysKnown = ({ zone, seen, counted }: Place): boolean => seen === counted && !game.shuffled.has(zone);
  const unsure = seatsAt(context, knowledge, from, (place) => (isAlwaysKnown(place) ? 0 : place.counted));
  if (isConstant(unsure, 0)) return;
  const witnesses = witnessesOf(context, knowledge, card);
  const isPlaced = flow.operate("is", flow.operate("&", card, PHYSICAL | PLACED), flow.operate("|", physical, PLACED));
  const followers = flow.select(isPlaced, flow.select(witnesses, witnesses, -1), 0);
  const blind = seatsAt(context, knowledge, from, ({ seen, counted }) => counted & ~seen);
  const lost = flow.select(flow.of(wasInBag), unsure, without(context, blind, followers));
  const summary = (at: number): Node => flow.load("state", flow.operate("+", from, at), ANY);
  const matters = flow.operate(
    "|",
    flow.operate("&", lost, summary(knowledge.anyPlaced)),
    summary(knowledge.anySomewhere),
  );
  flow.when(matters, () =>
    flow.act("noteLeaving", [physical, from, ...rest(), lost, seeingFace(context, knowledge, passage)]),
  );
}

/** Call once the card has been put down. */
export function keepArrival(context: Context, passage: Passage): void {
  const { flow, shared } = context;
  const { layout } = shared.program;
  const { knowledge } = layout;
  if (!knowledge) return;
  const { kind, physical, target, depthSeenBy } = passage;
  const copy = copyNode(flow, physical);
  const address = flow.operate("+", copy, knowledge.faces);
  const blind = seatsAt(context, knowledge, target, ({ seen, counted }) => counted & ~seen);
  const knew = flow.operate("|", flow.load("state", address, ANY), seeingFace(context, knowledge, passage));
  const informed = flow.operate("&", blind, knew);
  flow.store(
    "state",
    address,
    flow.operate(
      "|",
      informed,
      seatsAt(context, knowledge, target, ({ seen }) => seen),
    ),
  );
  if (!isConstant(informed, 0)) {
    const summary = flow.operate("+", target, knowledge.anyPlaced);
    flow.store("state", summary, flow.operate("|", flow.load("state", summary, ANY), informed));
  }
  const lost = without(context, blind, depthSeenBy);
  flow.when(lost, () => flow.act("noteDisorder", [target, lost]));
  for (const mark of marksOn(context, kind)) {
    const value = flow.load("state", flow.operate("+", copy, mark.slot.at), ANY, mark.slot);
    flow.when(value, () => flow.act("noteMark", [layout.marks.indexOf(mark), copy]));
  }
}
