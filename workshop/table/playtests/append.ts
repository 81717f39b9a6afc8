import { readDelimited, writeDelimited } from "../../../dsl/data.ts";
import { positionOf, UsageError } from "../../../dsl/source.ts";
import { COLUMNS, HEADINGS, headerOf, NO_HEADER, newerFormat, type Playtest } from "./columns.ts";

/**
 * A log's text with one more row, in its own separator and order of columns. What is there is left as it is,
 * but that a log with nowhere to say that bots played gains a heading for them.
 * Line ends are plain. Throws a UsageError if the row could not be read back, or the log is in a newer format.
 */
export function withPlaytest(text: string, playtest: Playtest): string {
  const before = text.trim() === "" ? writeDelimited([COLUMNS.map((column) => HEADINGS[column][0] ?? "")]) : text;
  const { rows, delimiter, fault } = readDelimited(before);
  const newer = newerFormat(rows);
  if (newer) throw new UsageError(`${newer.message}: ${newer.hint}`);
  if (fault) {
    const { line } = positionOf({ file: { path: "", text: before }, start: fault.offset, end: fault.offset });
    throw new UsageError(`in line ${line}, ${fault.message}`);
  }
  const header = headerOf(rows);
  if (!header) throw new UsageError(NO_HEADER.message);
  if (playtest.bots && !header.columns.some((column) => column === "bots" || column === "notes")) {
    // It goes beyond the longest row, so that no cell that is there comes to stand under it.
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const start = rows[header.at]?.at(-1)?.end ?? 0;
    const end = start + (/^[^\n]*/.exec(before.slice(start))?.[0].length ?? 0);
    const heading = `${delimiter.repeat(width - header.columns.length + 1)}${HEADINGS.bots[0]}`;
    return withPlaytest(before.slice(0, end) + heading + before.slice(end), playtest);
  }
  const cells = header.columns.map((column) => (column && playtest[column]) ?? "");
  return `${before}${before.endsWith("\n") ? "" : "\n"}${writeDelimited([cells], delimiter)}`;
}

/** Whether the log has this very row. Its date goes down to the second. */
export function hasPlaytest(text: string, playtest: Playtest): boolean {
  const { rows } = readDelimited(text);
  const columns = headerOf(rows)?.columns;
  const isIt = (row: { text: string }[]): boolean =>
    columns?.every((column, place) => !column || (row[place]?.text ?? "") === String(playtest[column] ?? "")) ?? false;
  return rows.some(isIt);
}
