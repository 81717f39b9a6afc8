import type { Problems } from "../../source/problems.ts";
import type { Name, Span } from "../../source/spans.ts";
import { spellingHint } from "../../source/wording.ts";
import { type Data, type DataMap, emptyMap, field, itemsOf, setField, wordOf } from "../yaml/data.ts";
import { CHANGES } from "../yaml/shapes.ts";
import { type CardRow, cardRows } from "./card-rows.ts";
import { damageTo, snippetOf, spanOfCell, valueIn, wordAt } from "./cells.ts";
import { COUNT_HINT, couldBeCounts, isSerial, meansCopies } from "./count-headings.ts";
import type { Cell } from "./delimited.ts";
import { cellAt, countColumn, gridOf, type SheetGrid } from "./grid.ts";
import { idFromName, idOf } from "./headings.ts";
import { reportRowAbove, reportSwallowedRows } from "./lost-rows.ts";
import { madeIds, signatureOf, titleFor } from "./made-ids.ts";
import { RowReader } from "./row.ts";
import type { SheetCells } from "./sheet-cells.ts";
import { cellsUnder, type SheetMeanings, type TableOptions } from "./sheet-columns.ts";

class TableBuilder {
  readonly table: DataMap;
  private readonly seen = new Map<string, CardRow>();

  constructor(
    span: Span,
    private readonly isPatch: boolean,
    private readonly defaults: Data | undefined,
    private readonly problems: Problems,
  ) {
    this.table = emptyMap(span);
  }

  setting({ file }: SheetGrid, [first, ...rest]: Cell[]): void {
    if (!first) return;
    const key = { text: idOf(first.text), span: spanOfCell(file, first) };
    const items = rest.flatMap((cell) => itemsOf(valueIn(snippetOf(file, cell))));
    setField(this.table, key, { is: "list", items, span: key.span });
  }

  private refuse({ row }: CardRow, ...report: Parameters<Problems["error"]>): void {
    this.problems.error(...report);
    this.problems.skipped(row.map(({ text }) => text).join(" "));
  }

  /** NaN if it is a formula. */
  private copiesIn(row: Data | undefined): number {
    const count = [row, this.defaults, field(this.table, "defaults")].map((each) => field(each, "count")).find(Boolean);
    return count ? Number(/^\d+$/.exec(wordOf(count)?.text ?? "")?.[0]) : 1;
  }

  /** A row that says again all that an earlier one said is more copies of that card. */
  private addCopies(card: CardRow, id: Name, earlier: CardRow, reader: RowReader): void {
    const first = field(this.table, id.text);
    const isCopy = !this.isPatch && first?.is === "map" && signatureOf(earlier) === signatureOf(card);
    const copies = isCopy ? this.copiesIn(first) + this.copiesIn(reader.read(card.row, id.span, false)) : NaN;
    if (isCopy && copies >= 0) {
      const { key = { text: "count", span: earlier.span }, value } = first.entries.get("count") ?? {};
      return setField(first, key, wordAt(String(copies), value?.span ?? earlier.span));
    }
    const where = `row ${earlier.row[0]?.row}${earlier.grid === card.grid ? "" : ` of ${earlier.grid.file.sheet ?? earlier.grid.file.path}`}`;
    this.refuse(
      card,
      id.span,
      `\`${id.text}\` is written twice`,
      `the first is in ${where}; rename one, or join the two`,
    );
  }

  row(card: CardRow, id: Name, reader: RowReader): void {
    const earlier = this.seen.get(id.text);
    if (earlier) return this.addCopies(card, id, earlier, reader);
    this.seen.set(id.text, card);
    const cell = cellAt(
      card.row,
      card.grid.columns.find(({ heading }) => heading.is === "change"),
    );
    if (cell) return this.change(card, id, cell, reader);
    const row = reader.read(card.row, id.span, this.isPatch);
    // Left to itself, a card is called after its id.
    const isCalledAmiss = !this.isPatch && id.text !== card.name && id.text !== idFromName(card.name);
    if (isCalledAmiss && !field(row, "name"))
      setField(row, { text: "name", span: id.span }, wordAt(card.name || titleFor(card), id.span));
    setField(this.table, id, row);
  }

