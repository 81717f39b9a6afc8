import { LARGEST_NUMBER } from "../../../dsl/source.ts";
import type { Slot } from "../../ir/layout.ts";
import type { StepOf } from "../../ir/lowered.ts";
import { stepsIn, writtenBy } from "../../ir/walk.ts";
import type { Exit, Flow } from "../ssa/flow.ts";
import { liveIn } from "../ssa/liveness.ts";
import { ANY, type Bounds, bounded, isConstant, type Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { hasMember, lowestMember, membersOf } from "./bits.ts";
import { type Context, forget, SMALL } from "./context.ts";
import { isLoopInvariant, type Regions } from "./effects.ts";
import { weightOf, writeOut } from "./inlining.ts";
import { itemFor } from "./lists.ts";
import { localOf } from "./locals.ts";
import { countTurn } from "./loop-turns.ts";
import { skipIdleTurns } from "./sieve.ts";
import { bitsBetween } from "./small-sets.ts";
import { addCost, charge, costOf, isLong } from "./step-costs.ts";
import { valueOf } from "./terms.ts";
import { vectorised } from "./vectorise.ts";
import { walked } from "./walks.ts";
import { movedWhole } from "./whole-piles.ts";

const MOST_OF_FEW_TURNS = 3;
const LONGEST_WRITTEN_OUT = 300;
/** Going round costs about as much as a turn of this many statements. */
const SHORT_TURN = 12;
const MOST_WRITTEN_OUT = { reading: { turns: 64, weight: 500 }, changing: { turns: 16, weight: 60 } };

interface Changes {
  written: Set<Slot>;
  regions: Regions;
}

const loopChanges = new WeakMap<StepOf<"for" | "loop">, Changes>();

function changesIn({ shared }: Context, loop: StepOf<"for" | "loop">): Changes {
  let changes = loopChanges.get(loop);
  if (!changes) {
    const steps = stepsIn(loop.body);
    changes = {
      written: new Set(steps.flatMap((step) => writtenBy(step) ?? [])),
      regions: shared.effects.of(loop.body),
    };
    loopChanges.set(loop, changes);
  }
  return changes;
}

function boundsOfLocal({ shared, flow }: Context, slot: Slot): Bounds {
  // Like a number on the table, one that a loop changes is guessed to stay small.
  const start = slot.type?.is === "number" && !slot.type.optional ? flow.locals.get(slot) : undefined;
  if (start && start.low >= SMALL.low && start.high <= SMALL.high && shared.siteOf(slot) !== undefined) return SMALL;
  const members = shared.sets.of(slot)?.members;
  if (members !== undefined) return bounded(0, members, members);
  return slot.size > 1 ? bounded(0, slot.size - 1) : shared.boundsOf(slot.type);
}

/** A real loop, of at most `turns` turns. `start` begins each, and `end` makes ready for the next. */
function goRound(
  context: Context,
  step: StepOf<"for" | "loop">,
  turns: number,
  own: Iterable<[object, Bounds]>,
  start: (exit: Exit) => (() => void) | undefined,
  rework?: Parameters<Flow["loop"]>[3],
): void {
  const { flow, unit, exits } = context;
  const { written, regions } = changesIn(context, step);
  const carried = new Map([
    ...[...written].map((slot): [object, Bounds] => [slot, boundsOfLocal(context, slot)]),
    ...own,
  ]);
  const counts = [...written].filter((slot) => slot.type?.is === "number" && carried.get(slot) !== ANY);
  forget(context, regions);
  context.turns.set(step, turns);
  flow.block((exit) =>
    flow.loop(
      carried,
      () => {
        exits.set(step.label, exit);
        const end = start(exit);
        const cost = costOf(unit, () => context.run(step.body));
        cost.own++;
        const isCharged = isLong(context.shared, cost.own * turns);
        addCost(unit, cost, isCharged ? 1 : turns);
        if (!flow.isReachable) return;
        // The first turn is counted with the code round the loop, and each other is charged just before it.
        if (isCharged) addCost(unit, charge(flow, cost));
        for (const slot of counts)
          flow.set(
            slot,
            flow.within(localOf(context, slot), SMALL.low, flow.of(SMALL.high), context.shared.siteOf(slot)),
          );
        end?.();
      },
      regions === "all" ? undefined : regions,
      rework,
    ),
  );
}

/** A real loop whose counter goes up to `limit`, or else to the step's own, read afresh. `begin` starts each turn. */
function countRound(
  context: Context,
  step: StepOf<"for">,
  turns: number,
  limit: Value | undefined,
  begin: (count: Node) => void,
): void {
  const { flow } = context;
  const { regions: changes } = changesIn(context, step);
  const isWhole = limit !== undefined && isConstant(flow.of(limit)) && isConstant(localOf(context, step.counter), 0);
  const start = (exit: Exit): (() => void) => {
    const count = localOf(context, step.counter);
    flow.when(flow.operate(">=", count, limit ?? valueOf(context, step.limit)), () => flow.leave(exit));
    begin(flow.narrowed(count, bounded(0, turns - 1)));
    return () => flow.set(step.counter, flow.operate("+", count, 1));
  };
  goRound(context, step, turns, [[step.counter, bounded(0, turns)]], start, (body, variables) => {
    const counter = variables.get(step.counter) as Node;
    if (isWhole && changes !== "all")
      skipIdleTurns(flow, { body, counter, variables: [...variables.values()], turns, changes });
  });
}

/** Writes each turn out, if that is short enough. `turn` is given what runs the loop's body. */
function unrolled(
  context: Context,
  step: StepOf<"for">,
  turns: number,
  turn: (index: number, exit: Exit, body: () => void) => void,
): boolean {
  const { flow, unit, exits } = context;
  const { regions } = changesIn(context, step);
  const most = regions === "all" || regions.size > 0 ? MOST_WRITTEN_OUT.changing : MOST_WRITTEN_OUT.reading;
  if (turns > most.turns || (turns > 1 && weightOf(step.body) * turns > most.weight)) return false;
  const longest = Math.max(LONGEST_WRITTEN_OUT, SHORT_TURN * turns);
  context.turns.set(step, turns);
  return writeOut(context, step, longest, () => {
    let isShort = true;
    flow.block((exit) => {
      const outer = new Set(flow.locals.keys());
      for (let index = 0; index < turns && flow.isReachable && isShort; index++) {
        exits.set(step.label, exit);
        unit.cost.own++;
        turn(index, exit, () => context.run(step.body));
        for (const key of flow.locals.keys()) if (!outer.has(key)) flow.locals.delete(key);
        if (index === 1)
          isShort = liveIn(flow.out, flow.locals.values()).instructions.size * turns <= 3 * LONGEST_WRITTEN_OUT;
      }
    });
    for (const slot of flow.isReachable ? changesIn(context, step).written : [])
      if (context.shared.sets.of(slot) && flow.locals.has(slot))
        flow.set(slot, vectorised(flow, localOf(context, slot)));
    return isShort;
  });
}

function overSet(context: Context, step: StepOf<"for">, list: Slot): void {
  const { flow, shared, items } = context;
  const { counter } = step;
  const [bits, set, rest] = [localOf(context, list), shared.sets.of(list)!, {}];
  const members = membersOf(bits.ones);
  flow.set(counter, flow.of(0));
  const isDone = unrolled(context, step, members.length, (index, _, body) => {
    const member = members[index]!;
    const [count, isIn] = [localOf(context, counter), hasMember(flow, bits, member)];
    flow.when(isIn, () => {
      items.set(step, itemFor(context, set, flow.of(member)));
      body();
    });
    flow.set(counter, flow.operate("+", count, isIn));
  });
  const [first = 0] = members;
  if (!isDone && isConstant(bits, bitsBetween(first, first + members.length - 1))) {
    countRound(context, step, members.length, members.length, (count) =>
      items.set(step, itemFor(context, set, flow.operate("+", count, first))),
    );
  } else if (!isDone) {
    const carried = new Map<object, Bounds>().set(counter, bounded(0, members.length));
    flow.set(rest, bits);
    goRound(context, step, members.length, carried.set(rest, bounded(0, bits.ones, bits.ones)), (exit) => {
      const [count, left] = [localOf(context, counter), localOf(context, rest)];
      flow.when(flow.not(left), () => flow.leave(exit));
      items.set(step, itemFor(context, set, lowestMember(flow, left)));
      return () =>
        flow.set(counter, flow.operate("+", count, 1)).set(rest, flow.operate("&", left, flow.operate("-", left, 1)));
    });
  }
  items.delete(step);
  for (const key of [counter, rest]) flow.locals.delete(key);
}

function counting(context: Context, step: StepOf<"for">, limit: Node | undefined): void {
  const { flow } = context;
  const { counter } = step;
  const turns = Math.max(0, limit?.high ?? LARGEST_NUMBER);
  // Where the number of turns comes from the rules' tables, each written-out turn becomes part of a table too.
  const isFixed = limit && (isConstant(limit) || limit.lookup || turns <= MOST_OF_FEW_TURNS);
  const isDone =
    isFixed &&
    unrolled(context, step, turns, (index, exit, body) => {
      flow.when(flow.operate("<=", limit, index), () => flow.leave(exit));
      flow.set(counter, flow.of(index));
      body();
    });
  if (isDone) return;
  flow.set(counter, flow.of(0));
  countRound(context, step, turns, limit, (count) => flow.set(counter, count));
  flow.locals.delete(counter);
}

export function forLoop(context: Context, step: StepOf<"for">): void {
  if (movedWhole(context, step)) return;
  const { limit } = step;
  const { written, regions } = changesIn(context, step);
  if (!isLoopInvariant(limit, written, regions)) counting(context, step, undefined);
  else if (limit.is === "slot" && context.shared.sets.of(limit.slot)) overSet(context, step, limit.slot);
  else counting(context, step, valueOf(context, limit));
}

export function openLoop(context: Context, step: StepOf<"loop">): void {
  const { written, regions } = changesIn(context, step);
  const locals = [...written].filter((slot) => context.flow.locals.has(slot));
  const bounds = new Map(locals.map((slot) => [slot, boundsOfLocal(context, slot)]));
  if (regions !== "all" && regions.size === 0 && walked(context, step, bounds)) return;
  goRound(context, step, Number.POSITIVE_INFINITY, [], () => {
    countTurn(context, step);
    return undefined;
  });
}

/** The turns that follow one that has been taken already. */
export function laterTurns(context: Context, step: StepOf<"for" | "loop">): void {
  if (step.is === "loop") return openLoop(context, step);
  const { flow } = context;
  const { written, regions } = changesIn(context, step);
  const limit = isLoopInvariant(step.limit, written, regions) ? valueOf(context, step.limit) : undefined;
  flow.set(step.counter, flow.operate("+", localOf(context, step.counter), 1));
  countRound(context, step, Math.max(1, limit?.high ?? LARGEST_NUMBER), limit, (count) =>
    flow.set(step.counter, count),
  );
  flow.locals.delete(step.counter);
}
