import { diff3Merge, diffIndices } from "node-diff3";

// Three-way merges of one file, line by line. `base` is the text that both sides began from.

/** Lines that both sides have changed, each in its own way. */
interface Overlap {
  base: string[];
  mine: string[];
  theirs: string[];
}

/** A line that is settled, or an overlap. */
type Part = string | Overlap;

/** What becomes of the lines that overlap. */
export type MergeChoice = "mine" | "theirs" | "both";

export const FIRST_MARK = "<<<<<<<";

/** The lines of the base from `start` up to `end` become `lines`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** Where lines were changed one for one, each is a hunk of its own. */
function hunksBetween(base: string[], other: string[]): Hunk[] {
  return diffIndices(base, other).flatMap(({ buffer1: [start, length], buffer2Content: lines }) =>
    lines.length === length
      ? lines.map((line, index) => ({ start: start + index, end: start + index + 1, lines: [line] }))
      : [{ start, end: start + length, lines }],
  );
}

/** diff3 counts neighbouring lines as an overlap. Where no line came or went, as among a table's rows, they are told apart. */
function lineByLine(overlap: Overlap): Part[] {
  const { base, mine, theirs } = overlap;
  const hunks = [mine, theirs].flatMap((side) => hunksBetween(base, side));
  if (hunks.some(({ start, end, lines }) => lines.length !== end - start)) return [overlap];
  return base.map((line, index) => {
    const [own = line, other = line] = [mine[index], theirs[index]];
    if (own === line || own === other) return other;
    return other === line ? own : { base: [line], mine: [own], theirs: [other] };
  });
}

function partsOf(base: string, mine: string, theirs: string): Part[] {
  return diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n")).flatMap(
    ({ ok, conflict }) => ok ?? lineByLine({ base: conflict.o, mine: conflict.a, theirs: conflict.b }),
  );
}

/** Both sides' changes in one text, or undefined if any overlap. */
export function cleanMerge(base: string, mine: string, theirs: string): string | undefined {
  const parts = partsOf(base, mine, theirs);
  return parts.every((part) => typeof part === "string") ? parts.join("\n") : undefined;
}

/** Lines that were only added follow one another. Two wordings of one line cannot both apply, so they are marked as git would. */
function bothOf({ base, mine, theirs }: Overlap): string[] {
  if (base.every((line) => line.trim() === "")) return [...theirs, ...mine];
  return [`${FIRST_MARK} this page`, ...mine, "=======", ...theirs, ">>>>>>> elsewhere"];
}

/** Both sides' changes in one text. The choice touches only the lines that overlap. */
export function mergeWith(choice: MergeChoice, base: string, mine: string, theirs: string): string {
  return partsOf(base, mine, theirs)
    .flatMap((part) => (typeof part === "string" ? part : choice === "both" ? bothOf(part) : part[choice]))
    .join("\n");
}

/**
 * Carries the changes from `base` to `theirs` over to `older`, which is `base` without some edits.
 * Every line that they wrote is in the result. An edit stays in only if they have rewritten part of it.
 */
export function carriedBack(older: string, base: string, theirs: string): string {
  const lines = base.split("\n");
  const changes = hunksBetween(lines, theirs.split("\n"));
  const rewritten = changes.filter(({ start, end }) => end > start);
  const undoings = hunksBetween(lines, older.split("\n")).filter(
    (hunk) => !rewritten.some(({ start, end }) => start < hunk.end && hunk.start < end),
  );
  const kept = lines.map((line) => [line]);
  const added = Array.from({ length: lines.length + 1 }, (): string[][] => []);
  // What is put between two lines comes before what replaces the second.
  for (const hunk of [...undoings, ...changes].sort((one, other) => one.end - other.end)) {
    kept.fill([], hunk.start, hunk.end);
    added[hunk.start]?.push(hunk.lines);
  }
  return added.flatMap((before, index) => [...before.flat(), ...(kept[index] ?? [])]).join("\n");
}
