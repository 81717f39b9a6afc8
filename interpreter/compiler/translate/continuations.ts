import type { Slot } from "../../ir/layout.ts";
import type { Procedure, Step, StepOf } from "../../ir/lowered.ts";
import { stepsIn, writtenBy } from "../../ir/walk.ts";
import type { Flow } from "../ssa/flow.ts";
import { ANY, type Node } from "../ssa/nodes.ts";
import { takeResult } from "./calls.ts";
import { wait } from "./choices.ts";
import type { Compilation, Context } from "./context.ts";
import { type Entrance, entrancesOf, isLoop } from "./entrances.ts";
import { loadLocal, MOST_LIVE_LOCALS, savedFrame, storeLocals } from "./frames.ts";
import { contextFor, newUnit } from "./functions.ts";
import { weightOf } from "./inlining.ts";
import { laterTurns } from "./loops.ts";
import { runAndSplit } from "./splitting.ts";
import { charge, costOf } from "./step-costs.ts";

/**
 * A stopped game goes on through continuations. Each loads a frame, runs a stretch of one procedure, stores what is live,
 * and gives the number of the next. The first numbers are the program's points, and 0 is the end.
 *
 *     rule turn:                    stopped at the choice, the game goes on through:
 *       for each card in hand:
 *         player chooses …          1. the choice, and the rest of this turn of the loop
 *         score(card)               2. the loop's later turns, and the rest of the rule
 *       draw_up                     3. the point after the call of `turn`, and so on outwards
 *
 * A stretch ends at the end of a turn of a loop, or when it has grown long. What follows is shared by all the points that
 * lead there, so a step is translated only a few times, however many pauses come before it.
 */

const HEAVIEST_STRETCH = 80;

const weights = new WeakMap<Step, number>();

function weightOfStep(step: Step): number {
  const weight = weights.get(step) ?? weightOf([step]);
  weights.set(step, weight);
  return weight;
}

/** The faces of a pile that is being chosen from stand for its cards only in the function that found them. */
function canEndBefore({ sets }: Compilation, entrance: Entrance): boolean {
  const live = entrancesOf(entrance.procedure).liveAt(entrance);
  return live.every((slot) => !sets.of(slot)?.ofPile);
}

/** The steps that are run after the first, and where that leaves off. */
function stretchAfter(shared: Compilation, first: Entrance): { steps: Step[]; end?: Entrance } {
  const steps: Step[] = [];
  let [end, room] = [first.next, HEAVIEST_STRETCH];
  for (; end && !end.isBetweenTurns; end = end.next) {
    room -= weightOfStep(end.step);
    if (room < 0 && canEndBefore(shared, end)) break;
    steps.push(end.step);
  }
  return { steps, end };
}

function handOver(context: Context, entrance: Entrance | undefined): void {
  const { flow, shared, procedure } = context;
  if (!entrance) return context.leave();
  const { entrances, program } = shared;
  if (!entrances.includes(entrance)) entrances.push(entrance);
  storeLocals(context, entrancesOf(procedure).liveAt(entrance));
  flow.finish(program.points.length + entrances.indexOf(entrance));
}

/** Runs code that lies inside loops that were begun elsewhere, and may break out of them. */
function insideLoops(context: Context, loop: Entrance | undefined, build: () => void): void {
  if (!loop) return build();
  const { flow, exits } = context;
  insideLoops(context, loop.loop, () => {
    flow.block((exit) => {
      exits.set((loop.step as StepOf<"for" | "loop">).label, exit);
      build();
    });
    if (flow.isReachable) handOver(context, loop.next);
  });
}

