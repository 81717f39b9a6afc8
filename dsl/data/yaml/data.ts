import type { Name, Snippet, Span } from "../../source/spans.ts";

/** YAML as the rest of the language sees it. Every value remembers where it was written, and so which file set it. */
export type Data = DataMap | DataList | DataText | DataBlank;

export interface DataMap {
  is: "map";
  entries: Map<string, Entry>;
  /** The keys that variants have taken out. */
  removed?: string[];
  /** Only in an `add` and `remove` that stand for a row of ticks: the words whose cells were left empty. */
  unmarked?: Name[];
  /** Only in a kind of card that is read from sheets: the headings that were taken for `count` with no word from the YAML. */
  guessedCounts?: Name[];
  span: Span;
}

/** A spreadsheet's cell as its designer sees it. It is a value only if a rule reads its column. */
export interface TypedCell {
  text: string;
  heading: string;
  /** Why it cannot be trusted as a value. */
  doubt?: [message: string, hint: string];
}

interface Replacing {
  /** What stood here before a variant changed it. */
  replaces?: Data;
  typed?: TypedCell;
}

export interface DataList extends Replacing {
  is: "list";
  items: Data[];
  span: Span;
}

/** Any scalar, numbers too: `3` and `"3"` are the same formula. */
export interface DataText extends Replacing {
  is: "text";
  snippet: Snippet;
  span: Span;
}

/** Nothing was written, or what was written has been reported and dropped. */
export interface DataBlank {
  is: "blank";
  reported: boolean;
  span: Span;
}

export interface Entry {
  key: Name;
  value: Data;
  /** A variant changed this entry without finding it, which is right only if `one_per` makes it. */
  expectsMadeRow?: boolean;
}

export function emptyMap(span: Span): DataMap {
  return { is: "map", entries: new Map(), span };
}

export function reportedBlank(span: Span): DataBlank {
  return { is: "blank", reported: true, span };
}

export function field(data: Data | undefined, key: string): Data | undefined {
  return data?.is === "map" ? data.entries.get(key)?.value : undefined;
}

export function setField(map: DataMap, key: Name, value: Data): void {
  map.entries.set(key.text, { key, value });
}

export function entriesOf(data: Data | undefined): Entry[] {
  return data?.is === "map" ? [...data.entries.values()] : [];
}

/** One value counts as a list of one. */
export function itemsOf(data: Data | undefined): Data[] {
  if (!data || data.is === "blank") return [];
  return data.is === "list" ? data.items : [data];
}

export function wordOf(data: Data | undefined): Name | undefined {
  return data?.is === "text" ? { text: data.snippet.text.trim(), span: data.span } : undefined;
}

export function wordsOf(data: Data | undefined): Name[] {
  return itemsOf(data).flatMap((item) => wordOf(item) ?? []);
}

export function typedOf(data: Data | undefined): TypedCell | undefined {
  return data?.is === "text" || data?.is === "list" ? data.typed : undefined;
}

/** A value as words for people. `none` is no words, unless a spreadsheet's cell says it of its own. */
export function typedText(data: Data | undefined): string {
  if (data?.is !== "text" && data?.is !== "list") return "";
  if (data.is === "text" && data.snippet.text === "none" && (!data.typed || data.replaces)) return "";
  return data.typed?.text ?? (data.is === "text" ? data.snippet.text.trim() : data.items.map(typedText).join(", "));
}

/** The plain value that the JSON Schema describes. */
export function toJson(data: Data): unknown {
  switch (data.is) {
    case "map":
      return Object.fromEntries([...data.entries].map(([key, entry]) => [key, toJson(entry.value)]));
    case "list":
      return data.items.map(toJson);
    case "text":
      return /^-?\d+$/.test(data.snippet.text) ? Number(data.snippet.text) : data.snippet.text;
    case "blank":
      return null;
  }
}

/** Where a value was set: at its key, or in a spreadsheet, where the key is a heading for all rows, in its cell. */
export function whereSet({ key, value }: Entry): Span {
  return key.span.file.cells ? value.span : key.span;
}
