import { type Axis, madeRows, typeOfDomain } from "../../../../dsl/model.ts";
import { absorb, type VariableLayout } from "../../../../interpreter/runtime.ts";
import { type Catalogue, isSameType } from "./catalogue.ts";
import { call, type Reading } from "./formula.ts";
import type { Standpoint } from "./standpoint.ts";
import { readableVariables } from "./variables.ts";

/** A variable with a value for each pair of two things, neither of them a player. The second changes fastest. */
interface Grid {
  layout: VariableLayout;
  axes: [Axis, Axis];
}

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

function gridOf(layout: VariableLayout): Grid | undefined {
  const { per, type, seenBy } = layout.variable;
  const [first] = per;
  if (type.is === "list" || seenBy !== "everyone" || per.some(({ is }) => is === "players")) return undefined;
  const axes =
    per.length === 1 && first?.is === "kind" && madeRows(first.kind) > 0
      ? first.kind.axes
      : per.map((domain, axis) => ({ id: "", type: typeOfDomain(domain), ...layout.extents[axis]! }));
  const [across, along] = axes;
  return across && along && axes.length === 2 ? { layout, axes: [across, along] } : undefined;
}

/** The cell, from 1, that an option stands for: itself, or for a line, its first empty one. */
function cellReader(
  { layout, axes: [across, along] }: Grid,
  option: Reading,
): ((at: Standpoint) => number) | undefined {
  const { slot, variable } = layout;
  const cells = across.size * along.size;
  if (variable.per.length === 1 && isSameType(option.type, typeOfDomain(variable.per[0]!)))
    return ({ values }) => (values[option.slot]! <= cells ? values[option.slot]! : 0);
  const [line, other] = isSameType(option.type, across.type) ? [across, along] : [along, across];
  if (!isSameType(option.type, line.type)) return undefined;
  const [lineStep, step] = line === across ? [along.size, 1] : [1, along.size];
  return ({ state, values }) => {
    const offset = values[option.slot]! - line.first;
    for (let place = 0; place < other.size && offset >>> 0 < line.size; place++)
      if (state[slot.at + offset * lineStep + place * step] === 0) return 1 + offset * lineStep + place * step;
    return 0;
  };
}

function addSurroundings(
  catalogue: Catalogue,
  { layout, axes: [across, along] }: Grid,
  cell: Reading,
  where: string,
): void {
  const { slot, variable, mask } = layout;
  const [width, height] = [across.size, along.size];
  const isOfPlayers = variable.type.is === "player";
  /** 0 for an empty cell, 1 for one's own, 2 for any other, and 3 off the edge. */
  const sortAt = ({ state, seat }: Standpoint, x: number, y: number): number => {
    if (x >>> 0 >= width || y >>> 0 >= height) return 3;
    const value = state[slot.at + x * height + y]! & mask;
    return value === 0 ? 0 : isOfPlayers && value === seat + 1 ? 1 : 2;
  };
  const around = (name: string, type: Reading["type"], read: (at: Standpoint, x: number, y: number) => number): void =>
    void catalogue.add(
      `${name} ${where}`,
      type,
      call([cell], (at) => {
        const index = at.values[cell.slot]! - 1;
        at.work += 40;
        return index < 0 ? 0 : read(at, (index / height) | 0, index % height);
      }),
    );
  const longestRun =
    (sort: number, shift: number) =>
    (at: Standpoint, x: number, y: number): number => {
      let longest = 0;
      for (const direction of sortAt(at, x, y + shift) === 3 ? [] : DIRECTIONS) {
        const [right, up] = [direction[0], direction[1]];
        let [ahead, behind] = [1, 1];
        while (sortAt(at, x + ahead * right, y + shift + ahead * up) === sort) ahead++;
        while (sortAt(at, x - behind * right, y + shift - behind * up) === sort) behind++;
        longest = Math.max(longest, ahead + behind - 2);
      }
      return longest;
    };
  for (const [sort, whose] of isOfPlayers ? ["my", "another's"].entries() : [[1, "any"] as const]) {
    around(`${whose} longest line of ${variable.id} through`, undefined, longestRun(sort + 1, 0));
    around(`${whose} longest line of ${variable.id} just past`, undefined, longestRun(sort + 1, 1));
  }
  for (const [number, [right, up]] of DIRECTIONS.entries())
    around(`the ${variable.id} along line ${number + 1} through`, undefined, (at, x, y) => {
      let [ahead, behind] = [0, 0];
      for (let step = 1; step <= 2; step++) {
        ahead = 4 * ahead + sortAt(at, x + step * right, y + step * up);
        behind = 4 * behind + sortAt(at, x - step * right, y - step * up);
      }
      return absorb(Math.min(ahead, behind) << 8, Math.max(ahead, behind));
    });
}

/** Adds what lies round an option that is a cell of a board, or a line of one. */
export function addGrids(catalogue: Catalogue, option: Reading): void {
  for (const layout of readableVariables(catalogue)) {
    const grid = gridOf(layout);
    const read = grid && cellReader(grid, option);
    const cell =
      read && catalogue.add(`the cell of ${layout.variable.id} at ${option.name}`, undefined, call([option], read));
    if (grid && cell) addSurroundings(catalogue, grid, cell, option.name);
  }
}
