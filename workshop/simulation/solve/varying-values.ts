import type { Observation } from "../../../interpreter/runtime.ts";
import type { GameTree } from "./game-tree.ts";

/** One of a variable's values, such as one player's coins. */
export interface Cell {
  variable: number;
  index: number;
}

/** The same for every observation of one cell's value. */
export function cellKey({ variable, index }: Cell): string {
  return `${variable} ${index}`;
}

export function cellOf({ id, args: [index = 0] }: Observation): Cell {
  return { variable: id, index };
}

/**
 * For each seat, the cells that it sees and that do not hold the same at all of its decisions. Until a cell is found to
 * vary, it holds in every state what it does in the seat's first, so each stretch need only be compared with that.
 */
export function varyingCells({ program, informationStates }: GameTree): Cell[][] {
  const firsts = new Map<number, Map<string, Observation>>();
  const varying = Array.from({ length: program.players }, () => new Map<string, Cell>());
  for (const { seat, isOpening, observations } of informationStates.distinctStretches()) {
    const values = observations.filter(({ event }) => event === "value");
    const latest = new Map(values.map((each) => [cellKey(cellOf(each)), each]));
    const first = firsts.get(seat) ?? latest;
    firsts.set(seat, first);
    for (const [key, observation] of isOpening ? [...first, ...latest] : latest) {
      const unseen = program.game.variables[observation.id]!.type.is === "list" ? "" : "0";
      const [was, is] = [first, latest].map((seen) => seen.get(key)?.args.slice(1).join() ?? unseen);
      if (was !== is) varying[seat]!.set(key, cellOf(observation));
    }
  }
  return varying.map((cells) => [...cells.values()]);
}
