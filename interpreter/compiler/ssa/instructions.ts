import type { AddressSpace, Node } from "./nodes.ts";

/** Gives a variable its value for the way that is being taken. */
export type Move = [variable: Node, value: Node];

/**
 * Gives the game up to the reference interpreter, which knows whether the rules have gone wrong and how to say so.
 * Giving up is never wrong, only slow, so a guard with a `site` may be tested even where its condition does not hold.
 */
export interface Guard {
  is: "guard";
  failed: Node;
  site?: number;
}

export type Spare = readonly [list: object, length: Node | undefined];

export interface Block {
  is: "block";
  label: number;
  body: Instruction[];
}

export type Instruction =
  | Guard
  | Block
  | { is: "bind"; node: Node }
  /** With `only`, it writes a list's item, which is not needed if nothing reads that list. With `spare`, a list and its length, it writes just past that length, where there is always room. */
  | { is: "store"; memory: AddressSpace; address: Node; value: Node; only?: Node; spare?: Spare }
  | { is: "if"; condition: Node; body: Instruction[]; otherwise: Instruction[] }
  | { is: "switch"; on: Node; cases: { values: number[]; body: Instruction[] }[] }
  | { is: "loop"; body: Instruction[] }
  | { is: "move"; moves: Move[] }
  | { is: "leave"; block: Block }
  | { is: "return"; value: Node };

export function bodiesOf(instruction: Instruction): Instruction[][] {
  switch (instruction.is) {
    case "if":
      return [instruction.body, instruction.otherwise];
    case "switch":
      return instruction.cases.map(({ body }) => body);
    case "block":
    case "loop":
      return [instruction.body];
    case "guard":
    case "bind":
    case "store":
    case "move":
    case "leave":
    case "return":
      return [];
  }
}

/** The values that an instruction reads itself. A move's count only if its variable is read. */
export function readBy(instruction: Instruction): Node[] {
  switch (instruction.is) {
    case "guard":
      return [instruction.failed];
    case "bind":
      return [instruction.node];
    case "store":
      return [instruction.address, instruction.value];
    case "if":
      return [instruction.condition];
    case "switch":
      return [instruction.on];
    case "return":
      return [instruction.value];
    case "block":
    case "loop":
    case "move":
    case "leave":
      return [];
  }
}

/** A generated function. */
export interface SsaFunction {
  number: number;
  parameters: Node[];
  body: Instruction[];
}

/** A whole program. Its limits are known only when all its functions have been made. */
export interface SsaProgram {
  functions: SsaFunction[];
  /** The number of the function that plays a game. */
  entry: number;
  /** See step-costs.ts. Below 0, the game's limit on steps is too tight for generated code to keep. */
  allowance: number;
  /** How many times a rule may be running inside itself before the game is given up. */
  deepest: number;
}
