import { COPY_SHIFT, FACE, PHYSICAL } from "../../ir/cards.ts";
import type { Slot, StepOf, Term } from "../../ir/lowered.ts";
import type { Context } from "../context.ts";
import { countBits, type Helper } from "../helpers.ts";
import { HIGHEST_MEMBER, isItemOf, type SmallSet } from "../small-sets.ts";
import { ANY, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { eachMember, fold, nthMember, repeat, sizeOfSet } from "./bits.ts";
import { facesCounted } from "./face-counts.ts";
import { either, isLocal, localOf, valueOf } from "./terms.ts";

/** A list's local is its bits if it is a small set. If not, it is its length, and its items lie in its slot. */

/** The local that holds the address just past the top of the pile that is being chosen from. */
const CHOSEN_FROM = {};

/** Where to put a list's items. With `only`, they are not needed unless that is read. */
export interface Room {
  at: Value;
  size: number;
  only?: Node;
}

function roomOf({ flow, procedure, isWhole }: Context, list: Slot): Room {
  return {
    at: list.at + 1,
    size: list.size - 1,
    only: isWhole && list === procedure.result ? undefined : flow.itemsOf(list),
  };
}

/** Of any other local, its value. */
export function lengthOf(context: Context, list: Slot): Node {
  const local = localOf(context, list);
  return context.shared.sets.of(list) ? sizeOfSet(context.flow, local) : local;
}

/** The item that a member of a small set stands for. */
export function itemFor(context: Context, { ofPile }: SmallSet, member: Node): Node {
  if (!ofPile) return member;
  const bounds = bounded(1 + (1 << COPY_SHIFT), PHYSICAL, PHYSICAL, member.high);
  return context.flow.ask("topmostWithFace", [localOf(context, CHOSEN_FROM), member], bounds);
}

export function itemAt(context: Context, term: Term & { is: "read" }): Node {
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

const LONGEST_COPIED_WHOLE = 6;

/** A short list is copied with its spare room, which needs no loop. A variable's spare room must hold nothing foreign. */
function copyItems(
  { flow }: Context,
  { at, size, only }: Room,
  from: Value,
  reads: Node | undefined,
  length: Node,
): void {
  const item = (index: Value): Node => flow.loadItem(flow.operate("+", index, from), reads);
  const most = Math.min(length.high, size);
  if (most > LONGEST_COPIED_WHOLE)
    return repeat(flow, length, (index) => flow.storeItem(flow.operate("+", index, at), item(index), only));
  for (let index = 0; index < most; index++) {
    const value = only ? item(index) : flow.select(flow.operate(">", length, index), item(index), 0);
    flow.storeItem(flow.operate("+", index, at), value, only);
  }
}

/** Writes out the items of a list whose local is `value`. */
export function spread(context: Context, list: Slot, room: Room, value = localOf(context, list)): void {
  const { flow, shared } = context;
  const set = shared.sets.of(list);
  if (!set) return copyItems(context, room, list.at + 1, flow.itemsOf(list), value);
  eachMember(flow, value, (member, index) =>
    flow.storeItem(flow.operate("+", index, room.at), itemFor(context, set, member), room.only),
  );
}

/** Makes sure that a list's items lie in its slot, and gives what stands for them. */
export function inSlot(context: Context, list: Slot): Node {
  if (context.shared.sets.of(list)) spread(context, list, roomOf(context, list));
  return context.flow.itemsOf(list);
}

/** As `inSlot`, with its length too, as helpers expect. */
export function withLength(context: Context, list: Slot): Node {
  const items = inSlot(context, list);
  context.flow.storeItem(list.at, lengthOf(context, list), items);
  return items;
}

/** Gives a list the items of another, whose local is `value`. */
export function takeList(context: Context, list: Slot, source: Slot, value: Node, room = roomOf(context, list)): Node {
  const { flow, shared } = context;
  const length = shared.sets.of(source) ? sizeOfSet(flow, value) : value;
  flow.guard(flow.operate(">=", length, list.size), shared.siteOf(list));
  if (shared.sets.of(list)) return value;
  spread(context, source, room, value);
  return flow.narrowed(length, bounded(0, list.size - 1));
}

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
    const { at, only } = roomOf(context, list);
    const spare = most < list.size ? ([list, flow.locals.get(list)] as const) : undefined;
    flow.storeItem(flow.operate("+", before, at), item, only, spare);
    if (shared.sets.pushOf(list, before.low + 1) === step) flow.set(step, item);
    const length = flow.operate("+", before, 1);
    flow.set(list, flow.narrowed(length, bounded(0, list.size - 1), !spare));
  }
}

/** The set of the items that lie from an address, all of which are among `members`. */
export function setOfItems({ flow }: Context, from: Value, length: Node, members: number, reads?: Node): Node {
  // A shift looks only at the five lowest bits, which of a card in a small kind are its face.
  return fold(flow, length, 0, bounded(0, members, members), (index, bits) =>
    flow.operate("|", bits, flow.operate("<<", 1, flow.loadItem(flow.operate("+", index, from), reads))),
  );
}

export function copy(context: Context, { list, base, offset, length: wanted }: StepOf<"copy">): void {
  const { flow, shared } = context;
  if (isLocal(context, base)) return void flow.set(list, takeList(context, list, base, localOf(context, base)));
  const [from, length] = [flow.operate("+", valueOf(context, offset), base.at), valueOf(context, wanted)];
  const set = shared.sets.of(list);
  flow.guard(flow.operate(">=", length, list.size));
  flow.rememberWhile(base, flow.itemsOf(list), from);
  if (set) flow.set(CHOSEN_FROM, flow.operate("+", from, length));
  else copyItems(context, roomOf(context, list), from, undefined, length);
  const value = set
    ? (facesCounted(context, from, set.members) ?? setOfItems(context, from, length, set.members))
    : flow.narrowed(length, bounded(0, list.size - 1));
  flow.set(list, value);
}

function rework(context: Context, list: Slot, helper: Helper, args: Value[]): void {
  const { flow } = context;
  const { high } = lengthOf(context, list);
  flow.act(helper, [list.at, ...args], ANY, withLength(context, list));
  flow.set(list, flow.load("state", list.at, bounded(0, high)));
}

function takeOut(context: Context, { list, mask, value: term }: StepOf<"take out">): void {
  const { flow, shared } = context;
  const value = flow.operate("&", valueOf(context, term), mask);
  if (!shared.sets.of(list)) return rework(context, list, "takeOut", [value, mask]);
  const isSmall = flow.operate("&", flow.operate(">=", value, 0), flow.operate("<=", value, HIGHEST_MEMBER));
  const bit = either(
    flow,
    isSmall,
    () => flow.operate("<<", 1, value),
    () => 0,
  );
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
      const { at, only } = roomOf(context, list);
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

/** A list's address, as a value that keeps its items from being left out. */
export function addressRead(context: Context, list: Slot): Node {
  const { flow } = context;
  return flow.ask("same", [list.at], ANY, withLength(context, list));
}
