import type { Problems } from "../../source/problems.ts";
import { spanOfCell } from "./cells.ts";
import { isFilled } from "./delimited.ts";
import { countColumn, type SheetGrid } from "./grid.ts";

function isNumber(text: string | undefined): boolean {
  return /^\s*\d+\s*$/.test(text ?? "");
}

/** Sorting a whole sheet moves its headings down among the rows, and what is above them is taken for a title. */
export function reportRowAbove({ file, key, rows, columns, above }: SheetGrid, problems: Problems): void {
  const cell = key && above[key.top.column - 1];
  if (!key || !isFilled(cell) || cell.row !== key.top.row - 1 || above.find(isFilled)?.text.trim().startsWith("#"))
    return;
  const numbered = columns.filter(({ top }) => isNumber(rows[0]?.[top.column - 1]?.text));
  if (numbered.length === 0 || !numbered.every(({ top }) => isNumber(above[top.column - 1]?.text))) return;
  problems.warning(
    spanOfCell(file, cell),
    `\`${cell.text.trim()}\` stands above the headings, so it is left out as a title`,
    "if it is a card, move the headings to the top; otherwise start the row with `#`",
  );
}

/** A stray quote joins every line up to the next one into a single cell. Each of them is then still a whole row. */
export function reportSwallowedRows(grid: SheetGrid, problems: Problems): void {
  const { file, rows, columns, delimiter } = grid;
  const [count, width = 0] = [countColumn(grid)?.top.column, columns.at(-1)?.top.column];
  if (count === undefined || delimiter === undefined) return;
  for (const row of rows) {
    const long = row.find(({ text }) => text.includes("\n") && text.includes(delimiter));
    if (!long) continue;
    const lines = file.text.slice(file.text.lastIndexOf("\n", row[0]?.start) + 1, row.at(-1)?.end).split("\n");
    if (
      lines.map((line) => line.split(delimiter)).every((cells) => cells.length >= width && isNumber(cells[count - 1]))
    )
      problems.error(
        { file, start: long.start, end: long.start + 1 },
        "this quote is not closed on its line, so the rows under it are read as part of one cell",
        'close it, or double it inside quotes to keep it: "6"" ruler"',
      );
  }
}
