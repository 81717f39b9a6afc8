import { HEAD, seatAt } from "../../ir/layout.ts";
import type { Program } from "../../ir/lowered.ts";
import { botStream, CHANCE_STREAM } from "../../runtime/random.ts";
import { TURNS } from "../../runtime/runaway.ts";
import type { SsaProgram } from "../ssa/instructions.ts";
import { ANY } from "../ssa/nodes.ts";
import { makeArrival } from "./arrival.ts";
import { type Cautions, Compilation, type Mode } from "./context.ts";
import { makeContinuation } from "./continuations.ts";
import { startFaceCounts } from "./face-counts.ts";
import { functionFor, newUnit } from "./functions.ts";
import { startLineMasks } from "./line-masks.ts";
import { seedStreams } from "./random-picks.ts";
import { keepMasks, startValueMasks } from "./value-masks.ts";

const MOST_SET_ONE_BY_ONE = 64;
/** Past this, the reference interpreter is left to say whether JavaScript's own stack will do. */
const DEEPEST_RECURSION = 100;
/** Of the allowance. A continuation may be charged more in advance than the code that it stands in for. */
const SPARE_FOR_CONTINUATIONS = 1 / 4;
const sitesOf = new WeakMap<Program, Map<object, number>>();

/** The function that plays a whole game from the start, given its index. */
function entryFor(shared: Compilation, main: number): number {
  const { program, mode } = shared;
  const { players, layout, initial, procedures, openLoops } = program;
  const { flow } = newUnit(shared);
  const index = flow.variable(ANY);
  const first = seatAt(players);
  const onTable = Array.from(
    { length: Math.min(layout.tableSize - first, MOST_SET_ONE_BY_ONE + 1) },
    (_, at) => first + at,
  );
  if (onTable.length > MOST_SET_ONE_BY_ONE || program.hasChoicesAtOnce || mode === "directed") flow.act("reset", []);
  else for (const at of [HEAD.status, HEAD.decisions, ...onTable]) flow.store("state", at, initial[at]!);
  for (const at of [HEAD.budget, ...procedures.flatMap(({ stack }) => stack?.at ?? [])]) flow.store("state", at, 0);
  const seats = Array.from({ length: players }, (_, seat) => botStream(seat));
  if (mode === "random") seedStreams(flow, index, program.chanceSites.length > 0 ? [CHANCE_STREAM, ...seats] : seats);
  if (mode === "directed")
    for (const at of [program.main.frame.at, ...openLoops.map(({ turns }) => turns.at + TURNS.all)])
      flow.store("state", at, 0);
  keepMasks(shared);
  startValueMasks(shared, flow);
  startLineMasks(shared, flow);
  startFaceCounts(shared, flow);
  flow.bind({ is: "call", callee: main }, [], ANY, { acts: true });
  return shared.addFunction([index], flow.out);
}

/** A whole game's code, to which more can be added. Each addition comes as the same program with another entry. */
export interface Translation extends SsaProgram {
  /** See arrival.ts. */
  arrival(): SsaProgram;
  /** See continuations.ts. Undefined if the reference interpreter has to go on from there. */
  continuation(number: number): SsaProgram | undefined;
}

export function translateProgram(program: Program, mode: Mode, cautions: Cautions): Translation {
  const sites = sitesOf.get(program) ?? new Map<object, number>();
  sitesOf.set(program, sites);
  const shared = new Compilation(program, mode, cautions, sites);
  const { number, cost } = functionFor(shared, program.main, []);
  const entry = entryFor(shared, number);
  const steps = Math.min(2 ** 30, program.game.limits.steps);
  const deepest = Math.max(1, Math.min(DEEPEST_RECURSION, Math.floor(steps / 2 / shared.prepaidInRecursion)));
  const stepsLeft = (prepaid: number): number => steps - prepaid - deepest * shared.prepaidInRecursion;
  const most = stepsLeft(cost.own + cost.prepaid);
  const allowance = mode === "random" ? most : Math.floor(most * (1 - SPARE_FOR_CONTINUATIONS));
  const whole = { functions: shared.functions, entry, allowance, deepest };
  return {
    ...whole,
    arrival: () => ({ ...whole, entry: makeArrival(shared) }),
    continuation: (wanted) => {
      const made = makeContinuation(shared, wanted);
      keepMasks(shared);
      return made && stepsLeft(made.prepaid) >= allowance ? { ...whole, entry: made.number } : undefined;
    },
  };
}
