import type { Localised } from "../../../dsl/model.ts";
import type { RulePlace } from "../../../interpreter/view.ts";

/** What a cell holds. Except in a column of text, a string is the id of a word, card or row, or `none`. The items of a list are ids or numerals. */
export type CellValue = number | boolean | string | string[] | CellFormula;

export interface CellFormula {
  formula: string;
}

export interface CellOption {
  id: string;
  name: Localised;
  /** How it must be written where its id alone could mean something else, as in `character.soldier`. */
  inFull?: string;
}

/** What a cell can be set to without writing a formula. */
export type CellType =
  | { is: "number"; least?: number; isOptional?: boolean }
  | { is: "truth" }
  /** The words of an open one are listed nowhere, so using another is enough to make it one of them. */
  | { is: "word"; options: CellOption[]; isOpen?: boolean }
  | { is: "words"; options: CellOption[] }
  | { is: "numbers" }
  | { is: "text" }
  | { is: "formula" };

export interface GridCell {
  /** As `--set` names it, such as `cards.action.kill.count`. */
  id: string;
  /** The game's own file that changes to it go into. Without one, they go into the house rule. */
  file?: string;
  /** Where that file holds it, or would. */
  path: string[];
  /** How many steps of the path declare something, and so stay when the cell is taken out. */
  keeps: number;
  type: CellType;
  value: CellValue;
  /** Missing if the base game has no such row, or no such column. */
  base?: CellValue;
  /** What it holds if the house rule says nothing of it. Missing if the house rule has to. */
  beneath?: CellValue;
  /** What lies beneath is the row's own, so that `add` and `remove` work on it. */
  canPatch: boolean;
  /** What an empty cell of its column means. A parameter cannot be empty. */
  empty?: CellValue;
  /** What its formula comes to, if that is known before play. */
  result?: CellValue;
  place?: RulePlace;
  /** A file that is laid over the house rule sets it, so a tweak would do nothing. */
  overriddenBy?: string;
  /** For a text that is written under its language: that, and what the file has in the other languages. */
  wording?: { language: string; others: Record<string, string> };
  /** The error that points at it. */
  error?: string;
}

/** A column on show. A list of abilities has one for each word, which is then its `option`. */
export interface GridColumn {
  id: string;
  /** As its spreadsheet heads it. */
  label?: string;
  /** Which of a row's cells it shows. */
  cell: number;
  option?: CellOption;
  /** Its name has a meaning in the language, as `count` does, so it cannot be renamed or removed. */
  isFixed?: boolean;
}

export interface GridRow extends CellOption {
  /** Its name. A parameter has none. */
  title?: GridCell;
  cells: GridCell[];
}

/** The parameters, a kind of card or a table. */
export interface GridTable {
  section: "params" | "cards" | "tables";
  id: string;
  columns: GridColumn[];
  rows: GridRow[];
  /** The rows that the house rule takes out. */
  removed: CellOption[];
  /** The spreadsheet that its rows come from. */
  sheet?: string;
}

/** A row's name, if it has one, and its other cells. */
export function cellsOf({ title, cells }: GridRow): GridCell[] {
  return title ? [title, ...cells] : cells;
}

export function isFormula(value: CellValue | undefined): value is CellFormula {
  return typeof value === "object" && !Array.isArray(value);
}

export function sameValue(a: CellValue | undefined, b: CellValue | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function valueText(value: CellValue): string {
  if (isFormula(value)) return value.formula;
  if (Array.isArray(value)) return value.join(", ") || "none";
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}

/** The table with each cell that `values` has, by its id, holding that instead. */
export function withValues(table: GridTable, values: ReadonlyMap<string, CellValue>): GridTable {
  if (values.size === 0) return table;
  const changed = (cell: GridCell): GridCell =>
    values.has(cell.id) ? { ...cell, value: values.get(cell.id) ?? cell.value, error: undefined } : cell;
  return {
    ...table,
    rows: table.rows.map((row) =>
      cellsOf(row).some(({ id }) => values.has(id))
        ? { ...row, title: row.title && changed(row.title), cells: row.cells.map(changed) }
        : row,
    ),
  };
}

export function settingText(value: CellValue): string {
  return typeof value === "boolean" ? (value ? "on" : "off") : valueText(value);
}
