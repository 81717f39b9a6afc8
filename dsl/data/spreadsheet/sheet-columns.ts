import type { Problems } from "../../source/problems.ts";
import { columnLetters, type Name, type SourceFile } from "../../source/spans.ts";
import { capitalised, spaced, spellingHint } from "../../source/wording.ts";
import { isName } from "../../syntax/tokens.ts";
import { damageTo, spanOfCell } from "./cells.ts";
import { likelyCounts } from "./count-headings.ts";
import { type Cell, isFilled } from "./delimited.ts";
import { isNumeric, keyCell } from "./heading-row.ts";
import { isNameHeading } from "./heading-words.ts";
import { columnIdFor, type Heading, headingOf, idOf, sameWords, type TickColumns } from "./headings.ts";
import { looseTickOf } from "./ticks.ts";

export interface SheetColumn {
  heading: Heading;
  /** The heading's own cell. */
  top: Cell;
  /** What a card calls it. */
  label: string;
  /** It was named, by the YAML or by its heading, as the ids themselves, and not as what they are made from. */
  isIds?: boolean;
  /** What it holds was said by the YAML, or guessed from a heading that is not the language's own. */
  isGiven: boolean;
}

/** What the YAML says of a sheet, under `from`. */
export interface SheetMeanings {
  /** The row that holds the headings, or `none`. */
  headings?: Name;
  /** The heading for each column that is not called by its own. `none` says that the sheet has no such column. */
  columns: ReadonlyMap<string, Name>;
  leaveOut: readonly string[];
  notCards: readonly string[];
  /** The rows that are cards although they have nothing but a name. */
  nameOnly: readonly string[];
  ticks: TickColumns;
}

/** What is known of a table before its file is read. */
export interface TableOptions {
  kind: string;
  /** It changes rows that are already there. */
  isPatch: boolean;
  /** Its rows are cards, and the YAML beside it gives no default for their `count`. */
  needsCounts: boolean;
  /** Nor does it give any card's own, so a heading such as `Qty` can only mean the count. */
  mayGuessCounts: boolean;
  /** Whether the rules may use a word, as that of a column. */
  mentions: (word: string) => boolean;
}

export interface Headed {
  file: SourceFile;
  /** One for each column, be it empty. */
  tops: Cell[];
  /** The rows under them. */
  rows: Cell[][];
}

/** What the YAML calls a column whose heading is missing, or is another's too. */
export function columnByLetter({ column }: Cell): string {
  return `column ${columnLetters(column)}`;
}

export function cellsUnder(rows: Cell[][], { column }: Cell): string[] {
  return rows.map((row) => row[column - 1]?.text.trim() ?? "").filter((text) => text !== "");
}

function topCalled(tops: Cell[], heading: string): Cell | undefined {
  return (
    tops.find(({ text }) => sameWords(text, heading)) ?? tops.find((top) => sameWords(columnByLetter(top), heading))
  );
}

/** Two headings that give the same thing have the same of these. */
function identity(heading: Heading): string {
  if (heading.is === "text") return `${heading.column} ${heading.language}`;
  if (heading.is === "tick") return `${heading.column}: ${heading.word}`;
  return "column" in heading ? heading.column : `(${heading.is})`;
}

class ColumnReader {
  private readonly given = new Map<Cell, Heading>();
  /** What the YAML has spoken for, so that no heading can claim it. */
  private readonly claimed = new Set<string>();
  private readonly seen = new Map<string, Cell>();
  private readonly idTop?: Cell;

  constructor(
    private readonly sheet: Headed,
    private readonly meanings: SheetMeanings,
    private readonly options: TableOptions,
    private readonly problems: Problems,
  ) {
    const { file, tops } = sheet;
    for (const top of meanings.leaveOut.flatMap((text) => topCalled(tops, text) ?? []))
      this.given.set(top, { is: "note" });
    for (const [column, { text, span }] of meanings.columns) {
      const heading = headingOf(column, options.isPatch);
      this.claimed.add(identity(heading));
      if (text === "none") continue;
      const top = topCalled(tops, text);
      const headings = tops.filter(isFilled).map((each) => each.text.trim());
      const where = file.sheet === undefined ? file.path : `the sheet \`${file.sheet}\``;
      if (top) this.given.set(top, heading);
      else problems.fileError(span, `${where} has no column headed \`${text}\``, spellingHint(text, headings));
    }
    this.idTop = this.claimed.has("(id)") ? undefined : keyCell([this.free()], options.kind);
    this.guessName();
    if (options.needsCounts && options.mayGuessCounts && !options.isPatch) this.guessCount();
  }

  private free(): Cell[] {
    return this.sheet.tops.filter((top) => isFilled(top) && !this.given.has(top));
  }

