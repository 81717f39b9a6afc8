import type { Kind } from "../../../dsl/model.ts";
import { PHYSICAL, PLACED, WITNESS, WITNESS_SHIFT } from "../../ir/cards.ts";
import { type KnowledgeLayout, PILE, type Place, type Slot, type VariableLayout } from "../../ir/layout.ts";
import { audienceOfMark } from "../../runtime/knowledge.ts";
import { seatsOfWitness } from "../../runtime/piles.ts";
import { ANY, isConstant, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { repeat } from "./bits.ts";
import type { Context } from "./context.ts";
import { inSlot, lengthOf } from "./lists.ts";
import { copyNode, marksOn, ofPlace, pileAt, placeOfCopy } from "./places.ts";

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
    { length: WITNESS + 1 },
    (_, witness) => seatsOfWitness(witness, shared.program.players) & seats,
  );
  return flow.table(table, flow.operate("&", flow.operate(">>", card, WITNESS_SHIFT), WITNESS));
}

/** Who can follow which card of its pile it is, besides those who see the pile. */
function followersOf(context: Context, knowledge: KnowledgeLayout, card: Node, isPlaced: Node): Node {
  const witnesses = witnessesOf(context, knowledge, card);
  return context.flow.select(isPlaced, context.flow.select(witnesses, witnesses, -1), 0);
}

function addSeats({ flow }: Context, row: number, index: Node, seats: Node): void {
  if (isConstant(seats, 0)) return;
  const address = flow.operate("+", index, row);
  flow.store("state", address, flow.operate("|", flow.load("state", address, ANY), seats));
}

function seeingFace(context: Context, knowledge: KnowledgeLayout, { card, from, target }: Passage): Node {
  const { flow } = context;
  const [here, there] = [from, target].map((place) => seatsAt(context, knowledge, place, ({ seen }) => seen));
  return flow.operate("|", witnessesOf(context, knowledge, card), flow.operate("|", here!, there!));
}

/** How many of a pile's cards are in no order. A card was one of them if taking it makes this less. */
export function bagSize(context: Context, kind: Kind, place: Node): Node {
  const { flow, shared } = context;
  const { game, layout } = shared.program;
  if (!layout.knowledge) return flow.of(0);
  const mayHaveBag = ofPlace(context, place, ({ zone }) => Number(zone.holds === kind && game.shuffled.has(zone)));
  if (isConstant(mayHaveBag, 0)) return flow.of(0);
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
  const isPlaced = flow.operate("is", flow.operate("&", card, PHYSICAL | PLACED), flow.operate("|", physical, PLACED));
  const followers = followersOf(context, knowledge, card, isPlaced);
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
  addSeats(context, knowledge.anyPlaced, target, informed);
  const lost = without(context, blind, depthSeenBy);
  flow.when(lost, () => flow.act("noteDisorder", [target, lost]));
  for (const mark of marksOn(context, kind))
    keepMark(context, mark, copy, flow.load("state", flow.operate("+", copy, mark.slot.at), ANY, mark.slot));
}

export function keepMark(context: Context, mark: VariableLayout, copy: Node, isNews: Node): void {
  const { flow, shared } = context;
  const { layout, players } = shared.program;
  const [{ knowledge }, [domain]] = [layout, mark.variable.per];
  if (!knowledge || domain?.is !== "kind") return;
  const number = layout.marks.indexOf(mark);
  flow.when(isNews, () => {
    const place = placeOfCopy(context, copy, layout.piles.get(domain.kind));
    const plainly = (): void => {
      const knowers = seatsAt(context, knowledge, place, (each) => audienceOfMark(mark, each, players));
      flow.store("state", flow.operate("+", copy, knowledge.marks[number]!), knowers);
      addSeats(context, knowledge.anyPlaced, place, knowers);
    };
    flow.when(bagSize(context, domain.kind, place), () => flow.act("noteMark", [number, copy]), plainly);
  });
}

export function keepShown(context: Context, kind: Kind, cards: Slot, audience: Node): void {
  const { flow, shared } = context;
  const { layout } = shared.program;
  const { knowledge } = layout;
  if (!knowledge) return;
  const items = inSlot(context, cards);
  repeat(flow, lengthOf(context, cards), (index) => {
    const card = flow.loadItem(flow.operate("+", index, cards.at + 1), items);
    const copy = copyNode(flow, card);
    const place = placeOfCopy(context, copy);
    const seats = flow.operate(
      "&",
      audience,
      seatsAt(context, knowledge, place, ({ counted }) => counted),
    );
    const followers = flow.operate(
      "|",
      followersOf(context, knowledge, card, flow.truth(flow.operate("&", card, PLACED))),
      seatsAt(context, knowledge, place, ({ seen }) => seen),
    );
    const loose = flow.load("state", flow.operate("+", place, knowledge.anySomewhere), ANY);
    const doubts = flow.operate(
      "|",
      flow.operate("|", loose, without(context, seats, followers)),
      bagSize(context, kind, place),
    );
    const plainly = (): void => {
      addSeats(context, knowledge.faces, copy, seats);
      addSeats(context, knowledge.anyPlaced, place, seats);
    };
    const withCare = (): void => void flow.act("noteShown", [card, place, seats, followers]);
    flow.when(seats, () => flow.when(doubts, withCare, plainly));
  });
}
