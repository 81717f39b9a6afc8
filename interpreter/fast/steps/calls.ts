import { HEAD } from "../../layout.ts";
import { ANSWERS } from "../../lower/terms.ts";
import type { Operand, Procedure, Slot, StepOf } from "../../lowered.ts";
import { addCost, charge, costOf, LONGEST_UNCHARGED } from "../budget.ts";
import { type Compiled, type Context, forget, halt, type Specialising, type Unit } from "../context.ts";
import { Flow } from "../graph/flow.ts";
import { ANY, type Bounds, bounded, isConstant, type Node, union } from "../graph/nodes.ts";
import { allIn, changesNothing, writtenBy } from "../survey.ts";
import { weightOf, writeOut } from "./attempts.ts";
import { takeList } from "./lists.ts";
import { runSteps } from "./steps.ts";
import { localOf, setLocal, valueOf } from "./terms.ts";

const LONGEST_INLINED = 80;
const LONGEST_INLINED_ONCE = 400;
/** A definition often folds away to little, and a rule seldom. */
const HEAVIEST_INLINED = { definition: 150, rule: 50 };
/** Past this, the reference interpreter is left to say whether JavaScript's own stack will do. */
const DEEPEST_RECURSION = 100;

export function contextFor(
  shared: Specialising,
  unit: Unit,
  procedure: Procedure,
  isWhole: boolean,
  leave: (context: Context) => void,
): Context {
  const context: Context = {
    shared,
    unit,
    flow: unit.flow,
    procedure,
    isWhole,
    exits: new Map(),
    items: new Map(),
    turns: new Map(),
    leave: () => leave(context),
    run: (steps) => runSteps(context, steps),
  };
  return context;
}

export function newUnit({ interned }: Specialising): Unit {
  return { flow: new Flow(interned), size: 0, cost: { own: 0, prepaid: 0, asks: false }, mayHalt: false };
}

function boundsOfResult(shared: Specialising, { routine, result }: Procedure): Bounds {
  const members = shared.sets.of(result)?.members;
  if (members !== undefined) return bounded(0, members, members);
  return routine.result.is === "list" ? bounded(0, result.size - 1) : shared.boundsOf(routine.result);
}

/** A function is made for each way in which its arguments are known to be, or not to be, none. */
function boundsOfArgument(shared: Specialising, slot: Slot, { low, high }: Node): Bounds {
  if (slot.type?.is === "list") return bounded(0, slot.size - 1);
  const bounds = shared.boundsOf(slot.type);
  if (bounds === ANY) return ANY;
  return high === 0 ? bounded(0, 0) : bounded(Math.min(1, Math.max(0, low)), bounds.high, -1, bounds.face);
}

/** The procedure as a function of its own. */
export function functionFor(shared: Specialising, procedure: Procedure, given: readonly Bounds[]): Compiled {
  const key = `${procedure.index} ${given.map(({ low, high }) => `${low}..${high}`).join()}`;
  const known = shared.compiled.get(key);
  if (known) return known;
  const unit = newUnit(shared);
  const { flow } = unit;
  const parameters = given.map((bounds) => flow.variable(bounds));
  const number = shared.routines.push({ number: shared.routines.length, parameters, body: flow.out }) - 1;
  const { asks, stack, frame } = procedure;
  // This much holds for a procedure that calls itself while it is still being made.
  shared.compiled.set(key, {
    number,
    result: boundsOfResult(shared, procedure),
    mayHalt: !changesNothing(procedure),
    cost: { own: 0, prepaid: 0, asks },
  });
  const results: Bounds[] = [];
  const context = contextFor(shared, unit, procedure, true, (ended) => {
    const result = localOf(ended, procedure.result);
    results.push(result);
    flow.finish(result);
  });
  let { cost } = unit;
  const body = flow.piece(() => {
    parameters.forEach((node, index) =>
      flow.set(procedure.parameters[index]!, node.low === node.high ? flow.of(node.low) : node),
    );
    cost = costOf(unit, () => context.run(procedure.body));
    if (flow.isReachable) context.leave();
  });
  if (stack || cost.own > LONGEST_UNCHARGED) cost = charge(flow, cost);
  if (stack) shared.prepaidInRecursion += cost.prepaid * Math.min(DEEPEST_RECURSION + 1, 1 + stack.size / frame.size);
  flow.adopt(body);
  const compiled = { number, result: results.length > 0 ? union(results) : ANY, mayHalt: unit.mayHalt, cost };
  shared.compiled.set(key, compiled);
  return compiled;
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
    return arg.is === "list" ? takeList(context, slot, arg.list, value, { at: slot.at + 1, only }) : value;
  });
}

