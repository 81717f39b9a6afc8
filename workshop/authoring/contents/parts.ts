import {
  canonicalValue,
  type Data,
  entriesOf,
  field,
  plainValue,
  proseOf,
  TABLE_SETTINGS,
  whereSet,
} from "../../../dsl/data.ts";
import type { Loaded } from "../../../dsl/load.ts";
import {
  type CheckedGame,
  describe,
  isSeenWithFace,
  type Kind,
  type Localised,
  type TextColumn,
} from "../../../dsl/model.ts";
import { positionOf, RulesError, type Span } from "../../../dsl/source.ts";
import type { Json } from "../../../interpreter/view.ts";

/** A piece of the merged YAML, with what the language fills in. It holds either a value or more parts. */
export interface DataPart {
  path: string[];
  /** Where a value was last set, or where anything larger was declared. */
  span: Span;
  parts: Map<string, DataPart>;
  /** `meaning` is the same for every spelling of the value. */
  value?: { json: Json; meaning: string };
  /** In a column that is only printed: the cell as it was typed. */
  typed?: string;
  /** Words for people, with a part for each language. */
  isText?: boolean;
  /** It is not written here: it comes from `defaults`, from `one_per` or from the language. */
  isImplied?: boolean;
}

export interface SourcePlace {
  file: string;
  line: number;
}

export function placeAt(span: Span): SourcePlace {
  return { file: span.file.path, line: positionOf(span).line };
}

export function partAt(whole: DataPart, path: readonly string[]): DataPart | undefined {
  return path.reduce<DataPart | undefined>((part, key) => part?.parts.get(key), whole);
}

/** Whether a path is in one of the sections that declare kinds. */
export function isOfKind([section]: string[]): boolean {
  return section === "cards" || section === "tables" || section === "sets";
}

/** The first outcome or row that matches applies, words compare by their order, and cards start in theirs. */
export function isOrdered(path: string[]): boolean {
  return (path.length === 2 && isOfKind(path)) || path.join(".") === "outcomes";
}

const TEXT_KEYS = ["name", "about", "by"];

function jsonOf(data: Data): Json {
  if (data.is === "list") return data.items.map(jsonOf);
  return data.is === "text" ? plainValue(data.snippet.text.trim()) : null;
}

function holdsText(path: string[]): boolean {
  const [section = ""] = path;
  if (section === "texts") return path.length === 2;
  if (section === "sets") return path.length === 3;
  const depth = section === "cards" || section === "tables" ? 4 : 3;
  return TEXT_KEYS.includes(path.at(-1) ?? "") && (path.length === 1 || path.length === depth);
}

function byKey(parts: DataPart[]): DataPart["parts"] {
  return new Map(parts.map((part) => [part.path.at(-1) ?? "", part]));
}

function textPart(path: string[], span: Span, data: Data): DataPart {
  const languages = data.is === "text" ? [{ key: { text: "en", span }, value: data }] : entriesOf(data);
  const parts = languages.map(
    ({ key, value }): DataPart => ({
      path: [...path, key.text],
      span: whereSet({ key, value }),
      parts: new Map(),
      value: { json: proseOf(value), meaning: proseOf(value) },
    }),
  );
  return { path, span, parts: byKey(parts), isText: true };
}

function partOf(path: string[], span: Span, data: Data): DataPart {
  if (holdsText(path)) return textPart(path, span, data);
  if (data.is !== "map")
    return { path, span, parts: new Map(), value: { json: jsonOf(data), meaning: canonicalValue(data) } };
  const parts = entriesOf(data).map((entry) => partOf([...path, entry.key.text], whereSet(entry), entry.value));
  return { path, span, parts: byKey(parts) };
}

/** The part under `whole`, made if it is not written. */
function ensurePart(whole: DataPart, key: string): DataPart {
  const part = whole.parts.get(key) ?? {
    path: [...whole.path, key],
    span: whole.span,
    parts: new Map(),
    isImplied: true,
  };
  whole.parts.set(key, part);
  return part;
}

/** Gives a part the value that the checked game has for it, unless the same is written there. */
function fillIn(whole: DataPart, key: string, json: string | number): void {
  const part = ensurePart(whole, key);
  if (part.value?.meaning !== String(json))
    Object.assign(part, { value: { json, meaning: String(json) }, isImplied: true });
}

