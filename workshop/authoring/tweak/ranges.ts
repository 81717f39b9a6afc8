import { range } from "d3-array";
import { readDelimited, writeDelimited } from "../../../dsl/data.ts";
import { type GridCell, type GridColumn, type GridTable, isFormula, sameValue, valueText } from "./grid.ts";
import { type GridCursor, type Pasted, placePaste } from "./paste.ts";
import { type Tweak, ticked } from "./tweaks.ts";
import { enteredValue, InvalidValue } from "./typed-values.ts";

/** A block of cells, between two corners. */
export interface GridRange {
  from: GridCursor;
  to: GridCursor;
}

interface Place {
  cell: GridCell | undefined;
  /** There is none for the names. */
  column: GridColumn | undefined;
  id: string;
}

function between(one: number, other: number): number[] {
  return range(Math.min(one, other), Math.max(one, other) + 1);
}

function placesIn({ rows, columns }: GridTable, { from, to }: GridRange): Place[][] {
  return between(from.row, to.row)
    .flatMap((row) => rows[row] ?? [])
    .map(({ id, title, cells }) =>
      between(from.column, to.column)
        .map((place) => columns[place])
        .map((column) => ({ id, column, cell: column ? cells[column.cell] : title })),
    );
}

function copiedCell({ cell, column, id }: Place): string {
  if (!cell) return id;
  const { value, type } = cell;
  if (column?.option && Array.isArray(value)) return value.includes(column.option.id) ? "x" : "";
  if (typeof value === "boolean") return value ? "x" : "";
  return type.is !== "text" && valueText(value) === "none" && sameValue(value, cell.empty) ? "" : valueText(value);
}

/** The texts of a block of cells, row by row, as a paste reads them back. */
export function copiedCells(table: GridTable, block: GridRange): string[][] {
  return placesIn(table, block).map((places) => places.map(copiedCell));
}

/** What empties a block. Names, formulas and numbers that cannot be `none` stay as they are. */
export function clearing(table: GridTable, block: GridRange): Tweak[] {
  const tweaks = new Map<string, Tweak>();
  for (const { cell, column } of placesIn(table, block).flat()) {
    if (!cell || !column || cell.overriddenBy || isFormula(cell.value)) continue;
    const now = { ...cell, value: tweaks.get(cell.id)?.value ?? cell.value };
    const isBound = cell.empty === undefined && cell.type.is === "word";
    const value = column.option
      ? ticked(now, column.option.id, false)
      : cell.type.is === "truth"
        ? false
        : enteredValue("", cell);
    if (!isBound && !(value instanceof InvalidValue) && !sameValue(value, cell.value))
      tweaks.set(cell.id, { cell, value });
  }
  return [...tweaks.values()];
}

/** One cell fills the whole block. Any other paste starts at the block's first corner. */
export function placePasteOver(table: GridTable, text: string, { from, to }: GridRange, mayAdd = false): Pasted {
  const [rows, columns] = [between(from.row, to.row), between(from.column, to.column)];
  const [only, ...others] = readDelimited(text, "\t").rows.flat();
  const isOne = only && others.length === 0 && only.row === 1 && !/\n\s*\n$/.test(text);
  const filled = isOne
    ? writeDelimited(
        rows.map(() => columns.map(() => only.text)),
        "\t",
      )
    : text;
  return placePaste(table, filled, { row: rows[0] ?? 0, column: columns[0] ?? 0 }, mayAdd);
}