function takeResult(context: Context, { procedure, result }: StepOf<"call">, value: Node): void {
  if (!result || !context.flow.isReachable) return;
  const isList = procedure.routine.result.is === "list";
  context.flow.set(result, isList ? takeList(context, result, procedure.result, value) : value);
}

function inlined(context: Context, step: StepOf<"call">, values: readonly Node[]): boolean {
  const { flow, shared, unit } = context;
  const { procedure } = step;
  const longest = shared.callSites.get(procedure) === 1 ? LONGEST_INLINED_ONCE : LONGEST_INLINED;
  if (
    procedure.stack ||
    weightOf(procedure.body) > (changesNothing(procedure) ? HEAVIEST_INLINED.definition : HEAVIEST_INLINED.rule)
  )
    return false;
  const key = `${procedure.index} ${values.map((value) => isConstant(value)).join()}`;
  return writeOut(context, key, longest, () => {
    const answers = Object.values(ANSWERS).flatMap((slot): [Slot, Node][] =>
      flow.locals.has(slot) ? [[slot, localOf(context, slot)]] : [],
    );
    flow.block((exit) => {
      const inner = contextFor(shared, unit, procedure, false, () => flow.leave(exit));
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

/** Locals are JavaScript's own, so of a frame only the lists have to be put by while a procedure calls itself. */
function nested({ flow }: Context, { frame, stack, result, body, parameters }: Procedure, call: () => Node): Node {
  if (!stack) return call();
  const hasLists = [...parameters, ...allIn(body).map(writtenBy)].some((slot) => slot && slot.size > 1);
  const depth = flow.load("state", stack.at, bounded(0, DEEPEST_RECURSION + 1));
  flow.guard(flow.operate(">", depth, Math.min(DEEPEST_RECURSION, Math.floor((stack.size - 1) / frame.size))));
  flow.store("state", stack.at, flow.operate("+", depth, 1));
  const saved = flow.operate("+", flow.operate("*", depth, frame.size), stack.at + 1 - frame.size);
  const isInside = hasLists ? depth : 0;
  flow.when(isInside, () => flow.act("copyWithin", [saved, frame.at, result.at]));
  const value = call();
  flow.when(isInside, () => flow.act("copyWithin", [frame.at, saved, flow.operate("+", saved, result.at - frame.at)]));
  flow.store("state", stack.at, depth);
  return value;
}

function localFor(context: Context, arg: Operand): Node {
  return arg.is === "list" ? localOf(context, arg.list) : valueOf(context, arg);
}

export function call(context: Context, step: StepOf<"call">): void {
  const { flow, shared, unit } = context;
  const { procedure } = step;
  const values = step.args.map((arg) => localFor(context, arg));
  unit.cost.own++;
  if (inlined(context, step, values)) return;
  const given = values.map((value, index) =>
    boundsOfArgument(shared, procedure.parameters[index]!, flow.scope.best(value)),
  );
  const { number, result, mayHalt, cost } = functionFor(shared, procedure, given);
  addCost(unit, cost);
  const value = nested(context, procedure, () => {
    const args = handOver(context, step, values, false);
    const made = flow.bind({ is: "call", routine: number }, args, result, { acts: true, isPinned: true });
    if (mayHalt) flow.when(flow.load("state", HEAD.status, ANY), () => halt(context));
    return made;
  });
  forget(context, shared.effects.ofProcedure(procedure));
  takeResult(context, step, result.low === result.high ? flow.of(result.low) : value);
}
