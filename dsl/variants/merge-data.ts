import { withTicks } from "../data/spreadsheet/tick-changes.ts";
import { plainValue } from "../data/yaml/canonical.ts";
import {
  type Data,
  type DataMap,
  type Entry,
  emptyMap,
  entriesOf,
  field,
  itemsOf,
  reportedBlank,
  wordOf,
  wordsOf,
} from "../data/yaml/data.ts";
import {
  CHANGES,
  FIELDS,
  type Fields,
  type NamedEntries,
  ROWS,
  SECTIONS,
  type Shape,
  VALUE,
  WORDS,
} from "../data/yaml/shapes.ts";
import type { Hint } from "../source/diagnostic.ts";
import { isTableFile } from "../source/files.ts";
import type { Problems } from "../source/problems.ts";
import { type Name, placeOf, textOf } from "../source/spans.ts";
import { spellingHint, withArticle } from "../source/wording.ts";
import type { Layer } from "./layers.ts";
import { type Reordering, reordered } from "./merge-order.ts";

/** These describe a variant itself, and leave the game's own as they are. */
const OWN = ["format", "name", "about", "by"];

export function howToAdd({ span }: Name): string {
  return isTableFile(span.file.path)
    ? "to add it, write `add` in a column headed `change`"
    : "to add it, put it under `add:`";
}

/** Named entries that are being merged into: the rows of one table, say, or all the zones. */
interface MergeTarget {
  map: DataMap;
  shape: NamedEntries;
  noun: string;
  /** A variant is changing it, and so must say `add` for anything new. */
  isPatched: boolean;
  /** Made all at once, when the entries are merged or before one is removed. */
  moves: Reordering[];
}

export function isListPatch(data: Data): boolean {
  const keys = entriesOf(data).map(({ key }) => key.text);
  return keys.length > 0 && keys.every((key) => key === "add" || key === "remove");
}

/** What a value is, where that is plain without working it out. */
function plainSort(data: Data): string | undefined {
  if (data.is === "list") return "a list";
  const value = plainValue(wordOf(data)?.text ?? "");
  return typeof value === "number" ? "a number" : typeof value === "boolean" ? "true or false" : undefined;
}

/** `players: 2` is `players: { min: 2, max: 2 }`. */
export function playerRange(entry: Entry): Entry {
  if (entry.value.is !== "text") return entry;
  const value = emptyMap(entry.value.span);
  for (const text of ["min", "max"])
    value.entries.set(text, { key: { text, span: entry.key.span }, value: entry.value });
  return { key: entry.key, value };
}

/** A text in more languages: those that are not mentioned stay. */
function withLanguages(old: Data, added: DataMap): DataMap {
  const english: Entry = { key: { text: "en", span: old.span }, value: old };
  const before = old.is === "map" ? old.entries : new Map([["en", english]]);
  return { ...added, entries: new Map([...before, ...added.entries]) };
}

function settleOrder({ map, moves }: MergeTarget): void {
  if (moves.length > 0) map.entries = reordered(map.entries, moves.splice(0));
}

class Merger {
  constructor(
    private readonly problems: Problems,
    private readonly isVariant: boolean,
  ) {}

  document(root: DataMap, document: DataMap): void {
    for (const entry of entriesOf(document)) {
      const { text } = entry.key;
      const shape = SECTIONS.get(text);
      const earlier = shape === VALUE && !this.isVariant ? root.entries.get(text) : undefined;
      if (earlier) this.twice(entry.key, earlier.key);
      else if (shape) this.into(root, text === "players" ? playerRange(entry) : entry, shape);
      else if (OWN.includes(text) && !this.isVariant && !root.entries.has(text)) root.entries.set(text, entry);
    }
  }

  /** Merges an entry into the map, whether or not the map has it yet. */
  private into(map: DataMap, entry: Entry, shape: Shape): void {
    const old = map.entries.get(entry.key.text);
    if (old && entry.value.is === "blank" && entry.value.reported) return;
    // A single value belongs to the file that set it last, and anything larger to the file that declared it.
    const key = shape.is === "value" ? entry.key : (old ?? entry).key;
    map.entries.set(key.text, { ...(old ?? entry), key, value: this.merged(old?.value, entry, shape) });
  }

  private merged(old: Data | undefined, entry: Entry, shape: Shape): Data {
    const isRange = shape === WORDS && entry.value.is === "text";
    if (shape.is === "value" || isRange) return this.value(old, entry.value);
    if (entry.value.is === "blank") return this.blank(old, entry.key, entry.value.reported);
    return shape.is === "fields" ? this.fields(old, entry, shape) : this.named(old, entry, shape);
  }

