import colors from "picocolors";
import stringWidth from "string-width";
import { type Diagnostic, formatDiagnostic, printable } from "../../dsl/source/diagnostic.ts";
import type { Game } from "../../interpreter/game.ts";
import type { TraceLine } from "../../interpreter/view/trace.ts";

export type Palette = ReturnType<typeof colors.createColors>;

/** Whether colours and cursor codes mean anything there. */
export function takesCodes(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function paintFor(stream: NodeJS.WriteStream): Palette {
  return colors.createColors(takesCodes(stream) && !process.env.NO_COLOR);
}

export const paint = paintFor(process.stdout);

const PIPE_WIDTH = 100;

export function widthOf(stream: NodeJS.WriteStream): number {
  return (stream.isTTY && stream.columns) || PIPE_WIDTH;
}

/** A path as it can be pasted into a shell. */
export function asArgument(path: string): string {
  if (/^[\p{L}\d_./:+-]+$/u.test(path)) return path;
  return printable(process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`);
}

export function print(text = ""): void {
  process.stdout.write(`${text}\n`);
}

const ERASE_REST = "\u001B[K";
let isBarDrawn = false;

function eraseBar(): void {
  if (isBarDrawn) process.stderr.write(`\r${ERASE_REST}`);
  isBarDrawn = false;
}

export function printAside(text: string): void {
  eraseBar();
  process.stderr.write(`${text}\n`);
}

/** For a line that holds words or paths of the user's, which must not steer the terminal. */
export function printNotice(text: string): void {
  printAside(printable(text));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

export function framed(diagnostic: Diagnostic, stream: NodeJS.WriteStream = process.stdout): string {
  const { red, yellow, bold, dim } = paintFor(stream);
  return formatDiagnostic(diagnostic, {
    error: (text) => bold(red(text)),
    warning: (text) => bold(yellow(text)),
    faint: dim,
  });
}

export function printWarnings(warnings: readonly Diagnostic[]): void {
  for (const warning of warnings) printAside(`${framed(warning, process.stderr)}\n`);
}

/** The game's name, and what was laid over it. */
export function titleOf({ name, origin }: Game, laid = [...origin.variants, ...origin.set]): string {
  return laid.length > 0 ? `${name} with ${laid.join(", ")}` : name;
}

export function printTitle(game: Game): void {
  print(paint.bold(printable(titleOf(game))));
}

/** In a terminal's columns, of which an emoji or a Chinese character takes two, and an accent none. */
export function textWidth(text: string): number {
  return stringWidth(printable(text));
}

export function padded(text: string, width: number, align = "l"): string {
  const spaces = " ".repeat(Math.max(0, width - textWidth(text)));
  return align === "r" ? spaces + printable(text) : printable(text) + spaces;
}

/** Lines up cells in columns. `align` has an `l` or an `r` for each column. */
export function columns(rows: readonly (readonly string[])[], align: string): string[] {
  const widths = Array.from(align, (_, column) =>
    rows.reduce((most, row) => Math.max(most, textWidth(row[column] ?? "")), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => padded(cell, widths[column] ?? 0, align[column]))
      .join("  ")
      .trimEnd(),
  );
}

export function traceLines(trace: readonly TraceLine[]): string[] {
  return columns(
    trace.map(({ file, line, text }) => [`${file}:${line}`, text]),
    "ll",
  );
}

/** Prints tables one under another, with their columns lined up. The first row of each is its heading; one with no more is left out. */
export function printSections(sections: readonly (readonly string[][])[], align: string): void {
  const filled = sections.filter((rows) => rows.length > 1);
  const lines = columns(filled.flat(), align);
  for (const rows of filled) {
    const [heading = "", ...body] = lines.splice(0, rows.length);
    print(["", paint.bold(heading), ...body].join("\n"));
  }
}

const BAR_WIDTH = 30;
const REDRAW_MILLISECONDS = 80;

/** Runs `work` under a bar on standard error, which only a terminal is shown. `done` goes from 0 to 1. */
export async function withProgress<Result>(
  work: (show: (done: number, caption: string) => void) => Result | Promise<Result>,
): Promise<Result> {
  let drawnAt = 0;
  try {
    return await work((done, caption) => {
      if (!takesCodes(process.stderr) || performance.now() - drawnAt < REDRAW_MILLISECONDS) return;
      drawnAt = performance.now();
      isBarDrawn = true;
      const line = `${"█".repeat(Math.floor(done * BAR_WIDTH)).padEnd(BAR_WIDTH, "░")} ${printable(caption)}`;
      // A line that wrapped could not be drawn over.
      process.stderr.write(`\r${line.slice(0, widthOf(process.stderr) - 1)}${ERASE_REST}`);
    });
  } finally {
    eraseBar();
  }
}
