import { LIMITS } from "../../source/limits.ts";
import type { Problems } from "../../source/problems.ts";
import type { Name, SourceFile } from "../../source/spans.ts";
import { counted, quotedList, spellingHint } from "../../source/wording.ts";
import { isWorkbook } from "../../source/workbook-text.ts";
import { spanOfCell } from "./cells.ts";
import { type Cell, type Delimiter, isFilled, readDelimited } from "./delimited.ts";
import { type WorkbookSheet, workbookSheets } from "./workbook.ts";
import { WorkbookFault } from "./workbook-parts.ts";

/** A CSV or TSV file, or one sheet of a workbook. Nothing after this asks which, but to word a message. */
export interface SheetCells {
  file: SourceFile;
  /** Those that are not empty. */
  rows: Cell[][];
  /** A workbook has none, so no comma or quote can have moved its cells. */
  delimiter?: Delimiter;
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

function reportFault(path: string, { message, hint }: WorkbookFault, problems: Problems): undefined {
  return problems.fileError({ file: { path, text: "" }, start: 0, end: 0 }, message, hint);
}

/** Undefined if the workbook cannot be opened, which is reported. */
export function sheetsOf({ path, text }: SourceFile, problems: Problems): WorkbookSheet[] | undefined {
  const sheets = workbookSheets(text);
  return sheets instanceof WorkbookFault ? reportFault(path, sheets, problems) : sheets;
}

function pickSheet(
  sheets: WorkbookSheet[],
  mention: Name,
  wanted: Name | undefined,
  problems: Problems,
): WorkbookSheet | undefined {
  if (wanted) {
    const names = sheets.map(({ name }) => name);
    return (
      sheets.find(({ name }) => name.toLowerCase() === wanted.text.toLowerCase()) ??
      problems.fileError(
        wanted.span,
        `\`${mention.text}\` has no sheet called \`${wanted.text}\``,
        spellingHint(wanted.text, names, `it has ${quotedList(names, "and")}`),
      )
    );
  }
  const used = sheets.filter((sheet) => {
    const cells = sheet.isHidden ? undefined : sheet.read();
    return cells instanceof WorkbookFault || (cells?.rows.length ?? 0) > 0;
  });
  if (used.length < 2) return used[0] ?? sheets[0];
  const names = used.map(({ name }) => name);
  return problems.fileError(
    mention.span,
    `\`${mention.text}\` has several sheets: ${quotedList(names, "and")}`,
    `say which, as in \`from: { file: ${mention.text}, sheet: ${names[0]} }\``,
  );
}

function workbookCells(
  plain: SourceFile,
  mention: Name,
  wanted: Name | undefined,
  problems: Problems,
): SheetCells | undefined {
  const sheets = sheetsOf(plain, problems);
  const sheet = sheets && pickSheet(sheets, mention, wanted, problems);
  if (!sheet) return undefined;
  const read = sheet.read();
  if (read instanceof WorkbookFault) return reportFault(plain.path, read, problems);
  return { file: { path: plain.path, text: read.text, sheet: sheet.name }, rows: read.rows };
}

function delimitedCells(file: SourceFile, wanted: Name | undefined, problems: Problems): SheetCells | undefined {
  if (wanted) problems.error(wanted.span, "only an XLSX workbook has sheets", "take `sheet` out");
  const { rows, delimiter, fault } = readDelimited(file.text);
  if (!fault) return { file, rows, delimiter };
  return problems.fileError({ file, start: fault.offset, end: fault.offset + 1 }, fault.message, fault.hint);
}

/** The cells of the file that was named at `mention`. Undefined if they cannot be read, which is reported. */
export function sheetCells(
  plain: SourceFile,
  mention: Name,
  sheet: Name | undefined,
  problems: Problems,
): SheetCells | undefined {
  const read = isWorkbook(plain.path)
    ? workbookCells(plain, mention, sheet, problems)
    : delimitedCells(plain, sheet, problems);
  if (!read) return undefined;
  const cells = read.rows.flat();
  const file = { ...read.file, cells };
  return isWithinLimits(file, cells, problems)
    ? { ...read, file, rows: read.rows.filter((row) => row.some(isFilled)) }
    : undefined;
}
