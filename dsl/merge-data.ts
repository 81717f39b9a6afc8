import type { Layer } from "./layers.ts";
import type { Problems } from "./problems.ts";
import { type Name, placeOf, textOf } from "./source.ts";
import { suggestion } from "./wording.ts";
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
} from "./yaml/data.ts";

/** How a part of a file merges: as entries that must be added and removed by name, as free fields, or as one value. */
type Shape = Named | { is: "fields" } | { is: "value" };

interface Named {
  is: "named";
  /** What one entry is called, given the name of what holds it. */
  noun(owner: string): string;
  of: Shape;
  /** Entries that are settings of the table, not rows of it. */
  settings?: Record<string, Shape>;
}

const VALUE: Shape = { is: "value" };
const FIELDS: Shape = { is: "fields" };
const WORDS: Named = { is: "named", noun: (owner) => owner, of: VALUE };
export const TABLE_SETTINGS = { given: VALUE, one_per: VALUE, defaults: FIELDS };
const ROWS: Named = { is: "named", noun: (owner) => owner, of: FIELDS, settings: TABLE_SETTINGS };

function named(noun: string, of: Shape): Named {
  return { is: "named", noun: () => noun, of };
}

const SECTIONS: Record<string, Shape> = {
  players: FIELDS,
  limits: FIELDS,
  texts: FIELDS,
  params: named("parameter", VALUE),
  sets: named("set", WORDS),
  cards: named("kind of card", ROWS),
  tables: named("table", ROWS),
  zones: named("zone", FIELDS),
  variables: named("variable", FIELDS),
  outcomes: named("outcome", FIELDS),
  scoring: named("score line", FIELDS),
  metrics: named("metric", VALUE),
  labels: named("label", VALUE),
  invariants: named("invariant", VALUE),
};

/** These describe a variant itself, and leave the game's own as they are. */
const OWN = ["format", "name", "about", "by"];
const OPERATIONS = ["add", "remove", "replace"];

function isListPatch(data: Data): boolean {
  return (
    data.is === "map" &&
    data.entries.size > 0 &&
    [...data.entries.keys()].every((key) => key === "add" || key === "remove")
  );
}

class Merger {
  constructor(
    private readonly problems: Problems,
    private readonly layer: Layer,
  ) {}

  private get patching(): boolean {
    return this.layer.is !== "game";
  }

  document(root: DataMap, document: DataMap): void {
    for (const entry of document.entries.values()) {
      const { text } = entry.key;
      const shape = Object.hasOwn(SECTIONS, text) ? SECTIONS[text] : undefined;
      if (OWN.includes(text) && !this.patching && !root.entries.has(text)) root.entries.set(text, entry);
      else if (shape) this.into(root, text === "players" ? playerRange(entry) : entry, shape);
    }
  }

  /** Merges an entry into the map, whether or not the map has it yet. */
  private into(map: DataMap, entry: Entry, shape: Shape): void {
    const old = map.entries.get(entry.key.text);
    if (old && entry.value.is === "blank" && entry.value.reported) return;
    const value = this.merged(old?.value, entry, shape);
    map.entries.set(entry.key.text, {
      ...entry,
      ...old,
      key: shape.is === "value" ? entry.key : (old ?? entry).key,
      value,
    });
  }

  private merged(old: Data | undefined, { key, value }: Entry, shape: Shape): Data {
    if (shape.is === "value" || (shape === WORDS && isRange(value))) return this.value(old, value);
    if (value.is === "blank") {
      if (old && !value.reported)
        this.problems.error(
          key.span,
          `\`${key.text}\` is empty, so it changes nothing`,
          `to take it out, write \`remove: [${key.text}]\``,
        );
      return old ?? (value.reported ? value : emptyMap(value.span));
    }
    const patch = shape === WORDS ? this.words(value) : value;
    const replacesWhole = shape === WORDS && value.is !== "map";
    const map = old?.is === "map" && !replacesWhole ? old : emptyMap(value.span);
    for (const entry of entriesOf(patch)) {
      if (shape.is === "fields") this.field(map, entry, key);
      else
        this.namedEntry(
          map,
          entry,
          shape,
          key,
          map === old || (key.text in SECTIONS && !old && shape !== WORDS && shape !== ROWS),
        );
    }
    return map;
  }

  private field(map: DataMap, entry: Entry, owner: Name): void {
    const old = map.entries.get(entry.key.text);
    if (old && !this.patching && owner.text !== "texts") this.twice(entry.key, old.key);
    else this.into(map, entry, VALUE);
  }

  private value(old: Data | undefined, value: Data): Data {
    if (isListPatch(value)) return this.patchedList(old, value);
    if (value.is !== "map" || !old || old.is === "blank") return value;
    // A text in more languages: those that are not mentioned stay.
    const before: [string, Entry][] =
      old.is === "map" ? [...old.entries] : [["en", { key: { text: "en", span: old.span }, value: old }]];
    return { ...value, entries: new Map([...before, ...value.entries]) };
  }

