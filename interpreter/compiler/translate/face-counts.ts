import { FACE } from "../../ir/cards.ts";
import { PILE } from "../../ir/layout.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import { fold } from "./bits.ts";
import type { Compilation, Context } from "./context.ts";
import { ofPlace } from "./places.ts";
import { bitsOf } from "./small-sets.ts";

/**
 * For a large pile that is chosen from, the scratch holds a bit for each face that is in it, and then how many of each.
 * A choice then need not look through it.
 */

/** The faces in the pile whose cards lie from an address, if they are counted. */
export function facesCounted({ flow, shared }: Context, from: Node, members: number): Node | undefined {
  const [, at] = [...shared.faceCounts].find(([place]) => isConstant(from, place.at + PILE.cards)) ?? [];
  return at === undefined ? undefined : flow.load("scratch", at, bounded(0, members, members));
}

export function recountFaces(context: Context, card: Node, place: Node, change: 1 | -1): void {
  const { flow, shared } = context;
  if (shared.faceCounts.size === 0) return;
  const counts = ofPlace(context, place, (each) => shared.faceCounts.get(each) ?? 0);
  flow.when(counts, () => {
    const face = flow.operate("&", card, FACE);
    const at = flow.operate("+", counts, face);
    const [count, faces] = [
      flow.operate("+", flow.load("scratch", at, ANY), change),
      flow.load("scratch", counts, ANY),
    ];
    flow.store("scratch", at, count);
    const bit = flow.operate("<<", change > 0 ? 1 : flow.not(count), face);
    flow.store("scratch", counts, flow.operate(change > 0 ? "|" : "^", faces, bit));
  });
}

export function startFaceCounts({ faceCounts, program: { initial } }: Compilation, start: Flow): void {
  for (const [{ at, zone }, counts] of faceCounts) {
    const faces = initial.slice(at + PILE.cards, at + PILE.cards + initial[at + PILE.size]!).map((card) => card & FACE);
    start.store("scratch", counts, bitsOf(faces));
    for (const { value } of zone.holds.members)
      start.store("scratch", counts + value, faces.filter((face) => face === value).length);
  }
}

/** Counts whatever the state holds. */
export function rebuildFaceCounts({ faceCounts, program }: Compilation, flow: Flow): void {
  for (const [{ at, zone }, counts] of faceCounts) {
    for (const { value } of zone.holds.members) flow.store("scratch", counts + value, 0);
    const size = flow.load("state", at + PILE.size, bounded(0, program.layout.copiesOf(zone.holds)));
    const faces = fold(flow, size, 0, ANY, (position, sofar) => {
      const face = flow.operate("&", flow.load("state", flow.operate("+", position, at + PILE.cards), ANY), FACE);
      const count = flow.operate("+", face, counts);
      flow.store("scratch", count, flow.operate("+", flow.load("scratch", count, ANY), 1));
      return flow.operate("|", sofar, flow.operate("<<", 1, face));
    });
    flow.store("scratch", counts, faces);
  }
}
