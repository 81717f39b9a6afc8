import { cellOf, positionOf, type Span } from "./spans.ts";

/** The one kind of message, whether it comes from YAML, the schema, the grammar, the types or play. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** The fact. */
  message: string;
  /** The fix. */
  hint: string;
  file: string;
  line: number;
  column: number;
  /** How many characters of `source` are at fault. */
  length: number;
  /** The designer's own line. */
  source: string;
  /** In a spreadsheet: the cell, by its row and column, and in a workbook by its sheet. */
  cell?: { row: number; column: string; sheet?: string };
  /** For a misspelling: what the text at fault was probably meant to be, the likeliest first. */
  replacements?: string[];
  /** Ways to mend it that each add some text at a place in the same file. */
  insertions?: { title: string; line: number; column: number; text: string }[];
  /** What sort of fault it is, where a program needs to know. */
  code?: "unused";
}

export interface Respelling {
  text: string;
  replacements: string[];
}

export interface Insertion {
  title: string;
  at: Span;
  text: string;
}

export type Hint = string | Respelling | { text: string; insertions?: Insertion[] };

function fixesIn(hint: Hint): Pick<Diagnostic, "hint" | "replacements" | "insertions"> {
  if (typeof hint === "string") return { hint };
  if ("replacements" in hint) return { hint: hint.text, replacements: hint.replacements };
  const insertions = hint.insertions?.map(({ title, at, text }) => {
    const { line, column } = positionOf(at);
    return { title, line, column, text };
  });
  return { hint: hint.text, ...(insertions && { insertions }) };
}

export function diagnostic(severity: Diagnostic["severity"], span: Span, message: string, hint: Hint): Diagnostic {
  const { line, column, lineText } = positionOf(span);
  const length = Math.max(1, Math.min(span.end - span.start, lineText.length - column + 1));
  const fix = fixesIn(hint);
  const cell = cellOf(span);
  return {
    severity,
    message,
    ...fix,
    file: span.file.path,
    line,
    column,
    length,
    source: lineText,
    ...(cell && { cell }),
  };
}

export interface Paint {
  error(text: string): string;
  warning(text: string): string;
  faint(text: string): string;
}

const UNPAINTED: Paint = { error: String, warning: String, faint: String };
const FRAME_WIDTH = 160;

export function whereFound({ file, line, column, cell }: Diagnostic): string {
  if (cell?.sheet !== undefined) return `${file}, sheet ${cell.sheet}, cell ${cell.column}${cell.row}`;
  return `${file}:${line}:${column}${cell ? ` (row ${cell.row}, column ${cell.column})` : ""}`;
}

export function formatDiagnostic(found: Diagnostic, paint: Paint = UNPAINTED): string {
  const skipped = found.source.length > FRAME_WIDTH ? Math.max(0, found.column - FRAME_WIDTH / 2) : 0;
  const shown = found.source.slice(skipped, skipped + FRAME_WIDTH).replaceAll("\t", " ");
  const gutter = " ".repeat(String(found.line).length);
  const carets = "^".repeat(Math.min(found.length, FRAME_WIDTH));
  return [
    `${paint[found.severity](`${found.severity}:`)} ${printable(found.message)}`,
    `${gutter} ${paint.faint("-->")} ${printable(whereFound(found))}`,
    `${paint.faint(`${found.line} |`)} ${printable(shown)}`,
    `${paint.faint(`${gutter} |`)} ${" ".repeat(found.column - 1 - skipped)}${paint[found.severity](carets)}`,
    `hint: ${printable(found.hint)}`,
  ].join("\n");
}

/** Designers' text must not be able to steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}

/** The rules are at fault, as found when loading them or in play. */
export class RulesError extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map((found) => formatDiagnostic(found)).join("\n\n"));
    this.name = "RulesError";
    this.diagnostics = diagnostics;
  }
}

export function rulesError(span: Span, message: string, hint: string): RulesError {
  return new RulesError([diagnostic("error", span, message, hint)]);
}

/** The caller asked for something that cannot be: a game that is not there, or a wrong number of players. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** Gives undefined where the rules are at fault, for a caller that leaves it to another to report that. */
export function unlessAtFault<Result>(workOut: () => Result): Result | undefined {
  try {
    return workOut();
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}
