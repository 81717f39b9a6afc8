import { type Cell, isFilled } from "./delimited.ts";
import { isNameHeading, senseOf } from "./heading-words.ts";
import { headingOf, idOf, sameWords } from "./headings.ts";

export const SETTINGS_ABOVE = ["given", "one_per"];
const MOST_ROWS_ABOVE = 30;
const LONGEST_HEADING = 40;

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

/** The first row of short words that is about as wide as the table. One that only groups the next row's headings is passed over. */
function likeliest(rows: Cell[][]): Cell[] | undefined {
  const widest = Math.max(...rows.map(widthOf));
  const isWordy = (row: Cell[]): boolean => {
    const odd = row.filter(
      ({ text }) =>
        isNumeric(text) ||
        text.length > LONGEST_HEADING ||
        (/\.(?:png|jpe?g|svg)$|[.!]$/i.test(text) && text.length > 8),
    );
    return odd.length === 0 || (knownWords(row) > 1 && 2 * odd.length <= widthOf(row));
  };
  const at = rows.findIndex(
    (row) =>
      2 * widthOf(row) > widest ||
      (widthOf(row) > 1 && row.some(({ text }) => isNameHeading(text)) && knownWords(row) > 1),
  );
  const [first = [], next = []] = rows.slice(Math.max(0, at));
  const isFuller = widthOf(next) >= widthOf(first) && knownWords(next) > knownWords(first) && knownWords(next) > 1;
  if (isWordy(next) && isFuller && (widthOf(next) > widthOf(first) || knownWords(first) === 0)) return next;
  return first.length > 0 && isWordy(first) ? first : undefined;
}

function withMost(rows: Cell[][], mentioned: readonly string[]): Cell[] | undefined {
  const scores = rows.map((row) => mentioned.filter((each) => row.some(({ text }) => sameWords(text, each))).length);
  const best = rows.filter((_, index) => scores[index] === Math.max(1, ...scores));
  return best.find((row) => widthOf(row) > 1) ?? best[0];
}

/** Which of a sheet's rows holds its headings. `mentioned` are those that the YAML names. */
export function headingRow(all: Cell[][], kind: string, mentioned: readonly string[]): Cell[] | undefined {
  const rows = all
    .slice(0, MOST_ROWS_ABOVE)
    .filter((row) => !SETTINGS_ABOVE.includes(idOf(row.find(isFilled)?.text ?? "")));
  const key = keyCell(rows, kind);
  const [keyed, guessed] = [rows.find((row) => key && row.includes(key)), likeliest(rows)];
  // The kind's own name may also be a title, or a word in a row.
  const isChance =
    keyed &&
    guessed &&
    idOf(key?.text ?? "") === kind &&
    knownWords(guessed) > knownWords(keyed) &&
    widthOf(guessed) >= widthOf(keyed);
  const found = withMost(rows, mentioned) ?? (isChance ? guessed : (keyed ?? guessed));
  // Headings that are merged over two rows have the finer ones in the second.
  const next = found && all[all.indexOf(found) + 1];
  return next?.some(({ isMerged }) => isMerged) ? next : found;
}
