import { LIMITS } from "../../source/limits.ts";
import type { Problems } from "../../source/problems.ts";
import { columnLetters, type SourceFile } from "../../source/spans.ts";
import { counted } from "../../source/wording.ts";
import { isName } from "../../syntax/tokens.ts";
import { damageTo, spanOfCell } from "./cells.ts";
import { type Cell, type Delimiter, isFilled, readDelimited } from "./delimited.ts";
import { type Heading, headingOf, idOf, type TickColumns } from "./headings.ts";
import { isNote } from "./notes.ts";

export interface SheetColumn {
  heading: Heading;
  /** The heading's own cell. */
  top: Cell;
}

/** The parts of a table file. Empty rows, notes and titles are left out. */
export interface SheetGrid {
  file: SourceFile;
  /** Rows above the headings such as `given, player`, with only the cells that are filled. */
  settings: Cell[][];
  columns: SheetColumn[];
  /** The column that says which card a row is: the ids, or else the names. */
  key: SheetColumn;
  rows: Cell[][];
  /** The last row above the headings that is not empty. */
  above: Cell[];
  delimiter: Delimiter;
}

/** What is known of a table before its file is read. */
export interface TableOptions {
  kind: string;
  /** It changes rows that are already there. */
  isPatch: boolean;
  /** Its rows are cards, and the YAML beside it gives no default for their `count`. */
  needsCounts: boolean;
  ticks: TickColumns;
}

export const SETTINGS_ABOVE = ["given", "one_per"];

export function countColumn({ columns }: SheetGrid): SheetColumn | undefined {
  return columns.find(({ heading }) => "column" in heading && heading.column === "count");
}

/** The heading over the ids. A title may be the kind's own name, so a lone cell counts only if nothing else does. */
function keyCell(rows: Cell[][], kind: string): Cell | undefined {
  const says = (cell: Cell, word: string): boolean => {
    const heading = headingOf(cell.text, false);
    if (word === "name") return heading.is === "text" && heading.column === word && heading.language === "en";
    return word === "id" ? heading.is === "id" : idOf(cell.text) === word;
  };
  const candidates = rows.filter((row) => !SETTINGS_ABOVE.includes(idOf(row.find(isFilled)?.text ?? "")));
  const wide = candidates.filter((row) => row.filter(isFilled).length > 1);
  const among = (some: Cell[][], words: string[]): Cell | undefined =>
    some.flatMap((row) => words.flatMap((word) => row.filter((cell) => says(cell, word))))[0];
  return (
    among(candidates, ["id"]) ?? among(wide, [kind, "name"]) ?? among(candidates, ["name"]) ?? among(candidates, [kind])
  );
}

/** Two headings that give the same thing have the same of these. */
function identity(heading: Heading): string {
  if (heading.is === "text") return `${heading.column} ${heading.language}`;
  if (heading.is === "tick") return `${heading.column}: ${heading.word}`;
  return "column" in heading ? heading.column : `(${heading.is})`;
}

function columnsOf(
  file: SourceFile,
  tops: Cell[],
  key: Cell,
  options: TableOptions,
  problems: Problems,
): SheetColumn[] {
  const seen = new Map<string, Cell>();
  return tops.filter(isFilled).map((top) => {
    const read = headingOf(top.text, options.isPatch, options.ticks);
    const heading: Heading = top === key && read.is !== "text" ? { is: "id" } : read;
    const refuse = (message: string, hint: string): SheetColumn => {
      problems.error(spanOfCell(file, top), message, hint);
      problems.skipped(top.text.toLowerCase());
      return { heading: { is: "note" }, top };
    };
    const damage = damageTo(top.text.trim());
    if (damage) problems.lostFile();
    if (damage) return refuse(...damage);
    if (heading.is === "note") return { heading, top };
    if ("column" in heading && !isName(heading.column))
      return refuse(
        `\`${top.text}\` cannot be the name of a column`,
        "use letters, digits and spaces; start the heading with `#` if the column is only your own notes",
      );
    // A list is given either in one column or in ticks.
    const rival = heading.is === "tick" ? heading.column : `${identity(heading)}:`;
    const earlier = seen.get(identity(heading)) ?? seen.get(rival);
    if (earlier)
      return refuse(
        `\`${top.text}\` says the same as column ${columnLetters(earlier.column)}, \`${earlier.text}\``,
        "rename one, or join the two",
      );
    seen.set(identity(heading), top);
    if (heading.is === "tick") seen.set(`${heading.column}:`, top);
    return { heading, top };
  });
}

