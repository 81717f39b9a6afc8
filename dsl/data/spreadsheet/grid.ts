import type { Problems } from "../../source/problems.ts";
import type { Name, SourceFile } from "../../source/spans.ts";
import { spanOfCell } from "./cells.ts";
import { type Cell, type Delimiter, isFilled } from "./delimited.ts";
import { headingRow, isNumeric, SETTINGS_ABOVE } from "./heading-row.ts";
import { idOf, sameWords } from "./headings.ts";
import { isNote } from "./notes.ts";
import type { SheetCells } from "./sheet-cells.ts";
import {
  columnByLetter,
  type Headed,
  type SheetColumn,
  type SheetMeanings,
  sheetColumns,
  type TableOptions,
} from "./sheet-columns.ts";

/** The parts of a table file. Empty rows, notes and titles are left out. */
export interface SheetGrid {
  file: SourceFile;
  /** Rows above the headings such as `given, player`, with only the cells that are filled. */
  settings: Cell[][];
  columns: SheetColumn[];
  /** The column that says which card a row is: the ids, or else the names. */
  key?: SheetColumn;
  rows: Cell[][];
  /** The last row above the headings that is not empty. */
  above: Cell[];
  delimiter?: Delimiter;
  nameOnly: SheetMeanings["nameOnly"];
  /** The heading that was taken for the count, if neither it nor the YAML says `count`. */
  guessedCount?: Name;
}

export function countColumn({ columns }: Pick<SheetGrid, "columns">): SheetColumn | undefined {
  return columns.find(({ heading }) => "column" in heading && heading.column === "count");
}

export function cellAt(row: Cell[], column: SheetColumn | undefined): Cell | undefined {
  const cell = column && row[column.top.column - 1];
  return isFilled(cell) ? cell : undefined;
}

/** The cell that a row goes by: its id or name, or else its first words, or else its first number. */
export function labelOf({ key }: Pick<SheetGrid, "key">, row: Cell[]): Cell | undefined {
  return cellAt(row, key) ?? row.find((cell) => isFilled(cell) && !isNumeric(cell.text)) ?? row.find(isFilled);
}

/** A sheet split at its row of headings, which is empty if it has none. */
export function splitAt({ file, rows }: SheetCells, headings: Cell[]): Headed {
  const under = rows.slice(rows.indexOf(headings) + 1);
  const { row = 0, end = 0 } = headings.at(-1) ?? {};
  const width = under.reduce((most, cells) => Math.max(most, cells.findLast(isFilled)?.column ?? 0), headings.length);
  const tops = Array.from(
    { length: width },
    (_, at) => headings[at] ?? { text: "", row, column: at + 1, start: end, end },
  );
  const repeatsHeadings = (cells: Cell[]): boolean =>
    headings.length > 0 && headings.every((top, at) => top.text.trim() === (cells[at]?.text.trim() ?? ""));
  return { file, tops, rows: under.filter((cells) => !repeatsHeadings(cells)) };
}

function headingsOf(
  { file, rows }: SheetCells,
  meanings: SheetMeanings,
  kind: string,
  problems: Problems,
): Cell[] | undefined {
  const { headings, columns, leaveOut } = meanings;
  if (headings?.text === "none") return [];
  if (headings)
    return (
      rows.find((cells) => String(cells[0]?.row) === headings.text) ??
      problems.fileError(
        headings.span,
        `there is nothing in row ${headings.text}`,
        "give the number of the row that holds the headings, or write `none`",
      )
    );
  const mentioned = [...columns.values()].map(({ text }) => text).filter((text) => text !== "none");
  const found = headingRow(rows, kind, [...mentioned, ...leaveOut]);
  if (found) return found;
  const first = (rows.find((row) => row.filter(isFilled).length > 1) ?? rows[0])?.find(isFilled);
  return problems.fileError(
    first ? spanOfCell(file, first) : { file, start: 0, end: 0 },
    first ? "this table has no column headed `id` or `name`, nor any other row of headings" : "this table is empty",
    "start it with a row of headings, such as `id,name,count`",
  );
}

/** A cell under no heading is usually the sign of a comma that split another, so the whole row is in doubt. */
function isUnderHeadings(file: SourceFile, row: Cell[], headed: ReadonlySet<number>, problems: Problems): boolean {
  const stray = row.find((cell) => isFilled(cell) && !headed.has(cell.column));
  if (!stray) return true;
  problems.fileError(
    spanOfCell(file, stray),
    `\`${stray.text.trim()}\` stands under no heading`,
    `if a cell before it holds a comma, put that cell in quotes; otherwise give ${columnByLetter(stray)} a heading, or \`#\` for notes`,
  );
  return false;
}

export function gridOf(
  sheet: SheetCells,
  meanings: SheetMeanings,
  options: TableOptions,
  problems: Problems,
): SheetGrid | undefined {
  const { file, delimiter } = sheet;
  const headings = headingsOf(sheet, meanings, options.kind, problems);
  if (!headings) return undefined;
  const headed = splitAt(sheet, headings);
  const columns = sheetColumns(headed, meanings, options, problems);
  const names = columns.filter(({ heading }) => heading.is === "text" && heading.column === "name");
  const key =
    columns.find(({ heading }) => heading.is === "id") ??
    names.find(({ heading }) => heading.is === "text" && heading.language === "en") ??
    names[0];
  const numbersOf = (some: SheetColumn[]): Set<number> => new Set(some.map(({ top }) => top.column));
  const [known, notes] = [numbersOf(columns), numbersOf(columns.filter(({ heading }) => heading.is === "note"))];
  // In a workbook, what stands beside the table is plainly no part of it.
  const inTable = (row: Cell[]): Cell[] =>
    row.filter(({ column }) => !notes.has(column) && (delimiter !== undefined || known.has(column)));
  const isListed = (row: Cell[]): boolean =>
    meanings.notCards.some((text) => sameWords(text, labelOf({ key }, row)?.text ?? ""));
  const noted = { file, tops: headed.tops, keyColumn: key?.top.column ?? 1, hasNamedKey: meanings.columns.has("name") };
  const above = sheet.rows.slice(0, Math.max(0, sheet.rows.indexOf(headings)));
  const count = countColumn({ columns });
  const guessed = count?.isGiven && !meanings.columns.has("count") ? count.top : undefined;
  return {
    file,
    nameOnly: meanings.nameOnly,
    guessedCount: guessed && { text: guessed.text.trim(), span: spanOfCell(file, guessed) },
    settings: above
      .map((row) => row.filter(isFilled))
      .filter(([first, second]) => second && SETTINGS_ABOVE.includes(idOf(first?.text ?? ""))),
    above: above.at(-1) ?? [],
    delimiter,
    columns,
    key,
    rows: headed.rows
      .filter((row) => !isListed(row) && !isNote(noted, inTable(row), problems))
      .filter((row) => delimiter === undefined || isUnderHeadings(file, row, known, problems)),
  };
}
