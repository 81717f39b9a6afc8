import { columnLetters } from "../../source/spans.ts";
import { spaced } from "../../source/wording.ts";
import { isName } from "../../syntax/tokens.ts";
import type { Cell } from "./delimited.ts";

/** What a column of a table file holds, as its heading says. */
export type Heading =
  | { is: "note" }
  | { is: "id" | "change" }
  | { is: "text"; column: string; language: string }
  | { is: "tick"; column: string; word: string }
  | { is: "value" | "truth"; column: string };

/** Which of the headings that are lone words stand for an item of which list. */
export type TickColumns = ReadonlyMap<string, string>;

const TEXT = /^(name|about)(?:(?:\s*[:.([]\s*|[ _](?=[a-z]{2}$))([a-z]{2,3})((?:-[a-z0-9]+)*)[)\]]?)?$/i;

/** `Hit Points` and `HIT POINTS` are `hit_points`, and `maxHP` stays. Between backticks, any word stays. */
export function idOf(words: string): string {
  const text = words.trim();
  const literal = /^`(.+)`$/.exec(text)?.[1];
  if (literal !== undefined) return literal;
  return /^\p{Ll}\S*$/u.test(text) ? text : text.toLowerCase().replace(/\s+/g, "_");
}

/** Only a table that changes another has a `change` column; elsewhere that is a column like any other. */
export function headingOf(written: string, isPatch: boolean, ticks: TickColumns = new Map()): Heading {
  const text = written.trim().replace(/\s+/g, " ");
  const lower = text.toLowerCase();
  if (text.startsWith("#")) return { is: "note" };
  if (lower === "id" || (lower === "change" && isPatch)) return { is: lower };
  const [, prose, language = "en", region = ""] = TEXT.exec(text) ?? [];
  if (prose) return { is: "text", column: prose.toLowerCase(), language: language.toLowerCase() + region };
  const [, list, word] = /^([^:]+):(.+)$/.exec(text) ?? [];
  if (list && word) return { is: "tick", column: idOf(list), word: idOf(word) };
  if (text.endsWith("?")) return { is: "truth", column: idOf(text.slice(0, -1)) };
  const column = ticks.get(idOf(text));
  return column ? { is: "tick", column, word: idOf(text) } : { is: "value", column: idOf(text) };
}

/** The heading that is read back as this column of values. */
export function headingFor(column: string): string {
  const read = headingOf(column, true);
  return read.is === "value" && read.column === column ? column : `\`${column}\``;
}

/** The column for a heading that is no name as it stands. One of nothing but signs goes by its letter. */
export function columnIdFor({ text, column }: Cell): string {
  const id = idFromName(text);
  return (
    [id, `column_${id}`].find((each) => id !== "" && isName(each)) ?? `column_${columnLetters(column).toLowerCase()}`
  );
}

/** Capitals and spacing aside. */
export function sameWords(one: string, other: string): boolean {
  const plain = (text: string): string => text.trim().replace(/\s+/g, " ").toLowerCase();
  return plain(one) === plain(other);
}

/** The id of a card in a table that gives only names: `Mad cultist` is `mad_cultist`. */
export function idFromName(name: string): string {
  const words = spaced(name.toLowerCase()).replace(/['’]/g, "");
  return words.match(/[\p{L}\p{N}]+/gu)?.join("_") ?? name;
}
