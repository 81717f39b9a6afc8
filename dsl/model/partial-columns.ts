import { RulesError } from "../source/diagnostic.ts";
import type { Builtin } from "./builtins.ts";
import { Constants } from "./constants.ts";
import type { CheckedGame, Column } from "./game.ts";
import { type Node, nodesIn } from "./walk.ts";

/** Release 1.0 worked these out only in play, like ranking, so its games may use them in cells that have no value. */
const LENIENT = new Set<Builtin>([
  "next",
  "previous",
  "starting with",
  "starting after",
  "reversed",
  "distinct",
  "equal",
  "face",
]);

const lenientColumns = new WeakSet<Column>();

function isLenient(node: Node): boolean {
  if (node.is === "column") return lenientColumns.has(node.column);
  return node.is === "ranked" || (node.is === "builtin" && LENIENT.has(node.name));
}

/**
 * Whether a column such as `next(card.rank)` has no value for some row, as for a joker. It then stays a formula, which
 * is an error only if play reads it for that row. Ask of each column before any that reads it.
 */
export function isPartial(column: Column, { min, max }: CheckedGame["players"]): boolean {
  if (!nodesIn([...new Set(column.cells)]).some(isLenient)) return false;
  lenientColumns.add(column);
  try {
    for (let players = min; players <= max; players++) {
      const constants = new Constants(players);
      for (const { value } of column.kind.members) constants.cell(column, value);
    }
    return false;
  } catch (error) {
    if (error instanceof RulesError) return true;
    throw error;
  }
}