  private value(old: Data | undefined, value: Data): Data {
    if (value.is === "map" && value.unmarked) return withTicks(old, value, this.problems);
    if (isListPatch(value)) return this.patchedList(old, value);
    if (!old || old.is === "blank" || value.is === "blank") return value;
    return value.is === "map" ? withLanguages(old, value) : { ...value, replaces: old };
  }

  private patchedList(old: Data | undefined, patch: Data): Data {
    const present = wordsOf(old).map((item) => item.text);
    const removed = wordsOf(field(patch, "remove"));
    for (const word of removed.filter(({ text }) => !present.includes(text))) {
      this.problems.unknown(word, `\`${word.text}\` is not in this list`, () =>
        spellingHint(word.text, present, present.length > 0 ? undefined : "the list is empty"),
      );
    }
    const kept = itemsOf(old).filter((item) => !removed.some(({ text }) => text === wordOf(item)?.text));
    return { is: "list", items: [...kept, ...itemsOf(field(patch, "add"))], span: patch.span, replaces: old };
  }

  private blank(old: Data | undefined, key: Name, reported: boolean): Data {
    if (reported) return old ?? reportedBlank(key.span);
    if (old) {
      const hint = `say what changes; to take it out, write \`remove: [${key.text}]\``;
      this.problems.error(key.span, `\`${key.text}\` is empty, so it changes nothing`, hint);
    }
    return old ?? emptyMap(key.span);
  }

  private fields(old: Data | undefined, { key, value }: Entry, { each, short }: Fields): DataMap {
    const map = old?.is === "map" ? old : emptyMap(value.span);
    const entries = short && value.is === "text" ? [{ key: { text: short, span: key.span }, value }] : entriesOf(value);
    // Each file of a game may bring another language for the same text.
    const mayRepeat = this.isVariant || key.text === "texts" || key.text === "layout";
    for (const entry of entries) {
      const earlier = map.entries.get(entry.key.text);
      if (earlier && !mayRepeat) this.twice(entry.key, earlier.key);
      else this.into(map, entry, each?.(entry.key.text) ?? VALUE);
    }
    return map;
  }

  private named(old: Data | undefined, { key, value }: Entry, shape: NamedEntries): DataMap {
    // A list of words takes the place of the old set whole.
    const map = old?.is === "map" && value.is === "map" ? old : emptyMap(value.span);
    if (value.is === "map" && value.guessedCounts) map.guessedCounts = value.guessedCounts;
    // Every game has every section, if only an empty one.
    const existed = map === old || shape === SECTIONS.get(key.text);
    const target: MergeTarget = {
      map,
      shape,
      noun: shape.noun ?? key.text,
      isPatched: this.isVariant && existed,
      moves: [],
    };
    for (const entry of this.entriesIn(value, shape)) {
      const isStrayHeading = target.isPatched && shape === ROWS && entry.value.is === "blank" && !entry.value.reported;
      this.namedEntry(target, entry);
      // A kind of card that was indented too far stands empty among the cards, and its own cards follow it.
      if (isStrayHeading && !map.entries.has(entry.key.text)) this.problems.skipped(textOf(value.span));
    }
    settleOrder(target);
    return map;
  }

  /** A set written as a list is a map whose words have no names of their own. */
  private entriesIn(value: Data, shape: NamedEntries): Entry[] {
    if (shape !== WORDS || value.is === "map") return entriesOf(value);
    const words = new Map<string, Name>();
    for (const word of wordsOf(value)) {
      const earlier = words.get(word.text);
      if (earlier) this.twice(word, earlier);
      else words.set(word.text, word);
    }
    return [...words.values()].map((key) => ({ key, value: reportedBlank(key.span) }));
  }

  private namedEntry(target: MergeTarget, entry: Entry): void {
    const setting = target.shape.settings?.get(entry.key.text);
    if (setting) this.into(target.map, entry, setting);
    else if (target.isPatched) this.patch(target, entry);
    else this.declare(target, entry);
  }

  private declare({ map, shape }: MergeTarget, entry: Entry): void {
    const { key, value } = entry;
    const old = map.entries.get(key.text);
    if (CHANGES.includes(key.text) && shape !== WORDS) {
      const hint = "write the entries directly, one level further out; as a name, pick another word";
      this.problems.error(key.span, `\`${key.text}\` is for a variant to change what is already there`, hint);
      this.problems.skipped(textOf(value.span));
    } else if (old && shape.of !== ROWS) {
      // Only a table may be spread over several files.
      this.twice(key, old.key);
    } else {
      this.into(map, entry, shape.of);
    }
  }

