import { canonicalValue, plainValue, proseOf } from "../../../dsl/data/yaml/canonical.ts";
import { type Data, type Entry, entriesOf, field, whereSet } from "../../../dsl/data/yaml/data.ts";
import { TABLE_SETTINGS } from "../../../dsl/data/yaml/shapes.ts";
import type { Loaded } from "../../../dsl/load.ts";
import { type CheckedGame, isSeenWithFace, type Kind, type Localised } from "../../../dsl/model/game.ts";
import { describe } from "../../../dsl/model/types.ts";
import { RulesError } from "../../../dsl/source/diagnostic.ts";
import { positionOf, type Span } from "../../../dsl/source/spans.ts";
import type { Json } from "../../../interpreter/text/ids.ts";

/** A piece of the merged YAML, with what the language fills in. It holds either a value or more parts. */
export interface DataPart {
  path: string[];
  /** Where a value was last set, or where anything larger was declared. */
  span: Span;
  parts: Map<string, DataPart>;
  /** `meaning` is the same for every spelling of the value. */
  value?: { json: Json; meaning: string };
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

function plainPart(path: string[], span: Span, json: string | number): DataPart {
  return { path, span, parts: new Map(), value: { json, meaning: String(json) } };
}

function textPart(path: string[], span: Span, data: Data): DataPart {
  const languages = data.is === "text" ? [{ key: { text: "en", span }, value: data }] : entriesOf(data);
  const parts = languages.map(({ key, value }): [string, DataPart] => [
    key.text,
    plainPart([...path, key.text], whereSet({ key, value }), proseOf(value)),
  ]);
  return { path, span, parts: new Map(parts), isText: true };
}

function partOf(path: string[], span: Span, data: Data): DataPart {
  if (holdsText(path)) return textPart(path, span, data);
  if (data.is !== "map")
    return { path, span, parts: new Map(), value: { json: jsonOf(data), meaning: canonicalValue(data) } };
  const under = ({ key, value }: Entry): [string, DataPart] => [
    key.text,
    partOf([...path, key.text], whereSet({ key, value }), value),
  ];
  return { path, span, parts: new Map(entriesOf(data).map(under)) };
}

/** The part under `whole`, made if it is not written. */
function within(whole: DataPart, key: string): DataPart {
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
function settle(whole: DataPart, key: string, json: string | number): void {
  const part = within(whole, key);
  if (part.value?.meaning !== String(json))
    Object.assign(part, { value: { json, meaning: String(json) }, isImplied: true });
}

function movedTo(path: string[], part: DataPart): DataPart {
  const parts = [...part.parts].map(([key, each]): [string, DataPart] => [key, movedTo([...path, key], each)]);
  return { ...part, path, parts: new Map(parts) };
}

/** A name may be written beside the thing, under `texts`, or not at all. */
function settleName(name: DataPart, checked: Localised, translated: DataPart | undefined): void {
  name.isText = true;
  for (const [language, part] of translated?.parts ?? []) {
    name.parts.set(language, movedTo([...name.path, language], part));
    name.isImplied = false;
  }
  for (const [language, text] of checked) settle(name, language, text.replace(/\s+/g, " "));
}

function completeKind(root: DataPart, kind: Kind): void {
  const table = root.parts.get({ cards: "cards", table: "tables", set: "sets" }[kind.is])?.parts.get(kind.id);
  if (!table) return;
  const texts = root.parts.get("texts")?.parts;
  const defaults = [...(table.parts.get("defaults")?.parts ?? [])].filter(([column]) => !TEXT_KEYS.includes(column));
  const settings = kind.is === "set" ? [] : [...table.parts].filter(([key]) => TABLE_SETTINGS.has(key));
  const rows = kind.members.map(({ id, name }): [string, DataPart] => {
    const row = within(table, id);
    settleName(kind.is === "set" ? row : within(row, "name"), name, texts?.get(`${kind.id}.${id}`));
    texts?.delete(`${kind.id}.${id}`);
    for (const [column, part] of defaults)
      if (!row.parts.has(column)) row.parts.set(column, { ...movedTo([...row.path, column], part), isImplied: true });
    if (kind.is === "cards" && !row.parts.has("count")) settle(row, "count", 1);
    return [id, row];
  });
  table.parts = new Map([...settings, ...rows]);
}

function completeStorage(root: DataPart, game: CheckedGame): void {
  for (const checked of game.variables) {
    const { id, type, seenBy } = checked;
    const variable = within(within(root, "variables"), id);
    const written = within(variable, "type");
    written.value = {
      json: written.value?.json ?? describe(type),
      meaning: JSON.stringify([describe(type), "optional" in type]),
    };
    settle(variable, "seen_by", isSeenWithFace(checked) ? "whoever sees the face" : seenBy);
  }
  for (const { id, holds, countedBy } of game.zones) {
    const zone = within(within(root, "zones"), id);
    settle(zone, "holds", holds.id);
    settle(zone, "counted_by", countedBy);
  }
}

function checkedGame({ game, diagnostics }: Loaded): CheckedGame {
  if (!game) throw new RulesError(diagnostics);
  return game;
}

/** Everything that a game's YAML says once its variants are merged in. Throws a RulesError if the game has errors. */
export function dataPartsOf(loaded: Loaded): DataPart {
  const game = checkedGame(loaded);
  const root = partOf([], loaded.data.span, loaded.data);
  for (const [key, count] of Object.entries(game.players)) settle(within(root, "players"), key, count);
  for (const key of ["steps", "decisions"] as const)
    if (!field(field(loaded.data, "limits"), key)) settle(within(root, "limits"), key, game.limits[key]);
  for (const kind of game.kinds) completeKind(root, kind);
  completeStorage(root, game);
  return root;
}

/** A text that is only in English is just its words. */
export function partValue(part: DataPart): Json {
  if (part.value) return part.value.json;
  const english = part.isText && part.parts.size === 1 ? part.parts.get("en") : undefined;
  return english
    ? partValue(english)
    : Object.fromEntries([...part.parts].map(([key, each]) => [key, partValue(each)]));
}
