import colors from "picocolors";
import { type Diagnostic, formatDiagnostic, printable } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { laidOver } from "../files/own-name.ts";

export type Palette = ReturnType<typeof colors.createColors>;

/** Whether colours and cursor codes mean anything there. */
export function supportsAnsi(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function paintFor(stream: NodeJS.WriteStream): Palette {
  return colors.createColors(supportsAnsi(stream) && !process.env.NO_COLOR);
}

export const paint = paintFor(process.stdout);

const PIPE_WIDTH = 100;

export function terminalWidth(stream: NodeJS.WriteStream): number {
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

export function printStderr(text: string): void {
  eraseBar();
  process.stderr.write(`${text}\n`);
}

/** For a line that holds words or paths of the user's, which must not steer the terminal. */
export function printNotice(text: string): void {
  printStderr(printable(text));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

export function diagnosticText(diagnostic: Diagnostic, stream: NodeJS.WriteStream = process.stdout): string {
  const { red, yellow, bold, dim } = paintFor(stream);
  return formatDiagnostic(diagnostic, {
    error: (text) => bold(red(text)),
    warning: (text) => bold(yellow(text)),
    faint: dim,
  });
}

export function printWarnings(warnings: readonly Diagnostic[]): void {
  for (const warning of warnings) printStderr(`${diagnosticText(warning, process.stderr)}\n`);
}

/** The game's name, and what was laid over it. */
export function titleOf({ name, origin }: Game, laid = laidOver(origin)): string {
  return laid.length > 0 ? `${name} with ${laid.join(", ")}` : name;
}

export function printTitle(game: Game): void {
  print(paint.bold(printable(titleOf(game))));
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
      if (!supportsAnsi(process.stderr) || performance.now() - drawnAt < REDRAW_MILLISECONDS) return;
      drawnAt = performance.now();
      isBarDrawn = true;
      const line = `${"█".repeat(Math.floor(done * BAR_WIDTH)).padEnd(BAR_WIDTH, "░")} ${printable(caption)}`;
      // A line that wrapped could not be drawn over.
      process.stderr.write(`\r${line.slice(0, terminalWidth(process.stderr) - 1)}${ERASE_REST}`);
    });
  } finally {
    eraseBar();
  }
}
