import { COPY_SHIFT, PHYSICAL } from "../../ir/cards.ts";
import type { Slot } from "../../ir/layout.ts";
import { ANY, bounded, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { eachMember, fold, repeat, sizeOfSet } from "./bits.ts";
import type { Context } from "./context.ts";
import { localOf } from "./locals.ts";
import type { SmallSet } from "./small-sets.ts";

/** A list's local is its bits if it is a small set. If not, it is its length, and its items lie in its slot. */

/** The local that holds the address just past the top of the pile that is being chosen from. */
export const CHOSEN_FROM = {};

/** Where to put a list's items. With `only`, they are not needed unless that is read. */
export interface ListTarget {
  at: Value;
  size: number;
  only?: Node;
}

export function targetOf({ flow, procedure, isWhole }: Context, list: Slot): ListTarget {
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

const LONGEST_COPIED_WHOLE = 6;

/** A short list is copied with its spare room, which needs no loop. A variable's spare room must hold nothing foreign. */
export function copyItems(
  { flow }: Context,
  { at, size, only }: ListTarget,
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
export function storeItems(context: Context, list: Slot, room: ListTarget, value = localOf(context, list)): void {
  const { flow, shared } = context;
  const set = shared.sets.of(list);
  if (!set) return copyItems(context, room, list.at + 1, flow.itemsOf(list), value);
  eachMember(flow, value, (member, index) =>
    flow.storeItem(flow.operate("+", index, room.at), itemFor(context, set, member), room.only),
  );
}

/** Makes sure that a list's items lie in its slot, and gives what stands for them. */
export function inSlot(context: Context, list: Slot): Node {
  if (context.shared.sets.of(list)) storeItems(context, list, targetOf(context, list));
  return context.flow.itemsOf(list);
}

/** As `inSlot`, with its length too, as intrinsics expect. */
export function withLength(context: Context, list: Slot): Node {
  const items = inSlot(context, list);
  context.flow.storeItem(list.at, lengthOf(context, list), items);
  return items;
}

/** Gives a list the items of another, whose local is `value`. */
export function takeList(
  context: Context,
  list: Slot,
  source: Slot,
  value: Node,
  room = targetOf(context, list),
): Node {
  const { flow, shared } = context;
  const length = shared.sets.of(source) ? sizeOfSet(flow, value) : value;
  flow.guard(flow.operate(">=", length, list.size), shared.siteOf(list));
  if (shared.sets.of(list)) return value;
  storeItems(context, source, room, value);
  return flow.narrowed(length, bounded(0, list.size - 1));
}

/** The set of the items that lie from an address, all of which are among `members`. */
export function setOfItems(
  { flow }: Pick<Context, "flow">,
  from: Value,
  length: Node,
  members: number,
  reads?: Node,
): Node {
  // A shift looks only at the five lowest bits, which of a card in a small kind are its face.
  return fold(flow, length, 0, bounded(0, members, members), (index, bits) =>
    flow.operate("|", bits, flow.operate("<<", 1, flow.loadItem(flow.operate("+", index, from), reads))),
  );
}

/** A list's address, as a value that keeps its items from being left out. */
export function addressRead(context: Context, list: Slot): Node {
  const { flow } = context;
  return flow.ask("same", [list.at], ANY, withLength(context, list));
}
