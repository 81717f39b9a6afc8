// A sheet says `River Beast` and `Y` where the rules say `river_beast` and `true`. Which is meant depends on the rules,
// so these cells are settled here and not when the sheet is read.
import { wordAt } from "../../data/spreadsheet/cells.ts";
import { idFromName } from "../../data/spreadsheet/headings.ts";
import { looseTickOf } from "../../data/spreadsheet/ticks.ts";
import { canonicalTree, isTruthWord } from "../../data/yaml/canonical.ts";
import { type Data, type DataText, entriesOf, itemsOf, typedOf, wordsOf } from "../../data/yaml/data.ts";
import { Problems } from "../../source/problems.ts";
import { sliceOf } from "../../source/spans.ts";
import { Parser } from "../../syntax/parser.ts";
import { isName, isReserved } from "../../syntax/tokens.ts";
import type { Checker } from "../context/checker.ts";

/** The words that the rules and the YAML use, and among them those that follow a dot, as a column does. */
export interface Vocabulary {
  words: ReadonlySet<string>;
  columns: ReadonlySet<string>;
}

const WORD = /[\p{L}\p{N}_]+/gu;
const FOR_PEOPLE = ["name", "about", "by", "texts"];
const PLAIN_WORDS = /^\p{L}[\p{L}\p{M}\p{N}_]*(?:[ '’-][\p{L}\p{M}\p{N}_]+){0,4}$/u;
const vocabularies = new WeakMap<Checker, Vocabulary>();

function textsIn(data: Data, isKeyWanted: boolean): string[] {
  if (data.is === "map")
    return entriesOf(data)
      .filter(({ key }) => !FOR_PEOPLE.includes(key.text))
      .flatMap(({ key, value }) => [
        ...(isKeyWanted ? [key.text] : []),
        ...textsIn(value, isKeyWanted || key.text === "layout"),
      ]);
  // Of a sheet, only its formulas and steps speak for the rules.
  return wordsOf(data).flatMap(({ text }) => (typedOf(data) && !/\p{Ll}[.(]\p{L}/u.test(text) ? [] : text));
}

export function vocabularyOf(checker: Checker): Vocabulary {
  const known = vocabularies.get(checker);
  if (known) return known;
  const yaml = textsIn(checker.data, false).join("\n");
  const rules = canonicalTree(checker.layers.map(({ declarations }) => declarations));
  const vocabulary = {
    words: new Set([...(yaml.match(WORD) ?? []), ...(rules.match(/(?<="text":")[\p{L}\p{N}_]+(?=")/gu) ?? [])]),
    columns: new Set([...checker.parser.columnsRead, ...(yaml.match(/(?<=\.\s*)[\p{L}\p{N}_]+/gu) ?? [])]),
  };
  vocabularies.set(checker, vocabulary);
  return vocabulary;
}

function isCode({ snippet }: DataText): boolean {
  const problems = new Problems();
  if (snippet.text.includes(" ")) new Parser(problems).sentences(snippet);
  // `Half-elf` could be a subtraction, but only of things whose names have no capitals.
  return snippet.text.includes(" ") ? !problems.hasErrors : !/^\p{Lu}|['’]/u.test(snippet.text);
}

/** `River Beast, Bird` is two items. */
function itemsIn(cell: Data): DataText[] {
  if (cell.is !== "text") return itemsOf(cell).filter((item) => item.is === "text");
  return Array.from(cell.snippet.text.matchAll(/[^,;\s](?:[^,;]*[^,;\s])?/g), ({ 0: text, index }): DataText => {
    const snippet = sliceOf(cell.snippet, index, index + text.length);
    return { is: "text", snippet, span: cell.span };
  });
}

/** A word that keeps what was typed, to be called by it. */
function wordFor(item: DataText, id: string): DataText {
  return { ...wordAt(id, item.span), typed: { text: item.snippet.text, heading: "" } };
}

function asTicks(cells: Data[], { words }: Vocabulary): Map<Data, Data> | undefined {
  const ticks = new Map<Data, Data>();
  for (const cell of cells) {
    const text = cell.is === "text" ? cell.snippet.text : "?";
    const ticked = looseTickOf(text);
    if (ticked === undefined || (words.has(text) && !isTruthWord(text) && !/\d/.test(text))) return undefined;
    ticks.set(cell, { ...wordAt(String(ticked), cell.span), typed: typedOf(cell) });
  }
  const texts = new Set(cells.flatMap(wordsOf).map(({ text }) => text.toLowerCase()));
  // These are axes, and numbers.
  return (texts.has("x") && texts.has("y")) || [...texts].every((text) => /\d/.test(text)) ? undefined : ticks;
}

function asWords(checker: Checker, cells: Data[], { words }: Vocabulary): Map<Data, Data> | undefined {
  const items = new Map(cells.filter((cell) => !typedOf(cell)?.doubt).map((cell) => [cell, itemsIn(cell)]));
  const distinct = [...new Map([...items.values()].flat().map((item) => [item.snippet.text, item])).values()];
  if (!distinct.every(({ snippet }) => PLAIN_WORDS.test(snippet.text))) return undefined;
  const long = distinct.filter(({ snippet }) => !isName(snippet.text));
  // Where some cells are steps, the others are steps with a slip in them.
  if (long.some(isCode)) return undefined;
  const idOf = ({ snippet: { text } }: DataText): string => {
    const id = idFromName(text);
    if (!isName(text)) return id;
    const isFree = long.length > 0 || !checker.members.has(id);
    return !words.has(text) && !isReserved(id) && isFree && (words.has(id) || checker.members.has(id)) ? id : text;
  };
  if (distinct.every((item) => idOf(item) === item.snippet.text)) return undefined;
  return new Map(
    [...items].map(([cell, own]): [Data, Data] => {
      const [only, ...more] = own.map((item) => wordFor(item, idOf(item)));
      if (!only) return [cell, cell];
      return [
        cell,
        more.length > 0 || cell.is === "list"
          ? { is: "list", items: [only, ...more], span: cell.span, typed: typedOf(cell) }
          : only,
      ];
    }),
  );
}

/** The cells of a sheet's column, as the rules would spell them. */
export function inWordsOfRules(checker: Checker, id: string, rows: (Data | undefined)[]): (Data | undefined)[] {
  const vocabulary = vocabularyOf(checker);
  const cells = [...new Set(rows.filter((cell) => cell !== undefined))];
  const isDeclared = checker.kinds.has(id) && !checker.impliedSets.has(checker.kinds.get(id)!);
  const isOfMembers = cells
    .flatMap(wordsOf)
    .every(({ text }) => checker.members.get(text)?.some(({ kind }) => !checker.impliedSets.has(kind)));
  if (id === "count" || isOfMembers || (!isDeclared && !vocabulary.columns.has(id))) return rows;
  const respelt = (isDeclared ? undefined : asTicks(cells, vocabulary)) ?? asWords(checker, cells, vocabulary);
  return respelt ? Array.from(rows, (cell) => cell && (respelt.get(cell) ?? cell)) : rows;
}
