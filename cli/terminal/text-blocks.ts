import { columns, columnWidths, padded, textWidth } from "./columns.ts";

const GAP = 2;

const AFTER_COMMA = /(?<=[,;]) /;

/** Breaks a text into lines, at the spaces that `between` matches. */
export function wrapped(text: string, width: number, between: RegExp | " " = " "): string[] {
  const lines: string[] = [];
  for (const item of text.split(between)) {
    const line = lines.at(-1);
    if (line !== undefined && textWidth(line) + textWidth(item) < width) lines[lines.length - 1] = `${line} ${item}`;
    else lines.push(item);
  }
  return lines;
}

/** Lets each cell that is too long for the page run on into the rows below it. */
function folded(rows: readonly (readonly string[])[], width: number): string[][] {
  const room = width - GAP - Math.max(...rows.map(([label = ""]) => textWidth(label)));
  return rows.flatMap((row) => {
    const cells = row.map((cell, column) => (column > 0 ? wrapped(cell, room, AFTER_COMMA) : [cell]));
    const height = Math.max(...cells.map((lines) => lines.length));
    return Array.from({ length: height }, (_, line) => cells.map((lines) => lines[line] ?? ""));
  });
}

/** Lines up a table. One that is too wide is cut into blocks, each of which repeats the first column. */
export function fitted(table: readonly (readonly string[])[], width: number): string[] {
  const rows = folded(table, width);
  const widths = columnWidths(rows, rows[0]?.length ?? 0);
  const blocks: number[][] = [];
  let room = 0;
  for (const [column, needed] of [...widths.entries()].slice(1)) {
    if (needed + GAP > room) {
      blocks.push([0]);
      room = width - (widths[0] ?? 0);
    }
    blocks.at(-1)?.push(column);
    room -= needed + GAP;
  }
  return blocks.flatMap((block, index) => [
    ...(index > 0 ? [""] : []),
    ...columns(
      rows.map((row) => block.map((column) => row[column] ?? "")),
      "l".repeat(block.length),
    ),
  ]);
}

/** Sets items side by side, in as many even columns as there is room for. */
export function flowed(items: readonly string[], width: number): string[] {
  const each = Math.max(0, ...items.map(textWidth)) + GAP;
  const perLine = Math.max(1, Math.floor(width / each));
  return Array.from({ length: Math.ceil(items.length / perLine) }, (_, line) =>
    items
      .slice(line * perLine, (line + 1) * perLine)
      .map((item) => padded(item, each))
      .join("")
      .trimEnd(),
  );
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** Puts an empty line between the blocks that have something in them. */
export function paragraphs(blocks: readonly (readonly string[])[]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index > 0 ? ["", ...block] : block));
}
