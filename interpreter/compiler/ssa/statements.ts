import type { Memory, Node } from "./nodes.ts";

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
  body: Statement[];
}

export type Statement =
  | Guard
  | Block
  | { is: "bind"; node: Node }
  /** With `only`, it writes a list's item, which is not needed if nothing reads that list. With `spare`, a list and its length, it writes just past that length, where there is always room. */
  | { is: "store"; memory: Memory; address: Node; value: Node; only?: Node; spare?: Spare }
  | { is: "if"; condition: Node; body: Statement[]; otherwise: Statement[] }
  | { is: "switch"; on: Node; cases: { values: number[]; body: Statement[] }[] }
  | { is: "loop"; body: Statement[] }
  | { is: "move"; moves: Move[] }
  | { is: "leave"; block: Block }
  | { is: "return"; value: Node };

export function bodiesOf(statement: Statement): Statement[][] {
  switch (statement.is) {
    case "if":
      return [statement.body, statement.otherwise];
    case "switch":
      return statement.cases.map(({ body }) => body);
    case "block":
    case "loop":
      return [statement.body];
    default:
      return [];
  }
}

/** The values that a statement reads itself. A move's count only if its variable is read. */
export function readBy(statement: Statement): Node[] {
  switch (statement.is) {
    case "guard":
      return [statement.failed];
    case "bind":
      return [statement.node];
    case "store":
      return [statement.address, statement.value];
    case "if":
      return [statement.condition];
    case "switch":
      return [statement.on];
    case "return":
      return [statement.value];
    default:
      return [];
  }
}

/** A generated function. */
export interface Routine {
  number: number;
  parameters: Node[];
  body: Statement[];
}
