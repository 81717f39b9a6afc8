import { HEAD } from "../../ir/layout.ts";
import type { Procedure, Step } from "../../ir/lowered.ts";
import { Flow } from "../ssa/flow.ts";
import { ANY, type Bounds, bounded, type Node, union } from "../ssa/nodes.ts";
import { type Compilation, type CompiledFunction, type Context, halt, type Unit } from "./context.ts";
import { isPure } from "./effects.ts";
import { runAndSplit } from "./splitting.ts";
import { addCost, charge, costOf, isLong } from "./step-costs.ts";
import { runSteps } from "./steps.ts";

export function contextFor(
  shared: Compilation,
  unit: Unit,
  procedure: Procedure,
  isWhole: boolean,
  leave: Context["leave"],
): Context {
  const context: Context = {
    shared,
    unit,
    flow: unit.flow,
    procedure,
    isWhole,
    depth: procedure.stack && shared.mode === "directed" ? unit.flow.load("state", procedure.stack.at, ANY) : undefined,
    exits: new Map(),
    items: new Map(),
    turns: new Map(),
    leave,
    run: (steps) => runSteps(context, steps),
  };
  return context;
}

export function newUnit({ interned }: Compilation): Unit {
  return { flow: new Flow(interned), size: 0, cost: { own: 0, prepaid: 0, asks: false }, mayHalt: false };
}

function boundsOfResult(shared: Compilation, { routine, result }: Procedure): Bounds {
  const members = shared.sets.of(result)?.members;
  if (members !== undefined) return bounded(0, members, members);
  return routine.result.is === "list" ? bounded(0, result.size - 1) : shared.boundsOf(routine.result);
}

/** Makes a function that runs steps of a procedure to its end, given these locals. `onBegun` is told its number first. */
export function makeFunction(
  shared: Compilation,
  procedure: Procedure,
  locals: readonly [object, Bounds][],
  steps: readonly Step[],
  onBegun?: (number: number) => void,
): CompiledFunction {
  const unit = newUnit(shared);
  const { flow } = unit;
  const parameters = locals.map(([, bounds]) => flow.variable(bounds));
  const number = shared.addFunction(parameters, flow.out);
  onBegun?.(number);
  const results: Bounds[] = [];
  const context = contextFor(shared, unit, procedure, true, () => {
    const result = flow.of(flow.locals.get(procedure.result) ?? 0);
    results.push(result);
    flow.finish(result);
  });
  let { cost } = unit;
  const body = flow.fragment(() => {
    locals.forEach(([local, { low, high }], index) => flow.set(local, low === high ? low : parameters[index]!));
    cost = costOf(unit, () => runAndSplit(context, steps));
    if (flow.isReachable) context.leave();
  });
  const { stack } = procedure;
  if (stack || isLong(shared, cost.own)) cost = charge(flow, cost);
  if (stack) shared.prepaidInRecursion += cost.prepaid;
  flow.adopt(body);
  return { number, result: results.length > 0 ? union(results) : ANY, mayHalt: unit.mayHalt, cost };
}

/** The procedure as a function of its own, for arguments within these bounds. */
export function functionFor(shared: Compilation, procedure: Procedure, given: readonly Bounds[]): CompiledFunction {
  const key = `${procedure.index} ${given.map(({ low, high }) => `${low}..${high}`).join()}`;
  // This much holds for a procedure that calls itself while it is still being made.
  const noteBegun = (number: number): void =>
    void shared.compiled.set(key, {
      number,
      result: boundsOfResult(shared, procedure),
      mayHalt: !isPure(procedure),
      cost: { own: 0, prepaid: 0, asks: procedure.asks, isCharged: true },
    });
  const locals = procedure.parameters.map((slot, index): [object, Bounds] => [slot, given[index]!]);
  const compiled = shared.compiled.get(key) ?? makeFunction(shared, procedure, locals, procedure.body, noteBegun);
  shared.compiled.set(key, compiled);
  return compiled;
}

/** Calls a function, and stops too, after `onHalt`, if it has stopped the game. */
export function invoke(
  context: Context,
  { number, result, mayHalt, cost }: CompiledFunction,
  args: Node[],
  onHalt?: () => void,
): Node {
  const { flow, unit } = context;
  addCost(unit, cost);
  const value = flow.bind({ is: "call", callee: number }, args, result, { acts: true, isPinned: true });
  if (mayHalt)
    flow.when(flow.load("state", HEAD.status, ANY), () => {
      onHalt?.();
      halt(context);
    });
  return result.low === result.high ? flow.of(result.low) : value;
}
