import type { Problems } from "../../source/problems.ts";
import type { Span } from "../../source/spans.ts";
import { isName } from "../../syntax/tokens.ts";
import { CHANGES } from "../yaml/shapes.ts";
import { damageIn, snippetOf, spanOfCell, textData } from "./cells.ts";
import { type Cell, isFilled } from "./delimited.ts";
import { cellAt, countColumn, labelOf, type SheetGrid } from "./grid.ts";
import { SETTINGS_ABOVE } from "./heading-row.ts";
import { idFromName, idOf, sameWords } from "./headings.ts";
import { type RowContent, usableId } from "./made-ids.ts";
import { NamelessRows } from "./nameless-rows.ts";
import type { TableOptions } from "./sheet-columns.ts";
import { SumRows } from "./sum-rows.ts";

/** A row that stands for a card, or for a change to one. */
export interface CardRow extends RowContent {
  grid: SheetGrid;
  row: Cell[];
  /** Of its id or name. */
  span: Span;
  /** Undefined if it has to be made. */
  id?: string;
}

function isLone(cells: Cell[]): boolean {
  return cells.filter(isFilled).length === 1;
}

class RowSorter {
  private readonly sums: SumRows;
  private readonly nameless: NamelessRows;
  private readonly loneRows: number;

  constructor(
    private readonly grid: SheetGrid,
    private readonly options: TableOptions,
    private readonly problems: Problems,
  ) {
    this.sums = new SumRows(grid);
    this.nameless = new NamelessRows(grid, this.sums);
    this.loneRows = grid.rows.filter(isLone).length;
  }

  private refuse(row: Cell[], span: Span, message: string, hint: string): [] {
    this.problems.error(span, message, hint);
    this.problems.skipped(row.map(({ text }) => text).join(" "));
    return [];
  }

  private contentOf(row: Cell[]): RowContent["cells"] {
    const { columns, key } = this.grid;
    const count = countColumn(this.grid);
    return new Map(
      columns.flatMap((column): [string, string][] => {
        const { heading } = column;
        const cell = column === key || column === count ? undefined : cellAt(row, column);
        if (!cell || !("column" in heading)) return [];
        const part = heading.is === "tick" ? heading.word : heading.is === "text" ? heading.language : "";
        return [[`${heading.column} ${part}`, cell.text.trim()]];
      }),
    );
  }

  /** A lone `Humans` between the rows would quietly be one more card. */
  private doubtSubheading(row: Cell[], id: string, name: string, span: Span): void {
    const { columns, rows, key, nameOnly } = this.grid;
    const isOdd = columns.length > 2 || (columns.length === 2 && 2 * this.loneRows < rows.length);
    const isWords = key?.heading.is === "text" || /^\s*\P{Ll}/u.test(row.find(isFilled)?.text ?? "");
    if (!isLone(row) || !isOdd || !isWords || !isName(id) || nameOnly.some((each) => sameWords(each, name))) return;
    const hint = `if it is only a heading, start it with \`#\`; if it is a card, write \`name_only: [${name}]\` under \`from\``;
    this.problems.warning(span, `\`${id}\` is read as a row with nothing in it`, hint);
  }

  private unnamed(row: Cell[], index: number, span: Span, leaveOut: string): CardRow[] {
    const { file, key } = this.grid;
    const sort = this.options.isPatch ? "card" : this.nameless.sort(index);
    if (sort === "filler") return [];
    if (key?.isIds || this.options.isPatch) {
      const cell = (key && row[key.top.column - 1]) ?? row[0];
      const hint = "fill it in, or start the row with `#` if it is only a note";
      this.problems.lostFile();
      return this.refuse(
        row,
        cell ? spanOfCell(file, cell) : span,
        `this row has nothing under \`${key?.top.text ?? "id"}\``,
        hint,
      );
    }
    if (sort === "card") return [{ grid: this.grid, row, span, name: "", cells: this.contentOf(row) }];
    this.problems.warning(
      span,
      "this row has no name and little else, so it is left out",
      `if it is a card, give it a name; if not, ${leaveOut}`,
    );
    return [];
  }

  cardAt(row: Cell[], index: number): CardRow[] {
    const { grid, options, problems } = this;
    const { file, key } = grid;
    const [label, keyCell] = [labelOf(grid, row), cellAt(row, key)];
    if (!label) return [];
    const { snippet, span } = textData(snippetOf(file, label));
    const name = snippet.text;
    const leaveOut = `write \`# ${name}\`, or \`not_cards: [${name}]\` under \`from\``;
    const damage = keyCell && damageIn(keyCell);
    if (damage && this.nameless.isUnused(row) && !isLone(row)) return [];
    if (damage) problems.lostFile();
    if (damage) return this.refuse(row, spanOfCell(file, label), ...damage);
    // A variant's rows name cards that are already there, and any other gets its own message.
    const sum = options.isPatch ? undefined : this.sums.likeness(index);
    const unlessSum = `to leave it out, ${leaveOut}; if it is no sum, give it another id or place`;
    if (sum === "surely") return this.refuse(row, span, "this row looks like the sum of the others", unlessSum);
    if (sum && keyCell)
      problems.warning(span, "this row is read as one more, but may be the sum of the others", unlessSum);
    if (!key || !keyCell) return this.unnamed(row, index, span, leaveOut);
    const plain = key.isIds ? name : idFromName(name);
    if (key.isIds && SETTINGS_ABOVE.includes(plain))
      return this.refuse(row, span, `\`${plain}\` cannot be a row`, "put it above the headings");
    if (key.isIds && CHANGES.includes(plain))
      return this.refuse(
        row,
        span,
        `\`${plain}\` cannot be an id`,
        "in a variant it goes in a column headed `change`, beside the id",
      );
    if (/^(?:id|name)$/.test(plain) && plain === idOf(key.top.text) && !row.some((each) => /\d/.test(each.text)))
      return this.refuse(
        row,
        span,
        "this looks like the headings of a second table",
        "give each table a file, or the same headings",
      );
    if (!options.isPatch) this.doubtSubheading(row, plain, name, span);
    if (plain === "defaults" && key.isGiven && !key.isIds)
      return [{ grid, row, span, id: `${options.kind}_defaults`, name, cells: this.contentOf(row) }];
    const isAsWritten = key.isIds && (isName(name) || !/\d/.test(name));
    const id = isAsWritten ? name : key.isIds || options.isPatch ? usableId(name, options.kind) : undefined;
    return [{ grid, row, span, id, name, cells: this.contentOf(row) }];
  }
}

/** The rows of a sheet that are cards. What is in doubt is reported. */
export function cardRows(grid: SheetGrid, options: TableOptions, problems: Problems): CardRow[] {
  const sorter = new RowSorter(grid, options, problems);
  return grid.rows.flatMap((row, index) => sorter.cardAt(row, index));
}
