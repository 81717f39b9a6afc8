import { max } from "d3-array";
import { isNameHeading, meansCopies, readDelimited } from "../../../dsl/data.ts";
import { counted, suggestion } from "../../../dsl/source.ts";
import { type GridCell, type GridColumn, type GridRow, type GridTable, isFormula, sameValue } from "./grid.ts";
import { blankRow, filledRow, isSlip, type NewRow } from "./new-rows.ts";
import { type Tweak, ticked } from "./tweaks.ts";
import { finderOf, foldedText, InvalidValue, typedTick, typedValue, unknownOption } from "./typed-values.ts";

/** A place in a table. Column -1 is that of the names. */
export interface GridCursor {
  row: number;
  column: number;
}

/** There are tweaks and new rows only if there are no problems, so that nothing is half applied. */
export interface Pasted {
  tweaks: Tweak[];
  /** Missing if there are none. */
  added?: NewRow[];
  problems: string[];
}

/** Where each row and column of a paste goes. Nothing goes where there is a gap. */
interface Placement {
  rows: (GridRow | undefined)[];
  columns: (GridColumn | undefined)[];
  /** Those of the rows that the table does not have yet. */
  blanks: GridRow[];
  problems: string[];
}

const NAMES: GridColumn = { id: "name", cell: -1 };
const PROSE = /^(?:id|name|about|notes?)(?:[._]\w+)?$/;

/** A blank line is an empty cell, as in a column of ticks. */
function linesOf(text: string): string[][] | string {
  const { rows, fault } = readDelimited(text, "\t");
  if (fault) return `${fault.message}; ${fault.hint}`;
  const lines: string[][] = [];
  for (const cells of rows) lines[(cells[0]?.row ?? 1) - 1] = cells.map((cell) => cell.text);
  const blanksAtEnd =
    (/(?:^|\S)(\s*)$/.exec(text.slice(-4096))?.[1] ?? "").split("\n").length - (rows.length > 0 ? 2 : 1);
  const isColumn = rows.every((cells) => cells.length <= 1);
  if (isColumn) lines.length += Math.max(0, blanksAtEnd);
  return Array.from(lines, (line?: string[]) => line ?? (isColumn ? [""] : []));
}

/** A heading is a column's id, the word of a tick box, or both, as in `can: kill`. */
function columnHeaded({ columns }: GridTable, heading: string): GridColumn | undefined {
  const text = foldedText(heading.replace(/[.:]/g, " "));
  const whole =
    columns.find(({ id, label = id }) => [id, label].map(foldedText).includes(text)) ??
    columns.find(({ id }) => id === "count" && meansCopies(heading));
  if (whole) return { id: whole.id, cell: whole.cell };
  const matches = columns.filter(
    ({ id, option }) =>
      option &&
      [option.id, ...option.name.values()].some((word) => [word, `${id} ${word}`].map(foldedText).includes(text)),
  );
  return matches.length === 1 ? matches[0] : undefined;
}

