import { padded } from "../../runtime/execution.ts";
import { type Host, INTRINSICS } from "../../runtime/intrinsics.ts";
import type { SsaFunction, SsaProgram } from "../ssa/instructions.ts";
import { GIVEN, Pools, Printer } from "./print.ts";

/** A program as JavaScript. Its text holds only numbers and names of its own: never a word of the game's. */
export interface Generated extends Pick<SsaProgram, "allowance" | "deepest"> {
  source: string;
  /** The numbers of the functions that it gives, with the entry first, and of those that it needs from earlier code. */
  exports: number[];
  imports: number[];
  words: Int32Array;
  bytes: Uint8Array;
}

export type GeneratedFunction = (...args: number[]) => number;

/** The functions of one program that have been instantiated, by their numbers. */
export type Linked = Map<number, GeneratedFunction>;

/** Only the functions that the entry leads to are written, and not those that are linked already. */
export function emit({ functions, entry, allowance, deepest }: SsaProgram, linked: Linked = new Map()): Generated {
  const [wanted, imports, pools] = [new Set([entry]), new Set<number>(), new Pools()];
  const texts: string[] = [];
  for (const number of wanted) {
    const printer = new Printer(functions[number] as SsaFunction, pools);
    texts.push(printer.print());
    for (const called of printer.calls) (linked.has(called) ? imports : wanted).add(called);
  }
  return {
    source: `"use strict";\n${texts.join("\n")}\nreturn[${[...wanted].map((number) => `f${number}`).join()}];`,
    exports: [...wanted],
    imports: [...imports],
    words: padded(Int32Array, pools.words),
    bytes: padded(Uint8Array, pools.bytes),
    allowance,
    deepest,
  };
}

let instances = 0;

/** Gives the entry, and adds every function to `linked`. Throws an EvalError where code generation is forbidden. */
export function instantiate(
  { source, exports, imports, words, bytes, allowance, deepest }: Generated,
  host: Host,
  scratch: Int32Array,
  linked: Linked,
): GeneratedFunction {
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
    ...imports.map((number): [string, unknown] => [`f${number}`, linked.get(number)]),
  ]);
  // V8 treats the arrays as constants only in code that has one instance, and it shares the code of equal texts.
  // oxlint-disable-next-line typescript/no-implied-eval
  const make = new Function(...values.keys(), `${source}//${instances++}`) as (
    ...args: unknown[]
  ) => GeneratedFunction[];
  const made = make(...values.values());
  exports.forEach((number, index) => linked.set(number, made[index]!));
  return made[0]!;
}
