import { HEAD, seatAt } from "../ir/layout.ts";
import type { Program } from "../ir/lowered.ts";
import { botStream, CHANCE_STREAM } from "../runtime/random.ts";
import { type Cautions, type Mode, Specialising } from "./context.ts";
import { HELPERS, type Host } from "./helpers.ts";
import { ANY } from "./ssa/nodes.ts";
import { GIVEN, Pools, printRoutines } from "./ssa/print.ts";
import { startFaceCounts } from "./translate/face-counts.ts";
import { functionFor, newUnit } from "./translate/functions.ts";
import { seedStreams } from "./translate/random-picks.ts";
import { keepValueMasks } from "./translate/value-masks.ts";

/** A program as JavaScript. Its text holds only numbers and names of its own: never a word of the game's. */
export interface Generated {
  source: string;
  words: Int32Array;
  bytes: Uint8Array;
  /** See budget.ts. Below 0, the game's limit on steps is too tight for generated code to keep. */
  allowance: number;
  /** How many times a rule may be running inside itself before the game is given up. */
  deepest: number;
}

const MOST_SET_ONE_BY_ONE = 64;
/** Past this, the reference interpreter is left to say whether JavaScript's own stack will do. */
const DEEPEST_RECURSION = 100;
const sitesOf = new WeakMap<Program, Map<object, number>>();

/** With room to spare after it, V8 can see that an index made from a byte is within an array, and does not test it. */
export function padded<Numbers extends Int32Array | Uint8Array>(
  Make: new (length: number) => Numbers,
  values: ArrayLike<number>,
): Numbers {
  const numbers = new Make(values.length + 1024);
  numbers.set(values);
  return numbers;
}

/** The function that plays a whole game from the start, given its index. */
function entryFor(shared: Specialising, main: number): number {
  const { program, mode, routines } = shared;
  const { players, layout, initial, procedures } = program;
  const { flow } = newUnit(shared);
  const index = flow.variable(ANY);
  const addresses = Array.from(
    { length: Math.min(layout.tableSize, MOST_SET_ONE_BY_ONE + seatAt(players) + 1) },
    (_, at) => at,
  );
  const onTable = addresses.slice(seatAt(players));
  if (onTable.length > MOST_SET_ONE_BY_ONE || program.hasChoicesAtOnce || mode === "directed") flow.act("reset", []);
  else for (const at of [HEAD.status, HEAD.decisions, ...onTable]) flow.store("state", at, initial[at]!);
  for (const at of [HEAD.budget, ...procedures.flatMap(({ stack }) => stack?.at ?? [])]) flow.store("state", at, 0);
  const seats = Array.from({ length: players }, (_, seat) => botStream(seat));
  if (mode === "random") seedStreams(flow, index, program.chanceSites.length > 0 ? [CHANCE_STREAM, ...seats] : seats);
  keepValueMasks(shared, flow);
  startFaceCounts(shared, flow);
  flow.bind({ is: "call", routine: main }, [], ANY, { acts: true });
  return routines.push({ number: routines.length, parameters: [index], body: flow.out }) - 1;
}

export function generate(program: Program, mode: Mode, cautions: Cautions = new Set()): Generated {
  const sites = sitesOf.get(program) ?? new Map<object, number>();
  sitesOf.set(program, sites);
  const shared = new Specialising(program, mode, cautions, sites);
  const { number, cost } = functionFor(shared, program.main, []);
  const [entry, pools] = [entryFor(shared, number), new Pools()];
  const functions = printRoutines(shared.routines, entry, pools);
  const steps = Math.min(2 ** 30, program.game.limits.steps);
  const deepest = Math.max(1, Math.min(DEEPEST_RECURSION, Math.floor(steps / 2 / shared.prepaidInRecursion)));
  return {
    source: `"use strict";\n${functions.join("\n")}\nreturn f${entry};`,
    words: padded(Int32Array, pools.words),
    bytes: padded(Uint8Array, pools.bytes),
    allowance: steps - cost.own - cost.prepaid - deepest * shared.prepaidInRecursion,
    deepest,
  };
}

let instances = 0;

/** Throws an EvalError where code generation is forbidden. */
export function instantiate(
  { source, words, bytes, allowance, deepest }: Generated,
  table: Host,
  scratch: Int32Array,
): (index: number) => void {
  const given: Record<keyof typeof GIVEN, unknown> = {
    state: table.state,
    scratch,
    table,
    words,
    bytes,
    allowance,
    deepest,
  };
  const values = new Map<string, unknown>([
    ...Object.entries(GIVEN).map(([what, name]): [string, unknown] => [name, given[what as keyof typeof GIVEN]]),
    ...Object.entries(HELPERS).map(([name, { run }]): [string, unknown] => [name, run]),
  ]);
  // V8 treats the arrays as constants only in code that has one instance, and it shares the code of equal texts.
  // oxlint-disable-next-line typescript/no-implied-eval
  const make = new Function(...values.keys(), `${source}//${instances++}`) as (
    ...args: unknown[]
  ) => (index: number) => void;
  return make(...values.values());
}
