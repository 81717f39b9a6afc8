import { padded } from "../../runtime/execution.ts";
import { type Host, INTRINSICS } from "../../runtime/intrinsics.ts";
import type { SsaFunction, SsaProgram } from "../ssa/instructions.ts";
import { GIVEN, Pools, Printer } from "./print.ts";

/** A program as JavaScript. Its text holds only numbers and names of its own: never a word of the game's. */
export interface Generated extends Pick<SsaProgram, "allowance" | "deepest"> {
  source: string;
  words: Int32Array;
  bytes: Uint8Array;
}

/** Only the functions that the entry leads to are written. */
export function emit({ functions, entry, allowance, deepest }: SsaProgram): Generated {
  const [wanted, pools] = [new Set([entry]), new Pools()];
  const texts: string[] = [];
  for (const number of wanted) {
    const printer = new Printer(functions[number] as SsaFunction, pools);
    texts.push(printer.print());
    for (const called of printer.calls) wanted.add(called);
  }
  return {
    source: `"use strict";\n${texts.join("\n")}\nreturn f${entry};`,
    words: padded(Int32Array, pools.words),
    bytes: padded(Uint8Array, pools.bytes),
    allowance,
    deepest,
  };
}

let instances = 0;

/** Throws an EvalError where code generation is forbidden. */
export function instantiate(
  { source, words, bytes, allowance, deepest }: Generated,
  host: Host,
  scratch: Int32Array,
): (index: number) => void {
  const given: Record<keyof typeof GIVEN, unknown> = {
    state: host.state,
    scratch,
    host,
    words,
    bytes,
    allowance,
    deepest,
  };
  const values = new Map<string, unknown>([
    ...Object.entries(GIVEN).map(([what, name]): [string, unknown] => [name, given[what as keyof typeof GIVEN]]),
    ...Object.entries(INTRINSICS).map(([name, { run }]): [string, unknown] => [name, run]),
  ]);
  // V8 treats the arrays as constants only in code that has one instance, and it shares the code of equal texts.
  // oxlint-disable-next-line typescript/no-implied-eval
  const make = new Function(...values.keys(), `${source}//${instances++}`) as (
    ...args: unknown[]
  ) => (index: number) => void;
  return make(...values.values());
}
