import { FACE } from "../../ir/cards.ts";
import { PILE, type Place } from "../../ir/layout.ts";
import type { Program } from "../../ir/lowered.ts";
import type { Context, Specialising } from "../context.ts";
import { FACE_COUNTS, SCRATCH } from "../scratch.ts";
import type { SmallSets } from "../small-sets.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import { ofPlace } from "./piles.ts";

/**
 * A large pile that is chosen from has its stock kept: a bit for each face that it holds, and then how many of each.
 * A choice then need not look through it.
 */
export type FaceCounts = Map<Place, number>;

const FEWEST_CARDS = 12;

export function faceCountsOf({ layout, initial }: Program, { unmarked }: SmallSets): FaceCounts {
  const large = layout.places.filter(({ zone, at }) => unmarked.has(zone) && initial[at + PILE.size]! >= FEWEST_CARDS);
  return new Map(
    large.slice(0, FACE_COUNTS.most).map((place, index) => [place, SCRATCH.stocks + index * FACE_COUNTS.size]),
  );
}

/** The faces in the pile whose cards lie from an address, if its stock is kept. */
export function facesCounted({ flow, shared }: Context, from: Node, members: number): Node | undefined {
  const [, at] = [...shared.stocks].find(([place]) => isConstant(from, place.at + PILE.cards)) ?? [];
  return at === undefined ? undefined : flow.load("scratch", at, bounded(0, members, members));
}

export function recountFaces(context: Context, card: Node, place: Node, change: 1 | -1): void {
  const { flow, shared } = context;
  if (shared.stocks.size === 0) return;
  const stock = ofPlace(context, place, (each) => shared.stocks.get(each) ?? 0);
  flow.when(stock, () => {
    const face = flow.operate("&", card, FACE);
    const at = flow.operate("+", stock, face);
    const [count, faces] = [flow.operate("+", flow.load("scratch", at, ANY), change), flow.load("scratch", stock, ANY)];
    flow.store("scratch", at, count);
    flow.store(
      "scratch",
      stock,
      flow.operate(change > 0 ? "|" : "^", faces, flow.operate("<<", change > 0 ? 1 : flow.not(count), face)),
    );
  });
}

export function startFaceCounts({ stocks, program: { initial } }: Specialising, start: Flow): void {
  for (const [{ at, zone }, stock] of stocks) {
    const faces = initial.slice(at + PILE.cards, at + PILE.cards + initial[at + PILE.size]!).map((card) => card & FACE);
    start.store(
      "scratch",
      stock,
      faces.reduce((bits, face) => bits | (1 << face), 0),
    );
    for (const { value } of zone.holds.members)
      start.store("scratch", stock + value, faces.filter((face) => face === value).length);
  }
}
