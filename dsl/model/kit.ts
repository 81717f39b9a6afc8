import type { Column, Described } from "./game.ts";
import type { Expression, Local, Routine, Text } from "./program.ts";

/** Something that a table of people needs and no rule mentions: a turn card, a stand-in, a marker. */
export interface Piece extends Described {
  shape: "card" | "token";
  /** There is a different piece for each of `values`, which the other fields know as `local`. */
  each?: { values: Expression; local: Local };
  count?: Expression;
  title?: Text;
  /** The columns of its row that each side shows. A column of formulas is a routine. */
  front?: (Column | Routine)[];
  back?: (Column | Routine)[];
}
