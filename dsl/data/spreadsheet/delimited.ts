// The browser builds bring their own Buffer, so the same code runs in Node and in a worker.
import { parse } from "csv-parse/browser/esm/sync";
import { stringify } from "csv-stringify/browser/esm/sync";
import { LIMITS } from "../../source/limits.ts";

export type Delimiter = "," | ";" | "\t" | "|";

export interface Cell {
  /** Without its quotes, the spaces outside them, or an apostrophe that keeps it from being a formula. */
  text: string;
  /** As a spreadsheet counts them, from 1. */
  row: number;
  column: number;
  /** Offsets into the whole text, quotes included. */
  start: number;
  end: number;
  /** In a workbook: the number itself, where `text` shows it in some format. */
  number?: string;
  /** In a workbook: it is a formula that was saved without its result. */
  isUnworked?: boolean;
  /** In a workbook: it is the lower part of a cell that starts in a row above. */
  isMerged?: boolean;
}

export interface Delimited {
  delimiter: Delimiter;
  /** Rows may differ in length, and blank lines give none. After a fault, those that came before it. */
  rows: Cell[][];
  fault?: { offset: number; message: string; hint: string };
}

export function isFilled(cell: Cell | undefined): cell is Cell {
  return cell !== undefined && cell.text.trim() !== "";
}

/** What a spreadsheet would run, also behind apostrophes, so that guarding can be undone exactly. */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?(?:e[+-]?\d+)?%?$/;
const DELIMITERS: Delimiter[] = ["\t", ";", ",", "|"];
const SAMPLE = 20_000;

/** The one that Excel's `sep=` line names, or else the one that the most lines have outside quotes. */
function likelyDelimiter(text: string): Delimiter {
  const named = DELIMITERS.find((delimiter) => text.startsWith(`sep=${delimiter}`));
  const lines = text
    .slice(0, SAMPLE)
    .replace(/"[^"]*"/g, "_")
    .split(/[\r\n]/);
  const uses = DELIMITERS.map((delimiter) => lines.filter((line) => line.trim().includes(delimiter)).length);
  const most = Math.max(...uses);
  return named ?? (most > 0 ? DELIMITERS[uses.indexOf(most)] : undefined) ?? ",";
}

/** Turns offsets into the text's UTF-8, asked for in rising order, into offsets into the text. */
function byteWalker(text: string): (bytes: number) => number {
  let [offset, walked] = [0, 0];
  return (bytes) => {
    while (walked < bytes && offset < text.length) {
      const code = text.codePointAt(offset) ?? 0;
      walked += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
      offset += code < 0x10000 ? 1 : 2;
    }
    return offset;
  };
}

export const TOO_LARGE = {
  message: `this table is too large: the limit is ${LIMITS.rows.toLocaleString("en-US")} rows and ${LIMITS.tableCells.toLocaleString("en-US")} cells`,
  hint: "delete the empty rows and columns at its edges, or split it",
};

function quoteFault(error: unknown): { message: string; hint: string } {
  const hint = 'put the whole cell in quotes, and double each quote inside it: "say ""yes"""';
  const { code } = error as { code?: string };
  if (code === "CSV_QUOTE_NOT_CLOSED") return { message: "the quote that opens this cell is never closed", hint };
  if (code?.includes("QUOTE")) return { message: "this cell goes on after its closing quote", hint };
  throw error;
}

function cellsOf(text: string, delimiter: Delimiter, quote: '"' | false): Delimited {
  const rows: Cell[][] = [];
  const offsetOf = byteWalker(text);
  let [next, cells] = [0, 0];
  const startOfNext = (until: number): number => next + text.slice(next, until).search(/\S|$/);
  try {
    parse(text, {
      delimiter,
      quote,
      record_delimiter: ["\r\n", "\n", "\r"],
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      cast: (value, { bytes, index, records, empty_lines }) => {
        if (++cells > LIMITS.tableCells || records > 2 * LIMITS.rows) throw new RangeError(TOO_LARGE.message);
        const until = offsetOf(bytes);
        const start = startOfNext(until);
        if (index === 0) rows.push([]);
        rows.at(-1)?.push({
          text: value.startsWith("'") && FORMULA.test(value) ? value.slice(1) : value,
          row: records + empty_lines + 1,
          column: index + 1,
          start,
          end: start + text.slice(start, until).trimEnd().length,
        });
        next = until + 1;
        return "";
      },
    });
    return { delimiter, rows };
  } catch (error) {
    const fault = error instanceof RangeError ? TOO_LARGE : quoteFault(error);
    // Some spreadsheets never quote between tabs, so a quote there may be part of the text.
    if (fault !== TOO_LARGE && delimiter === "\t" && quote) return cellsOf(text, delimiter, false);
    return { delimiter, rows, fault: { ...fault, offset: startOfNext(text.length) } };
  }
}

/** Reads CSV or TSV. Give the delimiter where it is known, as it is a tab in cells copied from a spreadsheet. */
export function readDelimited(text: string, delimiter = likelyDelimiter(text)): Delimited {
  return cellsOf(text, delimiter, '"');
}

function guarded(text: string): string {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

/** Writes cells that no spreadsheet runs as formulas, and that `readDelimited` gives back as they were. */
export function writeDelimited(rows: readonly (readonly (string | number)[])[], delimiter: Delimiter = ","): string {
  return stringify(
    rows.map((row) => row.map((cell) => guarded(String(cell)))),
    // A spreadsheet may split at another delimiter than ours, so a cell that holds any is quoted.
    { delimiter, quoted_match: /^\s|\s$|[,;|\t\r\n]/ },
  );
}