  private patchedList(old: Data | undefined, patch: Data): Data {
    let items = itemsOf(old);
    for (const word of wordsOf(field(patch, "remove"))) {
      const present = wordsOf(old).map((item) => item.text);
      if (!present.includes(word.text))
        this.problems.unknown(word, `\`${word.text}\` is not in this list`, () =>
          suggestion(word.text, present, present.length > 0 ? undefined : "the list is empty"),
        );
      items = items.filter((item) => wordOf(item)?.text !== word.text);
    }
    return { is: "list", items: [...items, ...itemsOf(field(patch, "add"))], span: patch.span };
  }

  /** A set written as a list is a map whose words have no names of their own. */
  private words(value: Data): DataMap {
    if (value.is === "map") return value;
    const map = emptyMap(value.span);
    for (const key of wordsOf(value)) {
      const old = map.entries.get(key.text);
      if (old) this.twice(key, old.key);
      else map.entries.set(key.text, { key, value: reportedBlank(key.span) });
    }
    return map;
  }

  private twice(name: Name, first: Name): void {
    this.problems.error(
      name.span,
      `\`${name.text}\` is declared twice`,
      `the first is at ${placeOf(first.span)}; rename one, or join the two`,
    );
  }

  private namedEntry(map: DataMap, entry: Entry, shape: Named, owner: Name, existed: boolean): void {
    const { key } = entry;
    const old = map.entries.get(key.text);
    const setting = shape.settings && Object.hasOwn(shape.settings, key.text) ? shape.settings[key.text] : undefined;
    if (setting) {
      this.into(map, entry, setting);
    } else if (this.patching && existed && OPERATIONS.includes(key.text)) {
      this.operation(map, entry, shape, owner);
    } else if (OPERATIONS.includes(key.text) && shape !== WORDS) {
      this.problems.error(
        key.span,
        `\`${key.text}\` is for a variant to change what is already there`,
        "write the entries directly, one level further out; as a name, pick another word",
      );
      this.problems.skipped(textOf(entry.value.span));
    } else if (this.patching && existed && !old && map.entries.has("one_per")) {
      this.into(map, { ...entry, expectsMadeRow: true }, shape.of);
    } else if (this.patching && existed && !old) {
      this.missing(map, key, shape, owner, `to add it, put it under \`add:\``);
      this.problems.skipped(textOf(entry.value.span));
    } else if (old && !this.patching && shape.of !== ROWS) {
      this.twice(key, old.key);
    } else {
      this.into(map, entry, shape.of);
    }
  }

  private missing(map: DataMap, name: Name, shape: Named, owner: Name, otherwise?: string): void {
    this.problems.unknown(name, `there is no ${shape.noun(owner.text)} called \`${name.text}\``, () =>
      suggestion(name.text, map.entries.keys(), otherwise),
    );
  }

  private operation(map: DataMap, { key, value }: Entry, shape: Named, owner: Name): void {
    if (key.text === "remove") {
      for (const name of wordsOf(value)) if (!map.entries.delete(name.text)) this.missing(map, name, shape, owner);
      return;
    }
    for (const entry of entriesOf(shape === WORDS ? this.words(value) : value)) {
      const old = map.entries.get(entry.key.text);
      if (key.text === "add" && old) {
        this.problems.error(
          entry.key.span,
          `there is already ${/^[aeiou]/.test(shape.noun(owner.text)) ? "an" : "a"} ${shape.noun(owner.text)} called \`${entry.key.text}\``,
          `it is at ${placeOf(old.key.span)}; to change it, move this out from under \`add\``,
        );
      } else if (key.text === "replace" && !old) {
        this.missing(map, entry.key, shape, owner, "to add it, put it under `add:`");
      } else {
        const added = { key: entry.key, value: this.merged(undefined, entry, shape.of) };
        map.entries.set(entry.key.text, added);
        if (shape.of === FIELDS) this.place(map, added, shape, owner);
      }
    }
  }

  /** Moves an entry to where its `before` or `after` says. */
  private place(map: DataMap, entry: Entry, shape: Named, owner: Name): void {
    for (const side of ["before", "after"]) {
      const anchor = wordOf(field(entry.value, side));
      if (!anchor || entry.value.is !== "map") continue;
      entry.value.entries.delete(side);
      const others = [...map.entries].filter(([key]) => key !== entry.key.text);
      const index = others.findIndex(([key]) => key === anchor.text);
      if (index < 0) this.missing(map, anchor, shape, owner);
      else map.entries = new Map(others.toSpliced(side === "before" ? index : index + 1, 0, [entry.key.text, entry]));
    }
  }
}

function isRange(data: Data): boolean {
  return data.is === "text";
}

/** `players: 2` is `players: { min: 2, max: 2 }`. */
function playerRange(entry: Entry): Entry {
  if (entry.value.is !== "text") return entry;
  const value = emptyMap(entry.value.span);
  for (const text of ["min", "max"])
    value.entries.set(text, { key: { text, span: entry.key.span }, value: entry.value });
  return { key: entry.key, value };
}

/** Lays each layer's YAML over the last. A variant may change only what is there, unless it says `add`. */
export function mergeData(layers: [Layer, ...Layer[]], problems: Problems): DataMap {
  const root = emptyMap(layers[0].start);
  for (const layer of layers) {
    for (const document of layer.documents) new Merger(problems, layer).document(root, document);
  }
  return root;
}
