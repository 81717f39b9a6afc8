import type { Problems } from "../../source/problems.ts";
import type { Name, Span } from "../../source/spans.ts";
import { type Data, type DataMap, emptyMap, field, itemsOf, reportedBlank, setField } from "../yaml/data.ts";
import { damageTo, snippetOf, spanOfCell, textData, valueIn, wordAt } from "./cells.ts";
import { type Cell, isFilled } from "./delimited.ts";
import type { SheetColumn, SheetGrid } from "./grid.ts";
import { tickOf } from "./ticks.ts";

const DASH = /^[-–—]$/;

/** Columns of nothing but ticks. One of only 0 and 1 holds numbers, and one with both `x` and `o` holds words. */
function truthColumns({ columns, rows }: SheetGrid): Set<SheetColumn> {
  const isTicked = ({ heading, top }: SheetColumn): boolean => {
    const marks = rows.map((row) => row[top.column - 1]?.text.trim() ?? "").filter((text) => !DASH.test(text));
    const isAllMarks = marks.every((text) => tickOf(text) !== undefined) && marks.some((text) => /\D/.test(text));
    return heading.is === "truth" || (heading.is === "value" && isAllMarks);
  };
  return new Set(columns.filter(isTicked));
}

function asTyped(value: Data, cell: Cell, top: Cell): Data {
  const typed = { text: cell.text.trim(), heading: top.text.trim() };
  return value.is === "text" || value.is === "list" ? { ...value, typed } : value;
}

/** Turns each row of a table file into the columns that the same row would have in YAML. */
export class RowReader {
  private readonly truths: Set<SheetColumn>;

  constructor(
    private readonly grid: SheetGrid,
    private readonly problems: Problems,
  ) {
    this.truths = truthColumns(grid);
  }

  /** In a row that `isPatch`, what is left empty stays as it was. */
  read(cells: Cell[], span: Span, isPatch: boolean): DataMap {
    const row = emptyMap(span);
    for (const column of this.grid.columns) {
      const { heading, top } = column;
      if (!("column" in heading)) continue;
      const cell = cells[top.column - 1];
      const key = { text: heading.column, span: spanOfCell(this.grid.file, top) };
      if (heading.is === "tick") this.tick(row, key, heading.word, cell, isPatch);
      else if (!isFilled(cell)) continue;
      else if (heading.is !== "text" && DASH.test(cell.text.trim())) this.dash(key, cell, isPatch);
      else if (this.isDamaged(cell)) setField(row, key, reportedBlank(key.span));
      else if (heading.is === "text") this.text(row, key, heading.language, cell);
      else setField(row, key, asTyped(this.value(column, key, cell), cell, top));
    }
    for (const entry of row.entries.values()) {
      const english = field(entry.value, "en");
      if (english && !isPatch && entry.value.is === "map" && entry.value.entries.size === 1) entry.value = english;
    }
    if (isPatch) this.dropUnmarkedLists(row);
    return row;
  }

  isDamaged(cell: Cell): boolean {
    const damage = damageTo(cell.text.trim());
    if (damage) this.problems.error(spanOfCell(this.grid.file, cell), ...damage);
    return damage !== undefined;
  }

  /** A dash is a cell left empty. Elsewhere that comes to nothing, but a card then has copies all the same. */
  private dash(key: Name, cell: Cell, isPatch: boolean): void {
    if (key.text !== "count" || isPatch) return;
    const hint = "write `0` for none of this card; for the default, which is usually 1, leave the cell empty";
    this.problems.warning(spanOfCell(this.grid.file, cell), "a dash here gives the default count, and not 0", hint);
  }

  private value(column: SheetColumn, key: Name, cell: Cell): Data {
    const snippet = snippetOf(this.grid.file, cell);
    if (key.text === "before" || key.text === "after") return textData(snippet);
    if (key.text === "count" || !this.truths.has(column)) return valueIn(snippet, this.problems);
    const ticked = this.mark(cell);
    const span = spanOfCell(this.grid.file, cell);
    return ticked === undefined ? reportedBlank(span) : wordAt(String(ticked), span);
  }

  private mark(cell: Cell): boolean | undefined {
    const ticked = tickOf(cell.text);
    if (ticked === undefined)
      this.problems.error(
        spanOfCell(this.grid.file, cell),
        `\`${cell.text.trim()}\` is not a tick`,
        "write `x` for yes; for no, write `no` or leave the cell empty",
      );
    return ticked;
  }

  private text(row: DataMap, key: Name, language: string, cell: Cell): void {
    const value = textData(snippetOf(this.grid.file, cell));
    const earlier = field(row, key.text);
    const languages = earlier?.is === "map" ? earlier : emptyMap(value.span);
    setField(languages, { text: language, span: key.span }, value);
    setField(row, key, languages);
  }

  private tick(row: DataMap, key: Name, word: string, cell: Cell | undefined, isPatch: boolean): void {
    const span = cell ? spanOfCell(this.grid.file, cell) : row.span;
    const ticked = isFilled(cell) ? this.mark(cell) : undefined;
    // A misspelt word is a mistake in the heading, however many rows tick it.
    const item = wordAt(word, key.span);
    const earlier = field(row, key.text);
    if (!isPatch) {
      const items = [...itemsOf(earlier), ...(ticked ? [item] : [])];
      if (ticked !== undefined) setField(row, key, { is: "list", items, span: earlier?.span ?? span });
      return;
    }
    const patch = earlier?.is === "map" ? earlier : emptyMap(span);
    patch.unmarked ??= [];
    setField(row, key, patch);
    if (ticked === undefined) {
      if (!isFilled(cell)) patch.unmarked.push({ text: word, span });
      return;
    }
    const side = ticked ? "add" : "remove";
    setField(patch, { text: side, span }, { is: "list", items: [...itemsOf(field(patch, side)), item], span });
  }

  private dropUnmarkedLists(row: DataMap): void {
    for (const [column, { value }] of row.entries)
      if (value.is === "map" && value.entries.size === 0) row.entries.delete(column);
  }
}