  private change(card: CardRow, id: Name, cell: Cell, reader: RowReader): void {
    const change = { text: cell.text.trim().toLowerCase(), span: spanOfCell(card.grid.file, cell) };
    const earlier = field(this.table, change.text);
    if (!CHANGES.includes(change.text)) {
      const otherwise = "write `add`, `remove` or `replace`; leave it empty to change the cells that are filled in";
      const message = `\`${cell.text.trim()}\` is not a change that a row can make`;
      this.refuse(card, change.span, message, spellingHint(change.text, CHANGES, otherwise));
    } else if (change.text === "remove") {
      const items = earlier?.is === "list" ? earlier.items : [];
      items.push(wordAt(id.text, id.span));
      setField(this.table, change, { is: "list", items, span: change.span });
    } else {
      const rows = earlier?.is === "map" ? earlier : emptyMap(change.span);
      setField(rows, id, reader.read(card.row, id.span, false));
      setField(this.table, change, rows);
    }
  }
}

function headingSpan({ file, key, columns }: SheetGrid): Span {
  const top = (key ?? columns[0])?.top;
  return top ? spanOfCell(file, top) : { file, start: 0, end: 0 };
}

/** Undefined if the sheet has no headings to be found. */
export function checkedGrid(
  sheet: SheetCells,
  meanings: SheetMeanings,
  options: TableOptions,
  problems: Problems,
): SheetGrid | undefined {
  const errors = problems.errorCount;
  const grid = gridOf(sheet, meanings, options, problems);
  if (!grid) return undefined;
  const isHollow =
    grid.rows.length + grid.settings.length === 0 && (grid.columns.length > 1 || !grid.key) && !options.isPatch;
  if (isHollow && problems.errorCount === errors)
    problems.error(headingSpan(grid), "this table has headings, but no rows", "add a row for each card");
  if (isHollow) problems.lostFile();
  reportRowAbove(grid, problems);
  reportSwallowedRows(grid, problems);
  if (options.needsCounts && !countColumn(grid) && !meanings.columns.has("count"))
    reportCountsInNotes(grid, options.isPatch, problems);
  return grid;
}

/** Sheets as the rows that would stand under a kind of card in YAML. `defaults` are those that the YAML gives. */
export function readTable(
  grids: readonly SheetGrid[],
  options: TableOptions,
  defaults: Data | undefined,
  problems: Problems,
): DataMap | undefined {
  if (!grids[0]) return undefined;
  const builder = new TableBuilder(headingSpan(grids[0]), options.isPatch, defaults, problems);
  const sheets = grids.map((grid) => ({ grid, cards: cardRows(grid, options, problems) }));
  const all = sheets.flatMap(({ cards }) => cards);
  const ids = madeIds(
    all.filter(({ id }) => id === undefined),
    options.kind,
    new Set(all.flatMap(({ id }) => id ?? [])),
  );
  for (const { grid, cards } of sheets) {
    const reader = new RowReader(grid, problems);
    for (const cells of grid.settings) builder.setting(grid, cells);
    for (const card of cards)
      builder.row(card, { text: card.id ?? ids.get(signatureOf(card)) ?? "", span: card.span }, reader);
  }
  return builder.table;
}

/** `#` also stands for "number", so in a table of cards with no `count`, a column of notes may be the counts. */
function reportCountsInNotes({ file, columns, rows }: SheetGrid, isPatch: boolean, problems: Problems): void {
  for (const { heading, top } of columns) {
    const text = top.text.trim();
    if (heading.is !== "note" || !text.startsWith("#") || damageTo(text)) continue;
    const cells = cellsUnder(rows, top);
    if (!couldBeCounts(cells)) continue;
    const [span, leftOut] = [spanOfCell(file, top), `the column \`${text}\` is left out as notes, for its \`#\``];
    if (isPatch) {
      if (meansCopies(text)) problems.warning(span, leftOut, "to change the number of copies, call it `count`");
    } else if (isSerial(cells)) continue;
    else if (meansCopies(text)) problems.error(span, `${leftOut}, but looks like the count`, COUNT_HINT);
    else problems.warning(span, `${leftOut}, and with no \`count\` there is one of each card`, COUNT_HINT);
  }
}
