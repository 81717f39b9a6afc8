import type { Problems } from "../../source/problems.ts";
import type { SourceFile } from "../../source/spans.ts";
import { COLOUR_CODE, damageTo, spanOfCell } from "./cells.ts";
import { COUNT_HINT, couldBeCounts, meansCopies } from "./count-headings.ts";
import { type Cell, isFilled } from "./delimited.ts";
import type { SheetGrid } from "./grid.ts";

/**
 * A row is a note if it starts with `#`, up to its id. Further on, `#1 fan` is a name like any other.
 * A `#` with no space after it may also be part of a card, so where it could be, the row is not dropped in silence.
 */
export function isNote(file: SourceFile, row: Cell[], tops: Cell[], key: Cell, problems: Problems): boolean {
  const [first, second] = row.filter(isFilled);
  if (!first) return true;
  const text = first.text.trim();
  if (first.column > key.column || !text.startsWith("#") || damageTo(text)) return false;
  if (first.column < key.column && COLOUR_CODE.test(text)) return false;
  const span = spanOfCell(file, first);
  const hint = `for a note, put a space after the \`#\`; for a card, delete the \`#\`, or start the table with an \`id\` column`;
  const isUnderId = /^id$/i.test(tops[first.column - 1]?.text.trim() ?? "");
  if (/^#\d/.test(text)) {
    problems.error(span, `\`${text}\` starts with \`#\`, so this row could be a note or a card`, hint);
    problems.lostFile();
  } else if (/^#[^#\s]/.test(text) && !isUnderId && (second || tops.filter(isFilled).length === 1)) {
    problems.warning(span, `\`${text}\` starts with \`#\`, so this row is left out as a note`, hint);
  }
  return true;
}

/** `#` also stands for "number", so in a table of cards with no `count`, a column of notes may be the counts. */
export function reportCountsInNotes({ file, columns, rows }: SheetGrid, isPatch: boolean, problems: Problems): void {
  for (const { heading, top } of columns) {
    const text = top.text.trim();
    if (heading.is !== "note" || !text.startsWith("#") || damageTo(text)) continue;
    const cells = rows
      .map((row) => row[top.column - 1])
      .filter(isFilled)
      .map((cell) => cell.text.trim());
    if (!couldBeCounts(cells)) continue;
    const isSerial = cells.length > 1 && cells.every((cell, index) => Number(cell) === index + 1);
    const [span, leftOut] = [spanOfCell(file, top), `the column \`${text}\` is left out as notes, for its \`#\``];
    if (isPatch) {
      if (meansCopies(text)) problems.warning(span, leftOut, "to change the number of copies, call it `count`");
    } else if (meansCopies(text)) problems.error(span, `${leftOut}, but looks like the count`, COUNT_HINT);
    else if (!isSerial)
      problems.warning(span, `${leftOut}, and with no \`count\` there is one of each card`, COUNT_HINT);
  }
}
