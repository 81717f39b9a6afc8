import type { Files } from "../source/files.ts";
import { positionOf, type SourceFile, type Span, sourceFile } from "../source/spans.ts";

/** A point in the text as the editor holds it. Line and column count from 1, in UTF-16 units. */
export interface Cursor {
  file: string;
  line: number;
  column: number;
}

/** A stretch of one line. */
export interface TextRange extends Cursor {
  length: number;
}

export interface Stretch {
  start: number;
  end: number;
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

function cleaned(text: string): string {
  return sourceFile("", text).text;
}

/** The language reads a text without its unseen characters and split accents, so its columns may not be the editor's. */
export function inEditor<Found extends TextRange>(place: Found, line: string): Found {
  if (cleaned(line) === line) return place;
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { 0: letter, index } of line.matchAll(/\P{M}\p{M}*|\p{M}+/gu)) {
    for (let unit = cleaned(letter).length; unit > 0; unit--) {
      starts.push(index);
      ends.push(index + letter.length);
    }
  }
  const start = starts[place.column - 1] ?? line.length;
  const end = place.length === 0 ? start : (ends[place.column + place.length - 2] ?? start + place.length);
  return { ...place, column: start + 1, length: end - start };
}

export function rangeOfSpan(files: Files, span: Span): TextRange {
  const { line, column, lineText } = positionOf(span);
  const length = Math.min(span.end - span.start, lineText.length - column + 1);
  const { path } = span.file;
  return inEditor({ file: path, line, column, length }, linesOf(files.read(path) ?? "")[line - 1] ?? "");
}

/** The cursor's file as the language reads it, and the cursor's offset there. */
export function locate(files: Files, { file, line, column }: Cursor): { file: SourceFile; offset: number } {
  const text = files.read(file) ?? "";
  const lines = linesOf(text);
  const before = [...lines.slice(0, line - 1), (lines[line - 1] ?? "").slice(0, column - 1)].join("\n");
  return { file: sourceFile(file, text), offset: cleaned(before).length };
}

export function lineAround(text: string, offset: number): Stretch {
  const end = text.indexOf("\n", offset);
  return { start: offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1, end: end < 0 ? text.length : end };
}

const LETTER = /[\p{L}\p{N}_]/u;
export const LETTER_OR_DOT = /[\p{L}\p{N}_.]/u;

/** The run of `letter`s that the offset touches. It may be empty. */
export function wordAround(text: string, offset: number, letter = LETTER): Stretch {
  let [start, end] = [offset, offset];
  while (letter.test(text[start - 1] ?? "")) start--;
  while (letter.test(text[end] ?? "")) end++;
  return { start, end };
}

export function touches({ start, end }: Stretch, offset: number): boolean {
  return start <= offset && offset <= end;
}
