// Ids depend on what rows hold and never on where they stand, so that sorting a sheet leaves rules and house rules true.
import { group } from "d3-array";
import { hashOfText } from "../../source/text-hash.ts";
import { isName, isReserved } from "../../syntax/tokens.ts";
import { CHANGES } from "../yaml/shapes.ts";
import { SETTINGS_ABOVE } from "./heading-row.ts";
import { idFromName } from "./headings.ts";

/** A row, as far as it tells one card from another. */
export interface RowContent {
  /** It may be empty. */
  name: string;
  /** By column, less the name and the count. */
  cells: ReadonlyMap<string, string>;
}

const LONGEST_SUFFIX = 20;
const LONGEST_TITLE = 30;

/** Rows that are copies of one card have the same. */
export function signatureOf({ name, cells }: RowContent): string {
  return JSON.stringify([name, [...cells].sort(([a], [b]) => Number(a > b) - Number(a < b))]);
}

function digestOf(text: string): string {
  return hashOfText(text).toString(36);
}

/** `1 Coin` is `card_1_coin`, since a name in the rules starts with a letter and is no word of the language. */
export function usableId(name: string, kind: string): string {
  const id = idFromName(name);
  if (isName(id) && !isReserved(id) && ![...CHANGES, ...SETTINGS_ABOVE].includes(id)) return id;
  return `${kind}_${id !== "" && isName(`${kind}_${id}`) ? id : digestOf(name)}`;
}

/** What to call a card that has no name: its short cells, or else the start of its text. */
export function titleFor({ cells }: RowContent): string {
  const texts = [...cells.values()]
    .filter((text) => !text.startsWith("#"))
    .map((text) =>
      text.replace(/^(?:.*[/\\])?(.*)\.(?:png|jpe?g|webp|svg)$/is, (_, stem: string) => stem.replace(/[_-]+/g, " ")),
    )
    .map((text) => text.replace(/[{}*]/g, "").replace(/\s+/g, " ").trim());
  const title = Array.from(texts.slice(0, 3).join(" "));
  return title.length <= LONGEST_TITLE
    ? title.join("")
    : `${title.slice(0, LONGEST_TITLE).join("").replace(/ \S*$/, "")}…`;
}

/** For different cards that would have one id: their cells in the first column that tells them all apart, or else digests. */
function suffixesOf(cards: RowContent[]): string[] {
  const areDistinct = (words: string[]): boolean => new Set(words).size === cards.length;
  for (const column of [...new Set(cards.flatMap(({ cells }) => [...cells.keys()]))].sort()) {
    const words = cards.map(({ cells }) => idFromName(cells.get(column) ?? ""));
    if (areDistinct(words) && words.every((word) => word !== "" && word.length <= LONGEST_SUFFIX && isName(`a${word}`)))
      return words;
  }
  const names = cards.map(({ name }) => name);
  return (areDistinct(names) ? names : cards.map(signatureOf)).map(digestOf);
}

/** The id of each different card, by its signature. None is among `taken`. */
export function madeIds(rows: readonly RowContent[], kind: string, taken: ReadonlySet<string>): Map<string, string> {
  const cards = [...new Map(rows.map((row) => [signatureOf(row), row])).values()];
  const namesakes = group(cards, (card) => usableId(card.name || titleFor(card), kind));
  const ids = new Map<string, string>();
  const used = new Set([...taken, ...namesakes.keys()]);
  for (const [id, alike] of [...namesakes].sort(([a], [b]) => Number(a > b) - Number(a < b))) {
    const suffixes = alike.length > 1 || taken.has(id) ? suffixesOf(alike) : undefined;
    for (const [index, card] of alike.entries()) {
      let made = suffixes ? `${id}_${suffixes[index]}` : id;
      while (suffixes && used.has(made)) made += `_${digestOf(signatureOf(card))}`;
      used.add(made);
      ids.set(signatureOf(card), made);
    }
  }
  return ids;
}
