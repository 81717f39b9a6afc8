import type { Slot } from "../../ir/layout.ts";
import type { Operand, Procedure, StepOf } from "../../ir/lowered.ts";
import { stepsIn, writtenBy } from "../../ir/walk.ts";
import { ANSWERS } from "../../lower/terms.ts";
import { ANY, type Bounds, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import { type Compilation, type Context, forget } from "./context.ts";
import { isPure } from "./effects.ts";
import { savedFrame, storeCaller } from "./frames.ts";
import { contextFor, functionFor, invoke } from "./functions.ts";
import { isWorthInlining, writeOut } from "./inlining.ts";
import { takeList } from "./lists.ts";
import { localOf, setLocal } from "./locals.ts";
import { addCost, costOf } from "./step-costs.ts";
import { valueOf } from "./terms.ts";

const LONGEST_INLINED = 80;
const LONGEST_INLINED_ONCE = 400;

/** A function is made for each way in which its arguments are known to be, or not to be, none. */
function boundsOfArgument(shared: Compilation, slot: Slot, { low, high }: Node): Bounds {
  if (slot.type?.is === "list") return bounded(0, slot.size - 1);
  const bounds = shared.boundsOf(slot.type);
  if (bounds === ANY) return ANY;
  return high === 0 ? bounded(0, 0) : bounded(Math.min(1, Math.max(0, low)), bounds.high, -1, bounds.face);
}

/** Hands lists over, and gives every argument as its parameter's local. */
function handOver(
  context: Context,
  { procedure, args }: StepOf<"call">,
  values: readonly Node[],
  isInPlace: boolean,
): Node[] {
  return args.map((arg, index) => {
    const [slot, value] = [procedure.parameters[index]!, values[index]!];
    const only = isInPlace ? context.flow.itemsOf(slot) : undefined;
    return arg.is === "list"
      ? takeList(context, slot, arg.list, value, { at: slot.at + 1, size: slot.size - 1, only })
      : value;
  });
}

export function takeResult(context: Context, { procedure, result }: StepOf<"call">, value: Node): void {
  if (!result || !context.flow.isReachable) return;
  const isList = procedure.routine.result.is === "list";
  context.flow.set(result, isList ? takeList(context, result, procedure.result, value) : value);
}

function inlined(context: Context, step: StepOf<"call">, values: readonly Node[]): boolean {
  const { flow, shared, unit } = context;
  const { procedure } = step;
  const longest = shared.callSites.get(procedure) === 1 ? LONGEST_INLINED_ONCE : LONGEST_INLINED;
  if (!isWorthInlining(procedure)) return false;
  const key = `${procedure.index} ${values.map((value) => isConstant(value)).join()}`;
  return writeOut(context, key, longest, () => {
    const answers = Object.values(ANSWERS).flatMap((slot): [Slot, Node][] =>
      flow.locals.has(slot) ? [[slot, localOf(context, slot)]] : [],
    );
    flow.block((exit) => {
      const inner = contextFor(shared, unit, procedure, false, () => flow.leave(exit));
      inner.caller = { context, step };
      handOver(context, step, values, true).forEach((value, index) =>
        setLocal(inner, procedure.parameters[index]!, value),
      );
      flow.set(procedure.result, flow.of(0));
      inner.run(procedure.body);
    }, procedure.result);
    takeResult(context, step, localOf(context, procedure.result));
    flow.locals.delete(procedure.result);
    for (const [slot, answer] of answers) flow.set(slot, answer);
    return true;
  });
}

/**
 * Locals are JavaScript's own, so of a frame only the lists have to be put by while a procedure calls itself. But in a
 * game that was resumed, the outer call may be one that waits in its frame.
 */
function nested({ flow, shared }: Context, procedure: Procedure, call: (depth?: Node) => Node): Node {
  const { frame, stack, result, body, parameters, pauses } = procedure;
  if (!stack) return call();
  const hasLists = [...parameters, ...stepsIn(body).map(writtenBy)].some((slot) => slot && slot.size > 1);
  const depth = flow.load("state", stack.at, ANY);
  flow.guard(flow.operate(">", depth, Math.floor((stack.size - 1) / frame.size)));
  flow.guard(flow.operate(">=", depth, flow.bind({ is: "limit", name: "deepest" }, [], ANY)));
  const deeper = flow.operate("+", depth, 1);
  flow.store("state", stack.at, deeper);
  const saved = savedFrame(flow, frame, stack, depth);
  const isInside = hasLists || (pauses && shared.mode !== "random") ? depth : 0;
  flow.when(isInside, () => flow.act("copyWithin", [saved, frame.at, result.at]));
  const value = call(deeper);
  flow.when(isInside, () => flow.act("copyWithin", [frame.at, saved, flow.operate("+", saved, result.at - frame.at)]));
  flow.store("state", stack.at, depth);
  return value;
}

function localFor(context: Context, arg: Operand): Node {
  return arg.is === "list" ? localOf(context, arg.list) : valueOf(context, arg);
}

function run(context: Context, step: StepOf<"call">, values: readonly Node[]): void {
  const { flow, shared, unit } = context;
  const { procedure } = step;
  unit.cost.own++;
  if (inlined(context, step, values)) return;
  const given = values.map((value, index) =>
    boundsOfArgument(shared, procedure.parameters[index]!, flow.scope.best(value)),
  );
  const compiled = functionFor(shared, procedure, given);
  const value = nested(context, procedure, (depth) =>
    invoke(context, compiled, handOver(context, step, values, false), () => storeCaller(context, step, depth)),
  );
  forget(context, shared.effects.ofProcedure(procedure));
  takeResult(context, step, value);
}

/** A definition that is asked the same again, with nothing changed in between, is not worked out again. */
export function call(context: Context, step: StepOf<"call">): void {
  const { flow, shared, unit } = context;
  const { procedure, args, result } = step;
  const values = args.map((arg) => localFor(context, arg));
  const isPlain = procedure.routine.result.is !== "list" && args.every(({ is }) => is !== "list");
  if (!result || !isPlain || !isPure(procedure)) return run(context, step, values);
  const key = `call ${procedure.index} ${flow.moment} ${values.map(({ id }) => id).join()}`;
  const known = flow.scope.find(key);
  const cost = (known && shared.callCosts.get(key)) ?? costOf(unit, () => run(context, step, values));
  addCost(unit, cost);
  if (known) flow.set(result, known);
  else if (flow.isReachable && !cost.isCharged) {
    flow.scope.remember(key, localOf(context, result));
    shared.callCosts.set(key, { ...cost, own: Math.max(cost.own, shared.callCosts.get(key)?.own ?? 0) });
  }
}
