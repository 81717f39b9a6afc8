import { type Cell, isFilled } from "./delimited.ts";
import { isNameHeading, senseOf } from "./heading-words.ts";
import { headingOf, idOf, sameWords } from "./headings.ts";

export const SETTINGS_ABOVE = ["given", "one_per"];
const MOST_ROWS_ABOVE = 30;
const LONGEST_HEADING = 40;
const UNLIKE_A_HEADING = /\.(?:png|jpe?g|svg)$|.{8}[.!]$/i;

export function isNumeric(text: string): boolean {
  return /^\s*[+-]?\d+(?:[.,]\d+)?\s*$/.test(text);
}

function widthOf(row: Cell[]): number {
  return row.filter(isFilled).length;
}

/** The heading over the ids. A title may be the kind's own name, so a lone cell counts only if nothing else does. */
export function keyCell(rows: Cell[][], kind: string): Cell | undefined {
  const says = (cell: Cell, word: string): boolean => {
    const heading = headingOf(cell.text, false);
    if (word === "name") return heading.is === "text" && heading.column === word && heading.language === "en";
    return word === "id" ? heading.is === "id" : idOf(cell.text) === word;
  };
  const wide = rows.filter((row) => widthOf(row) > 1);
  const among = (some: Cell[][], words: string[]): Cell | undefined =>
    some.flatMap((row) => words.flatMap((word) => row.filter((cell) => says(cell, word))))[0];
  return among(rows, ["id"]) ?? among(wide, [kind, "name"]) ?? among(rows, ["name"]) ?? among(rows, [kind]);
}

function knownWords(row: Cell[]): number {
  return row.filter(({ text }) => text.length <= LONGEST_HEADING && senseOf(text)).length;
}

/** Whether a row's cells could be headings, which are short and are not numbers, files or sentences. */
function isWordy(row: Cell[]): boolean {
  const odd = row.filter(({ text }) => isNumeric(text) || text.length > LONGEST_HEADING || UNLIKE_A_HEADING.test(text));
  return row.length > 0 && (odd.length === 0 || (knownWords(row) > 1 && 2 * odd.length <= widthOf(row)));
}

/** The first row that is about as wide as the table, unless a later one heads the names or the counts and is plainly better. */
function likeliest(rows: Cell[][]): Cell[] | undefined {
  const widest = Math.max(...rows.map(widthOf));
  const isPlain = (row: Cell[]): boolean =>
    knownWords(row) > 1 && isWordy(row) && row.some(({ text }) => isNameHeading(text) || senseOf(text) === "count");
  const at = rows.findIndex((row) => 2 * widthOf(row) > widest || isPlain(row));
  const [first = [], next = []] = rows.slice(Math.max(0, at));
  if (isPlain(first) && widthOf(first) >= widthOf(next)) return first;
  // A row that only groups the headings under it has gaps.
  const isFiner = isWordy(next) && widthOf(next) > widthOf(first) && knownWords(next) > Math.max(1, knownWords(first));
  const plain = rows.find((row) => isPlain(row) && widthOf(row) >= widthOf(first));
  return plain ?? (isFiner ? next : isWordy(first) ? first : undefined);
}

function withMost(rows: Cell[][], mentioned: readonly string[]): Cell[] | undefined {
  const scores = rows.map((row) => mentioned.filter((each) => row.some(({ text }) => sameWords(text, each))).length);
  const best = rows.filter((_, index) => scores[index] === Math.max(1, ...scores));
  return best.find((row) => widthOf(row) > 1) ?? best[0];
}

/** The kind's own name may also be a title above the headings, or a word in a row under them. */
function isOutdone(key: Cell, keyed: Cell[], guessed: Cell[]): boolean {
  if (knownWords(guessed) <= knownWords(keyed) || widthOf(guessed) < widthOf(keyed)) return false;
  if (key.row < (guessed[0]?.row ?? 0)) return widthOf(guessed) > widthOf(keyed);
  return !isWordy(keyed) || senseOf(guessed[key.column - 1]?.text ?? "") === "type";
}

/** Which of a sheet's rows holds its headings. `mentioned` are those that the YAML names. */
export function headingRow(all: Cell[][], kind: string, mentioned: readonly string[]): Cell[] | undefined {
  const rows = all
    .slice(0, MOST_ROWS_ABOVE)
    .filter((row) => !SETTINGS_ABOVE.includes(idOf(row.find(isFilled)?.text ?? "")));
  const key = keyCell(rows, kind);
  const [keyed, guessed] = [rows.find((row) => key && row.includes(key)), likeliest(rows)];
  const isChance = key && keyed && guessed && idOf(key.text) === kind && isOutdone(key, keyed, guessed);
  const found = withMost(rows, mentioned) ?? (isChance ? guessed : (keyed ?? guessed));
  // Headings that are merged over two rows have the finer ones in the second.
  const next = found && all[all.indexOf(found) + 1];
  return next?.some(({ isMerged }) => isMerged) ? next : found;
}