/** A cell under no heading is usually the sign of a comma that split another, so the whole row is in doubt. */
function isUnderHeadings(file: SourceFile, row: Cell[], tops: Cell[], problems: Problems): boolean {
  const stray = row.find((cell, index) => isFilled(cell) && !isFilled(tops[index]));
  if (!stray) return true;
  problems.fileError(
    spanOfCell(file, stray),
    `\`${stray.text.trim()}\` stands under no heading`,
    "if a cell before it holds a comma, put that cell in quotes; otherwise give the column a heading, or `#` for notes",
  );
  return false;
}

function isWithinLimits(file: SourceFile, cells: Cell[], problems: Problems): boolean {
  const { tableColumns, cellLength } = LIMITS;
  const past = cells.find((cell) => cell.text.length > cellLength || (cell.column > tableColumns && isFilled(cell)));
  if (!past) return true;
  const [message, hint] =
    past.column > tableColumns
      ? [`this table has more than ${counted(tableColumns, "column")}`, "give each card a row, not a column"]
      : [`this cell is longer than ${counted(cellLength, "character")}`, "look for a quote that closes too late"];
  problems.error(spanOfCell(file, past), message, hint);
  return false;
}

const MOST_ROWS_ABOVE = 30;

export function gridOf(plain: SourceFile, options: TableOptions, problems: Problems): SheetGrid | undefined {
  const { rows: all, delimiter, fault } = readDelimited(plain.text);
  const cells = all.flat();
  const file: SourceFile = { ...plain, cells };
  if (fault) {
    problems.error({ file: plain, start: fault.offset, end: fault.offset + 1 }, fault.message, fault.hint);
    return undefined;
  }
  if (!isWithinLimits(file, cells, problems)) return undefined;
  const filled = all.filter((row) => row.some(isFilled));
  const key = keyCell(filled.slice(0, MOST_ROWS_ABOVE), options.kind);
  const at = filled.findIndex((row) => key && row.includes(key));
  const tops = filled[at];
  if (!key || !tops) {
    const first = (filled.find((row) => row.filter(isFilled).length > 1) ?? filled[0])?.find(isFilled);
    problems.error(
      first ? spanOfCell(file, first) : { file, start: 0, end: 0 },
      first ? "this table has no column headed `id` or `name`" : "this table is empty",
      "start it with a row of headings, such as `id,name,count`",
    );
    return undefined;
  }
  const columns = columnsOf(file, tops, key, options, problems);
  const notes = new Set(columns.flatMap(({ heading, top }) => (heading.is === "note" ? [top.column] : [])));
  const withoutNotes = (row: Cell[]): Cell[] => row.filter(({ column }) => !notes.has(column));
  const repeatsHeadings = (row: Cell[]): boolean => tops.every((top, index) => top.text === (row[index]?.text ?? ""));
  return {
    file,
    settings: filled
      .slice(0, at)
      .map((row) => row.filter(isFilled))
      .filter(([first, second]) => second && SETTINGS_ABOVE.includes(idOf(first?.text ?? ""))),
    above: filled[at - 1] ?? [],
    delimiter,
    columns,
    key: columns.find(({ top }) => top === key) ?? { heading: { is: "id" }, top: key },
    rows: filled
      .slice(at + 1)
      .filter((row) => !repeatsHeadings(row) && !isNote(file, withoutNotes(row), tops, key, problems))
      .filter((row) => isUnderHeadings(file, row, tops, problems)),
  };
}