function placementOf(table: GridTable, lines: string[][], cursor: GridCursor, mayAdd: boolean): Placement {
  const problems: string[] = [];
  const byName = finderOf(table.rows);
  const byTitle = new Map(table.rows.map((row) => [row.title?.value, row]));
  // Several rows may have one name, and one that is pasted in its own place is that row.
  const rowNamed = (name: string, index = -1): GridRow | undefined => {
    const here = index < 0 ? undefined : table.rows[cursor.row + index];
    return here?.title?.value === name ? here : (byName(name) ?? byTitle.get(name));
  };
  const [headings = [], ...body] = lines;
  const width = max(lines, (line) => line.length) ?? 0;
  const [idsAt, namesAt] = [headings.map(foldedText).indexOf("id"), headings.findIndex(isNameHeading)];
  const startsWithRows = body.some(([first = ""]) => rowNamed(first));
  const key = idsAt >= 0 ? idsAt : startsWithRows ? 0 : Math.max(0, namesAt);
  const isNamed = (line: string[]): boolean => rowNamed(line[key] ?? "") !== undefined;
  const headed = headings.map((heading) => columnHeaded(table, heading));
  const isKeyed = body.some(isNamed) || (mayAdd && body.length > 0 && [idsAt, namesAt].includes(key));
  const isWhole = isKeyed && !isNamed(headings) && headed.some((column, at) => column && at !== key);
  const hasHeadings = isWhole || (body.length > 0 && headed.length > 0 && headed.every((each) => each && !each.option));
  const startsWithNames =
    width > 1 &&
    lines.every(isNamed) &&
    !["word", "text"].includes(table.rows[0]?.cells[table.columns[cursor.column]?.cell ?? 0]?.type.is ?? "");
  const isRenaming = cursor.column < 0 && width === 1 && !hasHeadings;
  const hasNames = isWhole || (!hasHeadings && !isRenaming && (cursor.column < 0 || startsWithNames));
  const skipped = hasHeadings ? 1 : 0;

  const seen = new Set<GridRow>();
  const blanks = new Map<string, GridRow>();
  // A row that the paste names in its own right is not what another name was meant for.
  const named = new Set(hasNames ? lines.map((line) => rowNamed(line[key] ?? "")) : table.rows);
  const unnamed = table.rows.filter((row) => !named.has(row));
  const blankFor = (line: string[]): GridRow | undefined => {
    const typed = line[key]?.trim();
    if (!mayAdd || !typed || isSlip(typed, unnamed)) return undefined;
    const name = (hasHeadings && line[namesAt]?.trim()) || typed;
    const row = blanks.get(foldedText(name)) ?? blankRow(table, name);
    blanks.set(foldedText(name), row);
    return row;
  };
  const rows = lines.map((line, index) => {
    if (index < skipped) return undefined;
    if (!hasNames) return table.rows[cursor.row + index - skipped] ?? (isRenaming ? blankFor(line) : undefined);
    const row = rowNamed(line[key] ?? "", index - skipped) ?? blankFor(line);
    if (row && seen.has(row)) problems.push(`Row ${index + 1}: \`${row.id}\` is there twice`);
    else if (row) seen.add(row);
    else if (line[key]) problems.push(`Row ${index + 1}: ${unknownOption(line[key], table.rows)}`);
    else if (line.some(Boolean)) problems.push(`Row ${index + 1} has no name`);
    return row;
  });
  const [height, room] = [lines.length - skipped, table.rows.length - cursor.row];
  if (!hasNames && height > room && !(isRenaming && mayAdd))
    problems.push(`The paste has ${height} rows, and from here there is room for ${room}`);

  const first = Math.max(0, cursor.column) - (hasNames ? 1 : 0);
  const columns = Array.from({ length: width }, (_, index) => {
    if (hasNames && index === key) return undefined;
    if (isRenaming) return NAMES;
    if (!hasHeadings) return table.columns[first + index];
    const heading = headings[index] ?? "";
    const ids = table.columns.map(({ id, option }) => option?.id ?? id);
    if (!headed[index] && !PROSE.test(foldedText(heading)) && body.some((line) => line[index]))
      problems.push(`Column ${index + 1}: there is no column \`${heading}\`: ${suggestion(foldedText(heading), ids)}`);
    return headed[index];
  });
  const over = first + width - table.columns.length;
  if (!hasHeadings && over > 0) problems.push(`The paste is ${counted(over, "column")} too wide to fit from here`);
  return { rows, columns, blanks: [...blanks.values()], problems };
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function pastedValue(text: string, cell: GridCell, { option }: GridColumn): GridCell["value"] | InvalidValue {
  const { value } = cell;
  if (isFormula(value)) {
    const isLeftAlone = text.trim() === "" || squeezed(text) === squeezed(value.formula);
    return isLeftAlone ? value : new InvalidValue("it holds a formula, which a paste never replaces");
  }
  if (!option) return typedValue(text, cell);
  const tick = typedTick(text);
  return tick instanceof InvalidValue ? tick : ticked(cell, option.id, tick);
}

/**
 * Places cells that were copied from a spreadsheet. Rows are found by their names and columns by their headings,
 * if the paste has those; otherwise it is laid down from the cursor. With `mayAdd`, a name that no row has makes one.
 */
export function placePaste(table: GridTable, text: string, cursor: GridCursor, mayAdd = false): Pasted {
  const lines = linesOf(text);
  if (typeof lines === "string") return { tweaks: [], problems: [lines] };
  const { rows, columns, blanks, problems } = placementOf(table, lines, cursor, mayAdd);
  const tweaks = new Map<string, Tweak>();
  for (const [index, line] of lines.entries()) {
    for (const [place, typed] of line.entries()) {
      const [row, column] = [rows[index], columns[place]];
      const cell = column === NAMES ? row?.title : column && row?.cells[column.cell];
      if (!row || !column || !cell) continue;
      const value = pastedValue(typed, { ...cell, value: tweaks.get(cell.id)?.value ?? cell.value }, column);
      const where = `\`${row.id}\`, \`${column.option?.id ?? column.id}\``;
      if (value instanceof InvalidValue) problems.push(`${where}: ${value.reason}`);
      else if (sameValue(value, cell.value)) tweaks.delete(cell.id);
      else if (cell.overriddenBy) problems.push(`${where}: it is set by ${cell.overriddenBy}, over the house rule`);
      else tweaks.set(cell.id, { cell, value });
    }
  }
  if (problems.length > 0) return { tweaks: [], problems };
  const added = blanks.map((row) => filledRow(table, row, tweaks));
  for (const { id } of blanks.flatMap(({ cells }) => cells)) tweaks.delete(id);
  return { tweaks: [...tweaks.values()], ...(added.length > 0 && { added }), problems };
}
