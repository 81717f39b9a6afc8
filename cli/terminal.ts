import colors from "picocolors";
import { type Diagnostic, formatDiagnostic, printable } from "../dsl/diagnostic.ts";

function paintFor(stream: NodeJS.WriteStream): ReturnType<typeof colors.createColors> {
  return colors.createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

export const paint = paintFor(process.stdout);

export function print(text = ""): void {
  process.stdout.write(`${text}\n`);
}

export function printAside(text: string): void {
  process.stderr.write(`${text}\n`);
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

/** Lines up cells in columns. `align` has an `l` or an `r` for each column. */
export function columns(rows: readonly (readonly string[])[], align: string): string[] {
  const widths = Array.from(align, (_, column) => Math.max(0, ...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, column) =>
        printable(align[column] === "r" ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0)),
      )
      .join("  ")
      .trimEnd(),
  );
}

const BAR_WIDTH = 30;
const REDRAW_MILLISECONDS = 80;

/** A bar on standard error, shown only to a terminal. */
export class ProgressBar {
  private drawnAt = 0;

  constructor(private readonly total: number) {}

  update(done: number): void {
    if (!process.stderr.isTTY || performance.now() - this.drawnAt < REDRAW_MILLISECONDS) return;
    this.drawnAt = performance.now();
    const bar = "█".repeat(Math.floor((done / this.total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    process.stderr.write(`\r${bar} ${done.toLocaleString("en-US")} of ${this.total.toLocaleString("en-US")} games`);
  }

  clear(): void {
    if (this.drawnAt > 0) process.stderr.write("\r\u001B[K");
  }
}
