import { type Block, bodiesOf, type Instruction, readBy } from "./instructions.ts";
import type { Node } from "./nodes.ts";

export interface Live {
  instructions: Set<Instruction>;
  nodes: Set<Node>;
}

function appendTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** What some code needs in order to have its effects and to give `results`. Values from outside it are not counted. */
export function liveIn(body: readonly Instruction[], results: Iterable<Node> = []): Live {
  const parents = new Map<Instruction, Instruction | undefined>();
  const sources = new Map<Node, [Instruction, Node | undefined][]>();
  const leaving = new Map<Block, Instruction[]>();
  const instructions: Instruction[] = [];
  const scan = (list: readonly Instruction[], parent?: Instruction): void => {
    for (const instruction of list) {
      parents.set(instruction, parent);
      if (instruction.is === "bind") {
        sources.set(instruction.node, [[instruction, undefined]]);
        if (instruction.node.acts) instructions.push(instruction);
      } else if (instruction.is === "move") {
        for (const [variable, value] of instruction.moves) appendTo(sources, variable, [instruction, value]);
      } else if (instruction.is === "store" && instruction.only) {
        appendTo(sources, instruction.only, [instruction, undefined]);
      } else if (instruction.is === "leave" && parents.has(instruction.block)) {
        appendTo(leaving, instruction.block, instruction);
      } else if (["guard", "store", "return", "leave"].includes(instruction.is)) {
        instructions.push(instruction);
      } else {
        for (const inner of bodiesOf(instruction)) scan(inner, instruction);
      }
    }
  };
  scan(body);

  const live: Live = { instructions: new Set(), nodes: new Set() };
  const nodes = [...results];
  while (instructions.length > 0 || nodes.length > 0) {
    for (let node = nodes.pop(); node; node = nodes.pop()) {
      const found = sources.get(node);
      if (!found || live.nodes.has(node)) continue;
      live.nodes.add(node);
      nodes.push(...node.args);
      if (node.reads) nodes.push(node.reads);
      for (const [instruction, value] of found) {
        instructions.push(instruction);
        if (value) nodes.push(value);
      }
    }
    for (let instruction = instructions.pop(); instruction; instruction = instructions.pop()) {
      if (live.instructions.has(instruction)) continue;
      live.instructions.add(instruction);
      nodes.push(...readBy(instruction));
      const parent = parents.get(instruction);
      if (parent) instructions.push(parent);
      if (instruction.is === "block") for (const each of leaving.get(instruction) ?? []) instructions.push(each);
    }
  }
  return live;
}
