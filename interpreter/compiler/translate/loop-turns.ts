import { HEAD } from "../../ir/layout.ts";
import type { Step, StepOf } from "../../ir/lowered.ts";
import { TURNS } from "../../runtime/runaway.ts";
import { ANY, type Node } from "../ssa/nodes.ts";
import type { Context } from "./context.ts";
import { entrancesOf } from "./entrances.ts";

/** An open loop that a game can be stopped in counts its turns as runaway.ts does, so that an error later blames the same loop. */

function canStopIn({ shared, procedure }: Context): boolean {
  return shared.mode === "directed" && procedure.pauses;
}

function isCounted(context: Context, step: Step): step is StepOf<"loop"> {
  return step.is === "loop" && canStopIn(context) && entrancesOf(context.procedure).pausesIn(step);
}

export function countTurn(context: Context, loop: StepOf<"loop">): void {
  if (!isCounted(context, loop)) return;
  const { flow } = context;
  const { at } = loop.turns;
  const part = (offset: number): Node => flow.load("state", at + offset, ANY);
  const [all, decisions] = [part(TURNS.all), flow.load("state", HEAD.decisions, ANY)];
  const isFresh = flow.operate("|", flow.not(all), flow.operate("is not", part(TURNS.decision), decisions));
  flow.store("state", at + TURNS.recent, flow.operate("+", flow.select(isFresh, 0, part(TURNS.recent)), 1));
  flow.store("state", at + TURNS.all, flow.operate("+", all, 1));
  flow.store("state", at + TURNS.decision, decisions);
}

export function leaveLoops(context: Context, step: StepOf<"break" | "return">): void {
  if (!canStopIn(context)) return;
  for (let { loop } = entrancesOf(context.procedure).of(step); loop; loop = loop.loop) {
    const left = loop.step as StepOf<"for" | "loop">;
    if (step.is === "break" && left.label === step.label) return endCount(context, left);
    endCount(context, left);
  }
}

function endCount(context: Context, loop: Step): void {
  if (isCounted(context, loop)) context.flow.store("state", loop.turns.at + TURNS.all, 0);
}
