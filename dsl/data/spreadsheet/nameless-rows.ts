import { median } from "d3-array";
import { damageTo } from "./cells.ts";
import type { Cell } from "./delimited.ts";
import { cellAt, countColumn, type SheetGrid } from "./grid.ts";
import { isNumeric } from "./heading-row.ts";
import type { SheetColumn } from "./sheet-columns.ts";
import type { SumRows } from "./sum-rows.ts";
import { tickOf } from "./ticks.ts";

/** A row with no name is a card, or holds nothing of its own, or holds too little to tell. */
export type Nameless = "card" | "filler" | "scrap";

/** What formulas and checkboxes leave in a row that waits for a card. */
function isFiller(text: string): boolean {
  return tickOf(text) === false || damageTo(text) !== undefined;
}

export class NamelessRows {
  private readonly columns: SheetColumn[];
  private readonly usualWidth: number;
  private readonly lastNamed: number;
  /** The columns that say the same of every card. */
  private readonly constant: Set<SheetColumn>;

  constructor(
    private readonly grid: SheetGrid,
    private readonly sums: SumRows,
  ) {
    const { rows, key } = grid;
    this.columns = grid.columns.filter((column) => "column" in column.heading && column !== key);
    const named = rows.filter((row) => cellAt(row, key));
    const hasNames = named.length > 0;
    this.usualWidth = median(hasNames ? named : rows, (row) => this.filled(row).length) ?? 0;
    this.lastNamed = hasNames ? rows.findLastIndex((row) => cellAt(row, key)) : Infinity;
    const isConstant = (column: SheetColumn): boolean =>
      new Set(named.map((row) => cellAt(row, column)?.text)).size === 1;
    this.constant = new Set(named.length > 2 ? this.columns.filter(isConstant) : []);
  }

  private filled(row: Cell[]): SheetColumn[] {
    return this.columns.filter((column) => cellAt(row, column));
  }

  /** Whether nothing in a row was typed for it. */
  isUnused(row: Cell[]): boolean {
    return this.columns.every((column) => isFiller(cellAt(row, column)?.text.trim() ?? ""));
  }

  sort(index: number): Nameless {
    const row = this.grid.rows[index] ?? [];
    const textAt = (column: SheetColumn): string => cellAt(row, column)?.text.trim() ?? "";
    const filled = this.filled(row);
    const numberAt = (at: number, column: SheetColumn): number =>
      Number(cellAt(this.grid.rows[at] ?? [], column)?.text);
    const isNumbering = (column: SheetColumn): boolean =>
      index > this.lastNamed &&
      [1, 2].every((back) => numberAt(index, column) === numberAt(index - back, column) + back);
    const own = filled.filter(
      (column) => !isFiller(textAt(column)) && !this.constant.has(column) && !isNumbering(column),
    );
    const isNamed = this.lastNamed < Infinity;
    if (filled.length === 0 || (isNamed && own.length === 0)) return "filler";
    const isNumbers = own.every((column) => isNumeric(textAt(column)));
    const isSparse = own.length < this.usualWidth;
    // Where no row has a name, one small number is often the sum of two others by chance.
    if (isNumbers && (isNamed ? this.sums.holdsSum(index) : isSparse && this.sums.holdsTotal(index))) return "filler";
    if (!isNamed) return filled.length === 1 && this.usualWidth > 2 ? "scrap" : "card";
    const isCounted = own.some((column) => column === countColumn(this.grid));
    if (isNumbers) return index > this.lastNamed && isSparse ? "scrap" : isCounted || !isSparse ? "card" : "scrap";
    return isCounted || (2 * own.length >= this.usualWidth && (own.length > 1 || this.usualWidth < 2))
      ? "card"
      : "scrap";
  }
}
