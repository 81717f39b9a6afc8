import {
  type Data,
  idFromName,
  isTruthWord,
  itemsOf,
  looseTickOf,
  typedOf,
  typedText,
  wordOf,
} from "../../../dsl/data.ts";
import type { Kind, Type, Value } from "../../../dsl/model.ts";
import { NO_NUMBER } from "../../../dsl/source.ts";
import type { CellOption, CellType, CellValue } from "./grid.ts";

const NUMERAL = /^-?\d+$/;

function optionsOf(kind: Kind, otherKinds: readonly Kind[] = []): CellOption[] {
  const isShared = (id: string): boolean => otherKinds.some((other) => other !== kind && other.byId.has(id));
  return kind.members.map(({ id, name }) => (isShared(id) ? { id, name, inFull: `${kind.id}.${id}` } : { id, name }));
}

/** `otherKinds` are the kinds that a bare word might be taken for. A column needs none, since its other cells settle that. */
export function cellTypeOf(type: Type, otherKinds?: readonly Kind[]): CellType {
  if (type.is === "number") return { is: "number", isOptional: type.optional };
  if (type.is === "truth") return { is: "truth" };
  if (type.is === "item") return { is: "word", options: optionsOf(type.kind, otherKinds) };
  if (type.is === "list" && type.of.is === "item") return { is: "words", options: optionsOf(type.of.kind, otherKinds) };
  return { is: type.is === "list" && type.of.is === "number" ? "numbers" : "formula" };
}

/**
 * In a column that is worked out in play, some cells may still be plain numbers or truths. One that a followed table
 * matches on holds words, but is offered as that only if no cell is empty, since an empty one matches everything.
 */
export function cellTypeOfValues(cells: readonly (Data | undefined)[], kinds: readonly Kind[]): CellType {
  const items = cells.flatMap(itemsOf).map(formulaText);
  const kind = cells.includes(undefined) ? undefined : kinds.find(({ byId }) => items.every((item) => byId.has(item)));
  if (kind && items.length > 0)
    return { is: cells.some((cell) => cell?.is === "list") ? "words" : "word", options: optionsOf(kind) };
  const words = cells.flatMap((cell) => wordOf(cell)?.text ?? []);
  if (words.some((word) => NUMERAL.test(word))) return { is: "number" };
  return { is: words.some(isTruthWord) ? "truth" : "formula" };
}

/** A column that no rule reads is only printed, so its cells may hold any text. Only YAML says that they are numbers. */
export function cellTypeOfUnread(cells: readonly (Data | undefined)[]): CellType {
  const words = cells.flatMap((cell) => (cell ? [formulaText(cell)] : []));
  const isTypedIn = cells.some((cell) => cell && (typedOf(cell) || typedText(cell) === ""));
  if (words.length > 0 && !isTypedIn && words.every((word) => NUMERAL.test(word))) return { is: "number" };
  return { is: words.length > 0 && words.every(isTruthWord) ? "truth" : "text" };
}

export function emptyValue(type: CellType): CellValue {
  switch (type.is) {
    case "number":
      return type.isOptional ? "none" : 0;
    case "truth":
      return false;
    case "word":
      return "none";
    case "words":
    case "numbers":
      return [];
    case "text":
      return "";
    case "formula":
      return { formula: "" };
  }
}

function formulaText(data: Data): string {
  return data.is === "list" ? `[${data.items.map(formulaText).join(", ")}]` : (wordOf(data)?.text ?? "");
}

/** What is written in a cell. Anything that is not a plain value of its type is a formula. */
export function writtenValue(data: Data, type: CellType): CellValue {
  if (type.is === "text") return typedText(data);
  // A spreadsheet may say `River Beast` for `river_beast`, and `Y` for `true`.
  const options = "options" in type ? type.options : [];
  const idOf = (word: string): string =>
    (
      options.find(({ id, inFull }) => id === word || inFull === word) ??
      options.find(({ id }) => id === idFromName(word) && !/[.(]| - /.test(word))
    )?.id ?? word;
  const text = idOf(formulaText(data));
  const isItem = (word: string): boolean =>
    "options" in type ? type.options.some(({ id }) => id === word) : NUMERAL.test(word);
  if (type.is === "words" || type.is === "numbers") {
    const parts = data.is === "text" ? text.split(/\s*[,;]\s*/) : itemsOf(data).map(formulaText);
    const items = text === "none" ? [] : parts.map(idOf);
    return items.every(isItem) ? items : { formula: text };
  }
  if (type.is === "truth" && (isTruthWord(text) || (typedOf(data) && looseTickOf(text) !== undefined)))
    return looseTickOf(text) === true;
  if (type.is === "number" && isItem(text)) return Number(text);
  if (text === "none" && emptyValue(type) === "none") return text;
  return type.is === "word" && isItem(text) ? text : { formula: text };
}

/** A value that the language has worked out, as a cell would hold it. */
export function computedValue(value: Value, type: CellType): CellValue | undefined {
  const item = (each: number): string => ("options" in type ? (type.options[each - 1]?.id ?? "none") : String(each));
  if (type.is === "formula" || type.is === "text") return undefined;
  if (Array.isArray(value)) return value.map(item);
  if (type.is === "number") return value === NO_NUMBER ? "none" : value;
  return type.is === "truth" ? value !== 0 : item(value);
}
