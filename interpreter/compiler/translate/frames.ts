import { HEAD, type Slot, STATUS } from "../../ir/layout.ts";
import type { Procedure, Step, StepOf } from "../../ir/lowered.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, type Bounds, bounded, type Node, union } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { type Compilation, type Context, halt } from "./context.ts";
import { type Entrance, entrancesOf, isPause } from "./entrances.ts";
import { lengthOf, setOfItems, storeItems } from "./lists.ts";
import { localOf } from "./locals.ts";

/**
 * Locals are JavaScript's own while a game runs. When a director stops it, each function on the way out stores those that
 * are live, and those of the rules written out in it, in the frames where the reference interpreter would have them.
 */

/** With more than this the game is given up, since a rule of many locals and many pauses would make code for each pair. */
export const MOST_LIVE_LOCALS = 100;

/** `offset` is how far from the procedure's own frame this call's frame lies. */
export function storeLocals(context: Context, slots: readonly Slot[], offset: Value = 0): void {
  const { flow, shared } = context;
  if (slots.length > MOST_LIVE_LOCALS) return flow.guard(1);
  for (const slot of slots) {
    const [at, value] = [flow.operate("+", offset, slot.at), lengthOf(context, slot)];
    const isSet = shared.sets.of(slot) !== undefined;
    if (isSet) storeItems(context, slot, { at: flow.operate("+", at, 1), size: slot.size - 1 });
    // Any other list's items are in place already, so long as something is seen to read them.
    flow.store("state", at, isSet || slot.size === 1 ? value : flow.ask("same", [value], ANY, flow.itemsOf(slot)));
  }
}

/** A local's value from its frame. What it was seen to be at every pause is a guess, which is tested. */
export function loadLocal(shared: Compilation, flow: Flow, slot: Slot, seen?: Bounds, type = slot.type): Node {
  const set = shared.sets.of(slot);
  const value = flow.load("state", slot.at, set || slot.size > 1 ? bounded(0, slot.size - 1) : shared.boundsOf(type));
  if (set) return setOfItems({ flow }, slot.at + 1, value, set.members);
  const site = seen && shared.siteOf(slot);
  return seen && site !== undefined ? flow.within(value, seen.low, flow.of(seen.high), site) : value;
}

/** Where the frame of a procedure's `depth`th call, from 1, is put by while there is a call inside it. */
export function savedFrame(flow: Flow, frame: Slot, stack: Slot, depth: Node): Node {
  return flow.operate("+", flow.operate("*", depth, frame.size), stack.at + 1 - frame.size);
}

function offsetOf(flow: Flow, { frame, stack }: Procedure, depth: Node | undefined): Value {
  if (!stack || !depth) return 0;
  const isInnermost = flow.operate("is", depth, flow.load("state", stack.at, ANY));
  return flow.select(isInnermost, 0, flow.operate("-", savedFrame(flow, frame, stack, depth), frame.at));
}

function noteBounds(context: Context, slots: readonly Slot[]): void {
  const { flow, shared } = context;
  for (const slot of slots) {
    const value = flow.scope.best(localOf(context, slot));
    shared.boundsAtPauses.set(slot, union([value, shared.boundsAtPauses.get(slot) ?? value]));
  }
}

function storeFrames(context: Context, pause: Entrance): void {
  const { flow, shared, procedure, depth, caller } = context;
  const slots = entrancesOf(procedure).liveAcross(pause);
  noteBounds(context, slots);
  if (shared.mode === "directed") {
    storeLocals(context, slots, offsetOf(flow, procedure, depth));
    if (caller) flow.store("state", procedure.frame.at, caller.step.point);
  }
  if (caller) storeFrames(caller.context, entrancesOf(caller.context.procedure).of(caller.step));
}

/** For when a function that was called has halted. `depth` is that call's, if its procedure can call itself. */
export function storeCaller(context: Context, step: StepOf<"call">, depth: Node | undefined): void {
  const { flow, shared, procedure } = context;
  if (shared.mode === "random" || !step.procedure.pauses) return;
  flow.when(flow.operate("is not", flow.load("state", HEAD.status, ANY), STATUS.over), () => {
    const frame = flow.operate("+", offsetOf(flow, step.procedure, depth), step.procedure.frame.at);
    if (shared.mode === "directed") flow.store("state", frame, step.point);
    storeFrames(context, entrancesOf(procedure).of(step));
  });
}

/** Stops the game at the pick that is being asked for. */
export function stop(context: Context): void {
  const { flow, procedure } = context;
  const asking = entrancesOf(procedure).of(context.step as Step);
  // A choice made alone is asked where it is offered, and the reference interpreter waits for it at the next step.
  const pause = asking.step.is === "offer" ? asking.next : asking;
  if (!pause || !isPause(pause.step)) throw new Error("a pick is asked for only where the rules can pause");
  flow.store("state", HEAD.point, pause.step.point);
  storeFrames(context, pause);
  halt(context);
}
