import type { Slot } from "../../ir/layout.ts";
import type { Step, StepOf } from "../../ir/lowered.ts";
import { slotsIn, stepsIn } from "../../ir/walk.ts";
import { liveIn } from "../ssa/liveness.ts";
import type { Context } from "./context.ts";
import { invoke, makeFunction } from "./functions.ts";
import { addressRead } from "./lists.ts";
import { isLocal } from "./locals.ts";
import { valueOf } from "./terms.ts";

/** V8 does not optimise a very long function, so a long rule, a long table or a column of many formulas is cut in parts. */
const LONGEST_PART = 1500;
const MEASURED_EVERY = 100;
const STEPS_IN_PART_OF_CASES = 200;

/** Hands what is left of the procedure to another function, with the locals that it needs. */
function handOn(context: Context, rest: readonly Step[]): void {
  const { flow, shared, procedure } = context;
  const needed = slotsIn(rest);
  const isSlot = (local: object): local is Slot => "at" in local && isLocal(context, local as Slot);
  const locals = [...flow.locals].filter(([local]) => (isSlot(local) ? needed.has(local) : !("is" in local)));
  const lists = locals.flatMap(([local]) => (isSlot(local) && local.size > 1 ? addressRead(context, local) : []));
  const part = makeFunction(shared, procedure, locals, rest);
  flow.set(procedure.result, invoke(context, part, [...locals.map(([, value]) => value), ...lists]));
  context.leave();
}

function groupsOf({ cases }: StepOf<"cases">): StepOf<"cases">["cases"][] {
  const groups: StepOf<"cases">["cases"][] = [];
  let room = 0;
  for (const each of cases) {
    if (room <= 0) {
      groups.push([]);
      room = STEPS_IN_PART_OF_CASES;
    }
    groups.at(-1)?.push(each);
    room -= 1 + stepsIn(each.body).length;
  }
  return groups;
}

/** False if the cases are few enough to stay together. */
function handOnByCase(context: Context, step: StepOf<"cases">, after: readonly Step[]): boolean {
  const groups = groupsOf(step);
  if (groups.length < 2) return false;
  const parts = groups.map((cases) => ({
    values: cases.flatMap(({ values }) => values),
    build: () => handOn(context, [{ ...step, cases }, ...after]),
  }));
  context.flow.cases(valueOf(context, step.on), parts);
  return true;
}

/** Runs steps that go to the end of their procedure, in a function of their own. */
export function runAndSplit(context: Context, steps: readonly Step[]): void {
  const { flow } = context;
  let unmeasured = 0;
  for (const [index, step] of steps.entries()) {
    if (!flow.isReachable) return;
    if (unmeasured > MEASURED_EVERY) {
      if (liveIn(flow.out).instructions.size > LONGEST_PART) return handOn(context, steps.slice(index));
      unmeasured = 0;
    }
    const isLast = steps.length - index <= 3;
    if (!(step.is === "cases" && isLast && handOnByCase(context, step, steps.slice(index + 1)))) context.run([step]);
    unmeasured += stepsIn([step]).length;
  }
}