  private isSpokenFor(wanted: string): boolean {
    return this.claimed.has(wanted) || this.free().some((top) => identity(headingOf(top.text, false)) === wanted);
  }

  /** Beside ids that are words, `Title` stays a column of its own, which rules may read. */
  private guessName(): void {
    const { rows } = this.sheet;
    const hasWordIds = this.idTop && cellsUnder(rows, this.idTop).every((text) => !/^\d/.test(text));
    if (hasWordIds || this.isSpokenFor("name en")) return;
    const top = this.free().find(
      (each) => isNameHeading(each.text) && !each.text.startsWith("#") && !cellsUnder(rows, each).every(isNumeric),
    );
    if (top) this.given.set(top, headingOf("name", false));
  }

  private guessCount(): void {
    if (this.isSpokenFor("count")) return;
    const [top, rival] = likelyCounts(this.free(), (each) => cellsUnder(this.sheet.rows, each));
    if (top && !rival && !this.options.mentions(idOf(top.text))) this.given.set(top, headingOf("count", false));
  }

  /** `Cost: gold` over numbers is no list of ticks, and `Red-cost` is `red_cost`. */
  private own(top: Cell): Heading {
    const { options, meanings, sheet } = this;
    const read = headingOf(top.text, options.isPatch, meanings.ticks);
    const isNamed = this.claimed.has("name en");
    if (top === this.idTop && read.is !== "text" && (read.is === "id" || !isNamed)) return { is: "id" };
    if (this.claimed.has(identity(read)))
      return "column" in read ? this.renamed(top, `${read.column}_2`) : { is: "note" };
    if (read.is === "tick" && !options.isPatch && top.text.includes(":")) {
      const cells = cellsUnder(sheet.rows, top);
      const others = cells.filter((text) => looseTickOf(text) === undefined);
      if (others.some(isNumeric) || 2 * others.length > cells.length || !isName(read.column))
        return this.renamed(top, columnIdFor(top));
    }
    if ((read.is !== "value" && read.is !== "truth") || isName(read.column)) return read;
    return { ...this.renamed(top, columnIdFor(top)), is: read.is };
  }

  private renamed(top: Cell, wanted: string): { is: "value"; column: string } {
    const isTaken =
      ["name", "about", "count", "before", "after"].includes(wanted) ||
      this.seen.has(wanted) ||
      this.isSpokenFor(wanted);
    return { is: "value", column: isTaken ? `${wanted}_${columnLetters(top.column).toLowerCase()}` : wanted };
  }

  private refuse(top: Cell, message: string, hint: string): Heading {
    this.problems.error(spanOfCell(this.sheet.file, top), message, hint);
    this.problems.skipped(top.text.toLowerCase());
    return { is: "note" };
  }

  private headingAt(top: Cell): Heading {
    const damage = this.given.has(top) ? undefined : damageTo(top.text.trim());
    if (damage) this.problems.lostFile();
    if (damage) return this.refuse(top, ...damage);
    const heading = this.given.get(top) ?? this.own(top);
    if (heading.is === "note") return heading;
    // A list is given either in one column or in ticks.
    const rival = heading.is === "tick" ? heading.column : `${identity(heading)}:`;
    const earlier = this.seen.get(identity(heading)) ?? this.seen.get(rival);
    if (earlier)
      return this.refuse(
        top,
        `\`${top.text}\` says the same as ${columnByLetter(earlier)}, \`${earlier.text}\``,
        `rename one, join the two, or write \`leave_out: [${columnByLetter(top)}]\` under \`from\``,
      );
    this.seen.set(identity(heading), top);
    if (heading.is === "tick") this.seen.set(`${heading.column}:`, top);
    return heading;
  }

  columns(): SheetColumn[] {
    return this.sheet.tops
      .filter((top) => isFilled(top) || this.given.has(top))
      .map((top) => {
        const heading = this.headingAt(top);
        const isGiven = this.given.has(top);
        const written =
          heading.is === "tick" || (isGiven && "column" in heading) ? capitalised(spaced(heading.column)) : top.text;
        const label = written
          .trim()
          .replace(/\s+/g, " ")
          .replace(/^[`@]|[`:?]$/g, "");
        return { heading, top, label, isGiven, isIds: heading.is === "id" && (isGiven || idOf(top.text) === "id") };
      });
  }
}

/** What each column holds: as the YAML says, or else as its heading does. */
export function sheetColumns(
  sheet: Headed,
  meanings: SheetMeanings,
  options: TableOptions,
  problems: Problems,
): SheetColumn[] {
  return new ColumnReader(sheet, meanings, options, problems).columns();
}