  private patch(target: MergeTarget, entry: Entry): void {
    const { map, shape } = target;
    const { key, value } = entry;
    const old = map.entries.get(key.text);
    if (key.text === "remove") {
      if (value.is === "map")
        this.problems.error(key.span, "`remove` takes only names", "write it like `remove: [a, b]`");
      settleOrder(target);
      for (const name of wordsOf(value)) this.remove(target, name);
    } else if (key.text === "add" || key.text === "replace") {
      for (const each of this.entriesIn(value, shape)) this.putWhole(target, each, key.text);
    } else if (old) {
      if (shape !== SECTIONS.get("params") || this.keepsItsSort(old, entry)) this.into(map, entry, shape.of);
      if (shape.of === FIELDS) this.place(target, map.entries.get(key.text) ?? old);
    } else if (map.entries.has("one_per")) {
      this.into(map, { ...entry, expectsMadeRow: true }, shape.of);
    } else {
      const hint =
        value.is === "blank" ? `nothing stands under it, so check its indentation; ${howToAdd(key)}` : howToAdd(key);
      this.missing(target, key, key.span.file.path === "--set" ? undefined : hint);
      this.problems.skipped(textOf(value.span));
    }
  }

  /** Two variants may both take out the same thing. */
  private remove(target: MergeTarget, name: Name): void {
    const { map, shape } = target;
    if (map.entries.delete(name.text)) {
      map.removed = [...(map.removed ?? []), name.text];
      const forCards = shape === ROWS ? "for a card, give it `count: 0` instead; otherwise " : "";
      this.problems.removed(name, `${forCards}keep it, or also change what mentions it`);
    } else if (!map.removed?.includes(name.text)) {
      this.missing(target, name);
    }
  }

  /** A parameter that turned from a number into a truth would be reported wherever it is used, and never here. */
  private keepsItsSort(old: Entry, { key, value }: Entry): boolean {
    const [was, is] = [plainSort(old.value), plainSort(value)];
    if (!was || !is || was === is) return true;
    const hint = `at ${placeOf(old.key.span)} it is \`${textOf(old.value.span)}\`; write another value like that`;
    this.problems.error(value.span, `\`${key.text}\` takes ${was}, not ${is}`, hint);
    return false;
  }

  private putWhole(target: MergeTarget, entry: Entry, operation: "add" | "replace"): void {
    const { map, shape, noun } = target;
    const { key } = entry;
    const old = map.entries.get(key.text);
    if (operation === "add" && old) {
      const fix = isTableFile(key.span.file.path) ? "leave its `change` empty" : "move this out from under `add`";
      const hint = `it is at ${placeOf(old.key.span)}; to change it, ${fix}`;
      this.problems.error(key.span, `there is already ${withArticle(noun)} called \`${key.text}\``, hint);
    } else if (operation === "replace" && !old) {
      this.missing(target, key, howToAdd(key));
    } else {
      const whole = { key, value: this.merged(undefined, entry, shape.of) };
      map.entries.set(key.text, whole);
      if (shape.of === FIELDS) this.place(target, whole);
    }
  }

  /** Moves an entry to where its `before` or `after` says. */
  private place(target: MergeTarget, entry: Entry): void {
    const { map } = target;
    for (const side of ["before", "after"] as const) {
      const anchor = wordOf(field(entry.value, side));
      if (!anchor || entry.value.is !== "map") continue;
      entry.value.entries.delete(side);
      if (anchor.text === entry.key.text || !map.entries.has(anchor.text)) this.missing(target, anchor);
      else target.moves.push({ key: entry.key.text, side, anchor: anchor.text });
    }
  }

  private twice(name: Name, first: Name): void {
    const hint = `the first is at ${placeOf(first.span)}; rename one, or join the two`;
    this.problems.error(name.span, `\`${name.text}\` is declared twice`, hint);
  }

  private missing({ map, shape, noun }: MergeTarget, name: Name, otherwise?: string): void {
    const names = (): string[] => [...map.entries.keys()].filter((key) => !shape.settings?.has(key));
    const hint = (): Hint =>
      name.text === "delete"
        ? "to take something out, write `remove`"
        : spellingHint(name.text, otherwise ? [...names(), ...CHANGES] : names(), otherwise);
    this.problems.unknown(name, `there is no ${noun} called \`${name.text}\``, hint);
  }
}

/** Lays each layer's YAML over the last. A variant may change only what is there, unless it says `add`. */
export function mergeData(layers: [Layer, ...Layer[]], problems: Problems): DataMap {
  const root = emptyMap(layers[0].start);
  for (const layer of layers) {
    const merger = new Merger(problems, layer.is !== "game");
    for (const document of layer.documents) merger.document(root, document);
  }
  return root;
}
