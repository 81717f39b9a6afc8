import type { Hint } from "../../source/diagnostic.ts";
import type { Problems } from "../../source/problems.ts";
import type { Name, SourceFile, Span } from "../../source/spans.ts";
import { spellingHint } from "../../source/wording.ts";
import { isName } from "../../syntax/tokens.ts";
import { type DataMap, emptyMap, field, itemsOf, setField } from "../yaml/data.ts";
import { CHANGES } from "../yaml/shapes.ts";
import { damageTo, snippetOf, spanOfCell, textData, valueIn, wordAt } from "./cells.ts";
import { COUNT_HINT, couldBeCounts, meansCopies } from "./count-headings.ts";
import { type Cell, isFilled } from "./delimited.ts";
import { countColumn, gridOf, SETTINGS_ABOVE, type SheetGrid, type TableOptions } from "./grid.ts";
import { idFromName, idOf } from "./headings.ts";
import { reportRowAbove, reportSwallowedRows } from "./lost-rows.ts";
import { RowReader } from "./row.ts";
import { SumRows } from "./sum-rows.ts";

function isLone(cells: Cell[]): boolean {
  return cells.filter(isFilled).length === 1;
}

class TableReader {
  readonly table: DataMap;
  private readonly rows: RowReader;
  private readonly sums: SumRows;
  private readonly loneRows: number;
  private readonly seen = new Map<string, number>();

  constructor(
    private readonly grid: SheetGrid,
    private readonly isPatch: boolean,
    private readonly problems: Problems,
  ) {
    this.table = emptyMap(spanOfCell(grid.file, grid.key.top));
    this.rows = new RowReader(grid, problems);
    this.sums = new SumRows(grid);
    this.loneRows = grid.rows.filter(isLone).length;
    for (const cells of grid.settings) this.setting(cells);
    grid.rows.forEach((cells, index) => this.row(cells, index));
  }

  private setting([first, ...rest]: Cell[]): void {
    if (!first) return;
    const key = { text: idOf(first.text), span: spanOfCell(this.grid.file, first) };
    const items = rest.flatMap((cell) => itemsOf(valueIn(snippetOf(this.grid.file, cell), this.problems)));
    setField(this.table, key, { is: "list", items, span: key.span });
  }

  private refuse(cells: Cell[], span: Span, message: string, hint: Hint): undefined {
    this.problems.error(span, message, hint);
    this.problems.skipped(cells.map(({ text }) => text).join(" "));
  }

  private idIn(cells: Cell[], index: number): Name | undefined {
    const { file, key } = this.grid;
    const cell = cells[key.top.column - 1];
    if (!isFilled(cell)) {
      const hint = "fill it in, or start the row with `#` if it is only a note";
      const span = spanOfCell(file, cell ?? cells[0] ?? key.top);
      this.problems.lostFile();
      return this.refuse(cells, span, `this row has nothing under \`${key.top.text}\``, hint);
    }
    if (this.rows.isDamaged(cell)) {
      this.problems.lostFile();
      return undefined;
    }
    const { snippet, span } = textData(snippetOf(file, cell));
    const text = idOf(key.top.text) === "id" ? snippet.text : idFromName(snippet.text);
    const earlier = this.seen.get(text);
    this.seen.set(text, earlier ?? cell.row);
    const refuse = (message: string, hint: string): undefined => this.refuse(cells, span, message, hint);
    // A variant's rows name cards that are already there, and any other gets its own message.
    const sum = this.isPatch ? undefined : this.sums.likeness(index);
    const leaveOut = `write \`# ${snippet.text}\`, and it is left out; if it is no sum, give it another id or place`;
    if (sum === "surely") return refuse("this row looks like the sum of the others", leaveOut);
    if (sum) this.problems.warning(span, "this row is read as one more, but may be the sum of the others", leaveOut);
    if (earlier)
      return refuse(`\`${text}\` is written twice`, `the first is in row ${earlier}; rename one, or join the two`);
    if (SETTINGS_ABOVE.includes(text)) return refuse(`\`${text}\` cannot be a row`, "put it above the headings");
    if (CHANGES.includes(text))
      return refuse(`\`${text}\` cannot be an id`, "in a variant it goes in a column headed `change`, beside the id");
    if (/^(?:id|name)$/.test(text) && text === idOf(key.top.text) && !cells.some((each) => /\d/.test(each.text)))
      return refuse("this looks like the headings of a second table", "give each table a file, or the same headings");
    return { text, span };
  }

