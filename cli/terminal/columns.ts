import { max, range } from "d3-array";
import stringWidth from "string-width";
import { printable } from "../../dsl/source.ts";
import type { TraceLine } from "../../interpreter/view.ts";
import { paint, print } from "./output.ts";

/** In a terminal's columns, of which an emoji or a Chinese character takes two, and an accent none. */
export function textWidth(text: string): number {
  return stringWidth(printable(text));
}

export function padded(text: string, width: number, align = "l"): string {
  const spaces = " ".repeat(Math.max(0, width - textWidth(text)));
  return align === "r" ? spaces + printable(text) : printable(text) + spaces;
}

export function columnWidths(rows: readonly (readonly string[])[], count: number): number[] {
  return range(count).map((column) => max(rows, (row) => textWidth(row[column] ?? "")) ?? 0);
}

/** Lines up cells in columns. `align` has an `l` or an `r` for each column. */
export function columns(rows: readonly (readonly string[])[], align: string): string[] {
  const widths = columnWidths(rows, align.length);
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
