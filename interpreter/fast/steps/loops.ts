import { LARGEST_NUMBER } from "../../../dsl/limits.ts";
import type { Slot, StepOf } from "../../lowered.ts";
import { addCost, charge, costOf, LONGEST_UNCHARGED } from "../budget.ts";
import type { Context, Cost } from "../context.ts";
import type { Exit } from "../graph/flow.ts";
import { liveIn } from "../graph/liveness.ts";
import { type Bounds, bounded, isConstant, type Node } from "../graph/nodes.ts";
import { countBits } from "../helpers.ts";
import { allIn, changesGame, isSteady, writtenBy } from "../survey.ts";
import { writeOut } from "./attempts.ts";
import { hasMember, lowestMember, membersOf } from "./bits.ts";
import { itemFor } from "./lists.ts";
import { localOf, valueOf } from "./terms.ts";

const MOST_TURNS_WRITTEN_OUT = 16;
const LONGEST_WRITTEN_OUT = 200;

interface Changes {
  written: Set<Slot>;
  gameChanges: boolean;
}

const surveyed = new WeakMap<StepOf<"for" | "loop">, Changes>();

function changesIn(loop: StepOf<"for" | "loop">): Changes {
  let changes = surveyed.get(loop);
  if (!changes) {
    const steps = allIn(loop.body);
    changes = {
      written: new Set(steps.flatMap((step) => writtenBy(step) ?? [])),
      gameChanges: steps.some(changesGame),
    };
    surveyed.set(loop, changes);
  }
  return changes;
}

function boundsOfLocal({ shared }: Context, slot: Slot): Bounds {
  const members = shared.sets.of(slot)?.members;
  if (members !== undefined) return bounded(0, members, members);
  return slot.size > 1 ? bounded(0, slot.size - 1) : shared.boundsOf(slot.type);
}

/** A real loop, of at most `turns` turns. `start` begins each, and `end` makes ready for the next. */
function goRound(
  context: Context,
  step: StepOf<"for" | "loop">,
  turns: number,
  own: [object, Bounds][],
  start: (exit: Exit) => (() => void) | undefined,
): void {
  const { flow, unit, exits } = context;
  const { written, gameChanges } = changesIn(step);
  const carried = new Map([
    ...[...written].map((slot): [object, Bounds] => [slot, boundsOfLocal(context, slot)]),
    ...own,
  ]);
  if (gameChanges) flow.forget();
  flow.block((exit) =>
    flow.loop(carried, () => {
      exits.set(step.label, exit);
      const end = start(exit);
      let cost!: Cost;
      const turn = flow.piece(() => {
        cost = costOf(unit, () => context.run(step.body));
      });
      cost.own++;
      if (cost.own * turns > LONGEST_UNCHARGED) addCost(unit, charge(flow, cost));
      else addCost(unit, cost, turns);
      flow.adopt(turn);
      if (flow.isReachable) end?.();
    }),
  );
}

/** Writes each turn out, if that is short enough. `turn` is given what runs the loop's body. */
function unrolled(
  context: Context,
  step: StepOf<"for">,
  turns: number,
  turn: (index: number, exit: Exit, body: () => void) => void,
): boolean {
  const { flow, unit, exits } = context;
  if (turns > MOST_TURNS_WRITTEN_OUT) return false;
  return writeOut(context, step, LONGEST_WRITTEN_OUT, () => {
    let isShort = true;
    flow.block((exit) => {
      const outer = new Set(flow.locals.keys());
      for (let index = 0; index < turns && flow.isReachable && isShort; index++) {
        exits.set(step.label, exit);
        unit.cost.own++;
        turn(index, exit, () => context.run(step.body));
        for (const key of flow.locals.keys()) if (!outer.has(key)) flow.locals.delete(key);
        if (index === 1)
          isShort = liveIn(flow.out, flow.locals.values()).statements.size * turns <= 3 * LONGEST_WRITTEN_OUT;
      }
    });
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
  if (!isDone) {
    const turns = countBits(bits.ones);
    flow.set(rest, bits);
    goRound(
      context,
      step,
      turns,
      [
        [counter, bounded(0, turns)],
        [rest, bounded(0, bits.ones, bits.ones)],
      ],
      (exit) => {
        const [count, left] = [localOf(context, counter), localOf(context, rest)];
        flow.when(flow.not(left), () => flow.leave(exit));
        items.set(step, itemFor(context, set, lowestMember(flow, left)));
        return () =>
          flow.set(counter, flow.operate("+", count, 1)).set(rest, flow.operate("&", left, flow.operate("-", left, 1)));
      },
    );
  }
  items.delete(step);
  for (const key of [counter, rest]) flow.locals.delete(key);
}

function counting(context: Context, step: StepOf<"for">, limit: Node | undefined): void {
  const { flow } = context;
  const { counter } = step;
  const turns = Math.max(0, limit?.high ?? LARGEST_NUMBER);
  // Where the number of turns comes from the rules' tables, each written-out turn becomes part of a table too.
  const isFixed = limit && (isConstant(limit) || limit.curve || turns <= 1);
  const isDone =
    isFixed &&
    unrolled(context, step, turns, (index, exit, body) => {
      flow.when(flow.operate("<=", limit, index), () => flow.leave(exit));
      flow.set(counter, flow.of(index));
      body();
    });
  if (isDone) return;
  flow.set(counter, flow.of(0));
  goRound(context, step, turns, [[counter, bounded(0, turns)]], (exit) => {
    const count = localOf(context, counter);
    flow.when(flow.operate(">=", count, limit ?? valueOf(context, step.limit)), () => flow.leave(exit));
    flow.set(counter, flow.narrowed(count, bounded(0, turns - 1)));
    return () => flow.set(counter, flow.operate("+", count, 1));
  });
  flow.locals.delete(counter);
}

export function forLoop(context: Context, step: StepOf<"for">): void {
  const { limit } = step;
  const { written, gameChanges } = changesIn(step);
  if (!isSteady(limit, written, gameChanges)) counting(context, step, undefined);
  else if (limit.is === "slot" && context.shared.sets.of(limit.slot)) overSet(context, step, limit.slot);
  else counting(context, step, valueOf(context, limit));
}

export function openLoop(context: Context, step: StepOf<"loop">): void {
  goRound(context, step, Number.POSITIVE_INFINITY, [], () => undefined);
}