  private row(cells: Cell[], index: number): void {
    const id = this.idIn(cells, index);
    if (!id) return;
    const { file, columns } = this.grid;
    const cell = cells[(columns.find(({ heading }) => heading.is === "change")?.top.column ?? 0) - 1];
    if (!isFilled(cell)) {
      this.doubtSubheading(cells, id);
      return setField(this.table, id, this.rows.read(cells, id.span, this.isPatch));
    }
    const change = { text: cell.text.trim().toLowerCase(), span: spanOfCell(file, cell) };
    const earlier = field(this.table, change.text);
    if (!CHANGES.includes(change.text)) {
      const otherwise = "write `add`, `remove` or `replace`; leave it empty to change the cells that are filled in";
      const message = `\`${cell.text.trim()}\` is not a change that a row can make`;
      this.refuse(cells, change.span, message, spellingHint(change.text, CHANGES, otherwise));
    } else if (change.text === "remove") {
      const items = earlier?.is === "list" ? earlier.items : [];
      items.push(wordAt(id.text, id.span));
      setField(this.table, change, { is: "list", items, span: change.span });
    } else {
      const rows = earlier?.is === "map" ? earlier : emptyMap(change.span);
      setField(rows, id, this.rows.read(cells, id.span, false));
      setField(this.table, change, rows);
    }
  }

  /** A lone `Humans` between the rows would quietly be one more card. */
  private doubtSubheading(cells: Cell[], { text, span }: Name): void {
    const { columns, rows, key } = this.grid;
    const isOdd = columns.length > 2 || (columns.length === 2 && 2 * this.loneRows < rows.length);
    const isWords = key.heading.is === "text" || /^\s*\P{Ll}/u.test(cells.find(isFilled)?.text ?? "");
    if (this.isPatch || !isLone(cells) || !isOdd || !isWords || !isName(text)) return;
    const hint = "if it is only a heading, start it with `#`; otherwise fill in one of its cells";
    this.problems.warning(span, `\`${text}\` is read as a row with nothing in it`, hint);
  }
}

/** A CSV or TSV file as the rows that would stand under a kind of card in YAML. Undefined if it could not be read. */
export function readTable(file: SourceFile, options: TableOptions, problems: Problems): DataMap | undefined {
  const errors = problems.errorCount;
  const grid = gridOf(file, options, problems);
  const isHollow = grid && grid.rows.length + grid.settings.length === 0 && grid.columns.length > 1 && !options.isPatch;
  if (isHollow && problems.errorCount === errors)
    problems.error(
      spanOfCell(grid.file, grid.key.top),
      "this table has headings, but no rows",
      "add a row for each card",
    );
  if (!grid || isHollow) problems.lostFile();
  if (!grid) return undefined;
  reportRowAbove(grid, problems);
  reportSwallowedRows(grid, problems);
  if (options.needsCounts && !countColumn(grid)) reportCountsInNotes(grid, options.isPatch, problems);
  return new TableReader(grid, options.isPatch, problems).table;
}

/** `#` also stands for "number", so in a table of cards with no `count`, a column of notes may be the counts. */
function reportCountsInNotes({ file, columns, rows }: SheetGrid, isPatch: boolean, problems: Problems): void {
  for (const { heading, top } of columns) {
    const text = top.text.trim();
    if (heading.is !== "note" || !text.startsWith("#") || damageTo(text)) continue;
    const cells = rows
      .map((row) => row[top.column - 1])
      .filter(isFilled)
      .map((cell) => cell.text.trim());
    if (!couldBeCounts(cells)) continue;
    const isSerial = cells.length > 1 && cells.every((cell, index) => Number(cell) === index + 1);
    const [span, leftOut] = [spanOfCell(file, top), `the column \`${text}\` is left out as notes, for its \`#\``];
    if (isPatch) {
      if (meansCopies(text)) problems.warning(span, leftOut, "to change the number of copies, call it `count`");
    } else if (meansCopies(text)) problems.error(span, `${leftOut}, but looks like the count`, COUNT_HINT);
    else if (!isSerial)
      problems.warning(span, `${leftOut}, and with no \`count\` there is one of each card`, COUNT_HINT);
  }
}