/** Takes a call's result, and gives the frame back to the call outside it, if there is one. */
function endCall(shared: Compilation, flow: Flow, { frame, stack, result, routine }: Procedure): Node {
  const value = loadLocal(shared, flow, result, undefined, routine.result);
  if (!stack) return value;
  const depth = flow.operate("-", flow.load("state", stack.at, ANY), 1);
  const saved = savedFrame(flow, frame, stack, depth);
  flow.store("state", stack.at, depth);
  flow.when(depth, () => flow.act("copyWithin", [frame.at, saved, flow.operate("+", saved, result.at - frame.at)]));
  return value;
}

function slotsWrittenIn(steps: readonly Step[]): Set<Slot> {
  return new Set(stepsIn(steps).flatMap((step) => writtenBy(step) ?? []));
}

function loadFrame(context: Context, first: Entrance, isPoint: boolean, live: Slot[], steps: Step[]): void {
  const { flow, shared, procedure } = context;
  // A local with no value yet would be forgotten at the end of a loop that gave it one.
  for (const slot of slotsWrittenIn([first.step, ...steps]))
    if (entrancesOf(procedure).isDeclaredBefore(slot, first)) flow.set(slot, 0);
  const changed = slotsWrittenIn([first.step]);
  for (const slot of live) {
    const isAsAtPause = isPoint || (first.isBetweenTurns && !changed.has(slot));
    flow.set(slot, loadLocal(shared, flow, slot, isAsAtPause ? shared.boundsAtPauses.get(slot) : undefined));
  }
}

function runFirst(context: Context, { step, isBetweenTurns }: Entrance, isPoint: boolean, result?: Node): void {
  context.step = step;
  if (isBetweenTurns && isLoop(step)) laterTurns(context, step);
  else if (result && step.is === "call") takeResult(context, step, result);
  // The options lie in the state by now, as they do for choices made at once.
  else if (isPoint && step.is === "wait") wait(context, { ...step, atOnce: true });
  else context.run([step]);
}

/** The rest of a procedure that begins with a long table, which has to be cut in parts as it is elsewhere. */
function tableAndRest({ procedure: { body }, step }: Entrance): Step[] | undefined {
  const index = step.is === "cases" && weightOfStep(step) > HEAVIEST_STRETCH ? body.indexOf(step) : -1;
  return index >= 0 && body.length - index <= 3 ? body.slice(index) : undefined;
}

/** A function, and the most steps that it can have been charged in advance when a decision comes. */
export interface Continuation {
  number: number;
  prepaid: number;
}

/** Undefined if its frame is too large to be worth loading. */
export function makeContinuation(shared: Compilation, number: number): Continuation | undefined {
  const { points } = shared.program;
  const isPoint = number < points.length;
  const first = isPoint ? entrancesOf(points[number]!).atPoint(number) : shared.entrances[number - points.length]!;
  const { procedure, step } = first;
  const live = isPoint ? entrancesOf(procedure).liveAcross(first) : entrancesOf(procedure).liveAt(first);
  if (live.length > MOST_LIVE_LOCALS) return undefined;

  const unit = newUnit(shared);
  const { flow } = unit;
  const result = isPoint && step.is === "call" ? endCall(shared, flow, step.procedure) : undefined;
  const context = contextFor(shared, unit, procedure, true, () => {
    storeLocals(context, procedure.routine.result.is === "nothing" ? [] : [procedure.result]);
    flow.finish(flow.load("state", procedure.frame.at, ANY));
  });
  const split = tableAndRest(first);
  const { steps, end } = split ? { steps: split, end: undefined } : stretchAfter(shared, first);
  const run = (): void => {
    if (split) {
      runAndSplit(context, split);
    } else {
      runFirst(context, first, isPoint, result);
      context.run(steps);
    }
    if (flow.isReachable) handOver(context, end);
  };
  let { cost } = unit;
  const body = flow.fragment(() => {
    loadFrame(context, first, isPoint, live, steps);
    cost = costOf(unit, () => insideLoops(context, first.loop, run));
  });
  const { prepaid } = charge(flow, cost);
  flow.adopt(body);
  return { number: shared.addFunction([], flow.out), prepaid };
}
