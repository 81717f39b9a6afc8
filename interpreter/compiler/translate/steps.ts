import { HEAD, STATUS } from "../../ir/layout.ts";
import type { Step, StepOf } from "../../ir/lowered.ts";
import type { Exit } from "../ssa/flow.ts";
import { ANY } from "../ssa/nodes.ts";
import { call } from "./calls.ts";
import { chance, fix } from "./chance.ts";
import { offer, report, wait } from "./choices.ts";
import { type Context, type Cost, halt } from "./context.ts";
import { keepSaid } from "./journal.ts";
import { copy, push, rearrange } from "./list-steps.ts";
import { isLocal, setLocal } from "./locals.ts";
import { leaveLoops } from "./loop-turns.ts";
import { forLoop, openLoop } from "./loops.ts";
import { tell } from "./observations.ts";
import { move, show, shuffle } from "./piles.ts";
import { addCost, costOf } from "./step-costs.ts";
import { valueOf } from "./terms.ts";
import { assign } from "./variables.ts";

const MOST_CASES_TESTED = 3;

/** Only one arm is run, so only the dearest counts. */
function branches(context: Context, build: (arm: (steps: readonly Step[]) => () => void) => void): void {
  const { unit } = context;
  const costs: Cost[] = [];
  build((steps) => () => void costs.push(costOf(unit, () => context.run(steps))));
  for (const cost of costs) addCost(unit, cost, 0);
  unit.cost.own += costs.reduce((most, { own }) => Math.max(most, own), 0);
}

function cases(context: Context, step: StepOf<"cases">): void {
  const { flow } = context;
  const on = valueOf(context, step.on);
  const possible = step.cases
    .map(({ values, body }) => ({ values: values.filter((value) => value >= on.low && value <= on.high), body }))
    .filter(({ values, body }) => values.length > 0 && body.length > 0);
  branches(context, (arm) => {
    if (possible.flatMap(({ values }) => values).length > MOST_CASES_TESTED)
      return flow.cases(
        on,
        possible.map(({ values, body }) => ({ values, build: arm(body) })),
      );
    const from = (index: number): void => {
      const { values = [], body = [] } = possible[index] ?? {};
      const isTaken = values.reduce((any, value) => flow.operate("|", any, flow.operate("is", on, value)), flow.of(0));
      if (index < possible.length) flow.when(isTaken, arm(body), () => from(index + 1));
    };
    from(0);
  });
}

function runStep(context: Context, step: Step): void {
  const { flow, shared } = context;
  context.step = step;
  switch (step.is) {
    case "set": {
      const value = valueOf(context, step.value);
      return isLocal(context, step.slot)
        ? setLocal(context, step.slot, value)
        : flow.store("state", step.slot.at, value);
    }
    case "assign":
      return assign(context, step);
    case "push":
      return push(context, step);
    case "copy":
      return copy(context, step);
    case "reverse":
    case "rotate":
    case "put":
    case "distinct":
    case "take out":
    case "rank":
      return rearrange(context, step);
    case "if":
      return branches(context, (arm) =>
        flow.when(valueOf(context, step.condition), arm(step.body), arm(step.otherwise)),
      );
    case "cases":
      return cases(context, step);
    case "for":
      return forLoop(context, step);
    case "loop":
      return openLoop(context, step);
    case "break":
      leaveLoops(context, step);
      return flow.leave(context.exits.get(step.label) as Exit);
    case "return":
      leaveLoops(context, step);
      return context.leave();
    case "call":
      return call(context, step);
    case "chance":
      return chance(context, step);
    case "fix":
      return fix(context, step);
    case "move":
      return move(context, step);
    case "shuffle":
      return shuffle(context, step);
    case "show":
      return show(context, step);
    case "say":
      keepSaid(context, step);
      return tell(context, valueOf(context, step.audience), "say", step.message, (digest) =>
        digest.addHoles(step.args, shared.program.game.messages[step.message]?.holes ?? []),
      );
    case "offer":
      return offer(context, step);
    case "wait":
      return wait(context, step);
    case "report":
      return report(context, step);
    case "end": {
      const [outcome, winners] = [HEAD.outcome, HEAD.winners].map((at) => flow.load("state", at, ANY));
      flow.store("state", HEAD.status, STATUS.over);
      tell(context, -1, "end", outcome!, (digest) => digest.add(winners!));
      return halt(context);
    }
    case "fail":
      flow.guard(1);
      return flow.finish(0);
    case "note":
      return;
  }
}

export function runSteps(context: Context, steps: readonly Step[]): void {
  for (const step of steps) if (context.flow.isReachable) runStep(context, step);
}
