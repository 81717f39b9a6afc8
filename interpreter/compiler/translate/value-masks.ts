import { isMark } from "../../../dsl/model.ts";
import type { VariableLayout } from "../../ir/layout.ts";
import { SCRATCH } from "../../runtime/scratch.ts";
import type { Flow } from "../ssa/flow.ts";
import { liveIn } from "../ssa/liveness.ts";
import { ANY, bounded, type Node } from "../ssa/nodes.ts";
import type { Compilation, Context, ValueMask } from "./context.ts";
import { flipInLines } from "./line-masks.ts";
import { bitsBetween, HIGHEST_MEMBER } from "./small-sets.ts";

/**
 * Rules often ask of each square, column or player in turn whether a variable is some value. So which of its entries
 * are that value is kept as bits, and the whole question may then come down to one look-up: `mark is players[1]`
 * becomes that player's bitboard, and `has_line` a table of the 512 that there can be.
 */

const FEWEST_ENTRIES = 3;

function canHaveMasks({ variable, slot, stride }: VariableLayout): boolean {
  return !isMark(variable) && stride === 1 && slot.size >= FEWEST_ENTRIES && slot.size <= HIGHEST_MEMBER;
}

/** Whether one fixed entry of a variable is a value, if that can be kept as a bit. */
export function entryIs(
  { flow, shared }: Context,
  layout: VariableLayout,
  index: number,
  value: number,
): Node | undefined {
  const known = shared.valueMasks.find((mask) => mask.layout === layout && mask.value === value);
  if (!canHaveMasks(layout) || index < 0 || index >= layout.slot.size) return undefined;
  const hasRoom = !shared.areMasksSettled && shared.valueMasks.length < SCRATCH.faceCounts - SCRATCH.valueMasks;
  if (!known && !hasRoom) return undefined;
  const mask = known ?? { layout, value, at: SCRATCH.valueMasks + shared.valueMasks.length, reads: [] };
  if (!known) shared.valueMasks.push(mask);
  const bits = flow.load("scratch", mask.at, bounded(0, bitsBetween(0, layout.slot.size - 1)), layout.slot, false);
  mask.reads.push(bits);
  return flow.operate("&", flow.operate(">>", bits, index), 1);
}

function update(flow: Flow, masks: readonly ValueMask[], index: Node, value: Node): void {
  for (const mask of masks) {
    const [bit, bits] = [flow.operate("<<", 1, index), flow.load("scratch", mask.at, ANY)];
    const others = flow.operate("&", bits, flow.operate("^", bit, -1));
    const own = flow.operate("is", value, mask.value);
    const changed =
      own.low === 1 ? flow.operate("|", bits, bit) : flow.operate("|", others, flow.operate("<<", own, index));
    flow.store("scratch", mask.at, changed);
  }
}

/** Leaves room to bring a variable's masks up to date, those of line-masks.ts too, once it is known which are read. */
export function noteChange(
  { flow, shared }: Context,
  layout: VariableLayout,
  index: Node,
  old: Node,
  value: Node,
): void {
  if (layout.slot.size === 1) return;
  const fill = flow.later();
  const isOwn = (mask: { layout: VariableLayout }): boolean => mask.layout === layout;
  shared.upkeep.push(() =>
    fill(() => {
      update(flow, shared.valueMasks.filter(isOwn), index, value);
      for (const held of [old, value]) flipInLines(flow, shared.lineMasks.filter(isOwn), index, held);
    }),
  );
}

/** Keeps up, in the code made since it was last called, the masks that the whole game's code reads. */
export function keepMasks(shared: Compilation): void {
  const { valueMasks, lineMasks, functions, upkeep } = shared;
  if (!shared.areMasksSettled && valueMasks.length + lineMasks.length > 0) {
    const live = functions.map(({ body }) => liveIn(body).nodes);
    const isRead = ({ reads }: { reads: Node[] }): boolean =>
      reads.some((node) => live.some((nodes) => nodes.has(node)));
    shared.valueMasks = valueMasks.filter(isRead);
    shared.lineMasks = lineMasks.filter(isRead);
  }
  shared.areMasksSettled = true;
  for (const fill of upkeep.splice(0)) fill();
}

/** Sets the bits for a new game. */
export function startValueMasks({ valueMasks, program }: Compilation, start: Flow): void {
  for (const { layout, value, at } of valueMasks) {
    const entries = program.initial.subarray(layout.slot.at, layout.slot.at + layout.slot.size);
    start.store(
      "scratch",
      at,
      entries.reduce((bits, entry, index) => bits | (Number(entry === value) << index), 0),
    );
  }
}

/** Sets the bits from whatever the state holds. */
export function rebuildValueMasks({ valueMasks }: Compilation, flow: Flow): void {
  for (const {
    layout: { slot },
    value,
    at,
  } of valueMasks) {
    let bits = flow.of(0);
    for (let index = 0; index < slot.size; index++) {
      const isValue = flow.operate("is", flow.load("state", slot.at + index, ANY, slot), value);
      bits = flow.operate("|", bits, flow.operate("<<", isValue, index));
    }
    flow.store("scratch", at, bits);
  }
}