function movedTo(path: string[], part: DataPart): DataPart {
  return { ...part, path, parts: byKey([...part.parts].map(([key, each]) => movedTo([...path, key], each))) };
}

/** A name may be written beside the thing, under `texts`, or not at all. */
function fillInName(name: DataPart, checked: Localised, translated: DataPart | undefined): void {
  name.isText = true;
  for (const [language, part] of translated?.parts ?? []) {
    name.parts.set(language, movedTo([...name.path, language], part));
    name.isImplied = false;
  }
  for (const [language, text] of checked) fillIn(name, language, text.replace(/\s+/g, " "));
}

function completeKind(root: DataPart, kind: Kind): void {
  const table = root.parts.get({ cards: "cards", table: "tables", set: "sets" }[kind.is])?.parts.get(kind.id);
  if (!table) return;
  const texts = root.parts.get("texts")?.parts;
  const defaults = [...(table.parts.get("defaults")?.parts ?? [])].filter(([column]) => !TEXT_KEYS.includes(column));
  const settings = kind.is === "set" ? [] : [...table.parts].filter(([key]) => TABLE_SETTINGS.has(key));
  const rows = kind.members.map(({ id, name }): [string, DataPart] => {
    const row = ensurePart(table, id);
    fillInName(kind.is === "set" ? row : ensurePart(row, "name"), name, texts?.get(`${kind.id}.${id}`));
    texts?.delete(`${kind.id}.${id}`);
    for (const [column, part] of defaults)
      if (!row.parts.has(column)) row.parts.set(column, { ...movedTo([...row.path, column], part), isImplied: true });
    if (kind.is === "cards" && !row.parts.has("count")) fillIn(row, "count", 1);
    return [id, row];
  });
  table.parts = new Map([...settings, ...rows]);
}

function addTypedCells(root: DataPart, { id, kind, texts }: TextColumn): void {
  for (const member of kind.members) {
    const cell = partAt(root, [kind.is === "cards" ? "cards" : "tables", kind.id, member.id, id]);
    if (cell) cell.typed = texts[member.value - 1];
  }
}

function completeStorage(root: DataPart, game: CheckedGame): void {
  for (const checked of game.variables) {
    const { id, type, seenBy } = checked;
    const variable = ensurePart(ensurePart(root, "variables"), id);
    const written = ensurePart(variable, "type");
    written.value = {
      json: written.value?.json ?? describe(type),
      meaning: JSON.stringify([describe(type), "optional" in type]),
    };
    fillIn(variable, "seen_by", isSeenWithFace(checked) ? "whoever sees the face" : seenBy);
  }
  for (const { id, holds, countedBy } of game.zones) {
    const zone = ensurePart(ensurePart(root, "zones"), id);
    fillIn(zone, "holds", holds.id);
    fillIn(zone, "counted_by", countedBy);
  }
}

/** Everything that a game's YAML says once its variants are merged in. Throws a RulesError if the game has errors. */
export function dataPartsOf(loaded: Loaded): DataPart {
  const { game } = loaded;
  if (!game) throw new RulesError(loaded.diagnostics);
  const root = partOf([], loaded.data.span, loaded.data);
  for (const [key, count] of Object.entries(game.players)) fillIn(ensurePart(root, "players"), key, count);
  for (const key of ["steps", "decisions"] as const)
    if (!field(field(loaded.data, "limits"), key)) fillIn(ensurePart(root, "limits"), key, game.limits[key]);
  for (const kind of game.kinds) completeKind(root, kind);
  for (const column of game.textColumns) addTypedCells(root, column);
  completeStorage(root, game);
  return root;
}

/** The part that holds this one's value: itself, or the English of a text with no other language. */
export function soleValue(part: DataPart): DataPart | undefined {
  return part.value ? part : part.isText && part.parts.size === 1 ? part.parts.get("en") : undefined;
}

export function partValue(part: DataPart): Json {
  const value = soleValue(part)?.value;
  return value ? value.json : Object.fromEntries([...part.parts].map(([key, each]) => [key, partValue(each)]));
}
