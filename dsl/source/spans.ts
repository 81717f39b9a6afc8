import { bisector, bisectRight } from "d3-array";

/** One file of a designer's text. `path` is what messages call it. */
export interface SourceFile {
  path: string;
  text: string;
  /** For a sheet of a workbook: its name. `text` is then its cells, with tabs between them. */
  sheet?: string;
  /** In a spreadsheet: where each cell starts, and where a spreadsheet shows it. */
  cells?: readonly { start: number; row: number; column: number }[];
}

/** A stretch of a file, as offsets into its text; `end` is exclusive. */
export interface Span {
  file: SourceFile;
  start: number;
  end: number;
}

/** A word of the designer's, and where it stands. */
export interface Name {
  text: string;
  span: Span;
}

/** Text to be parsed, with the way back to its file: inside a YAML value the two differ by quotes and indentation. */
export interface Snippet {
  text: string;
  file: SourceFile;
  offsetAt(index: number): number;
}

export function wholeFile(file: SourceFile): Snippet {
  return { text: file.text, file, offsetAt: (index) => index };
}

export function sliceOf(snippet: Snippet, start: number, end: number): Snippet {
  return {
    text: snippet.text.slice(start, end),
    file: snippet.file,
    offsetAt: (index) => snippet.offsetAt(start + index),
  };
}

export function spanIn(snippet: Snippet, start: number, end: number): Span {
  const from = snippet.offsetAt(start);
  return { file: snippet.file, start: from, end: end > start ? snippet.offsetAt(end - 1) + 1 : from };
}

/** The spanned text on one line, for quoting in a message. */
export function textOf(span: Span): string {
  return span.file.text.slice(span.start, span.end).replace(/\s+/g, " ");
}

const lineStarts = new WeakMap<SourceFile, number[]>();

function lineStartsOf(file: SourceFile): number[] {
  let starts = lineStarts.get(file);
  if (!starts) {
    starts = [0, ...Array.from(file.text.matchAll(/\n/g), (match) => match.index + 1)];
    lineStarts.set(file, starts);
  }
  return starts;
}

/** Line and column count from 1. A workbook has no lines, so its rows stand for them. */
export function positionOf(span: Span): { line: number; column: number; lineText: string } {
  const starts = lineStartsOf(span.file);
  const index = Math.max(0, bisectRight(starts, span.start) - 1);
  const start = starts[index] ?? 0;
  const lineText = span.file.text.slice(start, starts[index + 1]).replace(/\n$/, "");
  const row = span.file.sheet === undefined ? undefined : cellOf(span)?.row;
  return { line: row ?? index + 1, column: span.start - start + 1, lineText };
}

/** The letters over a spreadsheet's column, which counts from 1. */
export function columnLetters(column: number): string {
  return column > 0 ? columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "";
}

const byStart = bisector(({ start }: { start: number }) => start);

/** Where a spreadsheet shows the cell that a span starts in. */
export function cellOf({ file, start }: Span): { row: number; column: string; sheet?: string } | undefined {
  const cell = file.cells?.[byStart.right(file.cells, start) - 1];
  return (
    cell && {
      row: cell.row,
      column: columnLetters(cell.column),
      ...(file.sheet !== undefined && { sheet: file.sheet }),
    }
  );
}

export function placeOf(span: Span): string {
  const cell = span.file.sheet === undefined ? undefined : cellOf(span);
  if (cell) return `${span.file.path}, sheet ${cell.sheet}, cell ${cell.column}${cell.row}`;
  return `${span.file.path}:${positionOf(span).line}`;
}

/** Drops what editors add unseen: byte-order marks and the like, Windows line ends, no-break spaces and split accents. */
export function cleanText(text: string): string {
  return text
    .replace(/[\uFEFF\u200B\u00AD]/g, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[\u00A0\u2007\u202F]/g, " ")
    .normalize("NFC");
}

export function sourceFile(path: string, text: string): SourceFile {
  return { path, text: cleanText(text) };
}
