import type { Problems } from "../../source/problems.ts";
import type { Name, Span } from "../../source/spans.ts";
import { type Data, type DataMap, emptyMap, field, itemsOf, reportedBlank, setField } from "../yaml/data.ts";
import { damageIn, doubtIn, snippetOf, spanOfCell, textData, valueIn, wordAt } from "./cells.ts";
import { copiesIn } from "./count-headings.ts";
import { type Cell, isFilled } from "./delimited.ts";
import type { SheetGrid } from "./grid.ts";
import type { SheetColumn } from "./sheet-columns.ts";
import { looseTickOf, tickOf } from "./ticks.ts";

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

function noTick({ text }: Cell): [message: string, hint: string] {
  return [`\`${text.trim()}\` is not a tick`, "write `x` for yes; for no, write `no` or leave the cell empty"];
}

/** A sign alone, such as `?` or `∞`, is no formula that went wrong. */
function noCount({ text }: Cell): [message: string, hint: string] | undefined {
  if (/[\p{L}\p{N}]/u.test(text)) return undefined;
  return [`\`${text.trim()}\` is not a number of copies`, "write a whole number, or `0` to leave the card out"];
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
      else if (heading.is !== "text") setField(row, key, this.value(column, key, cell));
      else if (this.isDamaged(cell)) setField(row, key, reportedBlank(key.span));
      else this.text(row, key, heading.language, cell);
    }
    for (const entry of row.entries.values()) {
      const english = field(entry.value, "en");
      if (english && !isPatch && entry.value.is === "map" && entry.value.entries.size === 1) entry.value = english;
    }
    if (isPatch) this.dropUnmarkedLists(row);
    return row;
  }

  private isDamaged(cell: Cell): boolean {
    const damage = damageIn(cell);
    if (damage) this.problems.error(spanOfCell(this.grid.file, cell), ...damage);
    return damage !== undefined;
  }

  /** A dash is a cell left empty. Elsewhere that comes to nothing, but a card then has copies all the same. */
  private dash(key: Name, cell: Cell, isPatch: boolean): void {
    if (key.text !== "count" || isPatch) return;
    const hint = "write `0` for none of this card; for the default, which is usually 1, leave the cell empty";
    this.problems.warning(spanOfCell(this.grid.file, cell), "a dash here gives the default count, and not 0", hint);
  }

  /** What is wrong with it as a value is kept with it, since it may be only words to print. */
  private value(column: SheetColumn, key: Name, cell: Cell): Data {
    const snippet = snippetOf(this.grid.file, cell);
    const span = spanOfCell(this.grid.file, cell);
    const typed = { text: snippet.text, heading: column.label, doubt: damageIn(cell) };
    if (typed.doubt || key.text === "before" || key.text === "after") return { ...textData(snippet), typed };
    if (key.text !== "count" && this.truths.has(column)) {
      const ticked = looseTickOf(cell.text);
      return ticked === undefined
        ? { ...textData(snippet), typed: { ...typed, doubt: noTick(cell) } }
        : { ...wordAt(String(ticked), span), typed };
    }
    const copies = key.text === "count" && /[x×]/i.test(cell.text) ? copiesIn(snippet.text) : undefined;
    const number = cell.number ?? copies?.toString();
    if (number !== undefined) return { ...wordAt(number, span), typed };
    return {
      ...valueIn(snippet),
      typed: { ...typed, doubt: doubtIn(snippet) ?? (key.text === "count" ? noCount(cell) : undefined) },
    };
  }

  private mark(cell: Cell): boolean | undefined {
    const ticked = looseTickOf(cell.text);
    if (ticked === undefined) this.problems.error(spanOfCell(this.grid.file, cell), ...noTick(cell));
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
