/** How a part of a file merges: as entries that must be added and removed by name, as free fields, or as one value. */
export type Shape = NamedEntries | Fields | { is: "value" };

export interface Fields {
  is: "fields";
  /** How each field merges, if not as one value. */
  each?: (key: string) => Shape;
  /** The field that a lone word stands for: `track` is `{ as: track }`. */
  short?: string;
}

export interface NamedEntries {
  is: "named";
  /** What one entry is called. Without it, entries are called after what holds them, as a `suit` or an `action`. */
  noun?: string;
  of: Shape;
  /** Entries that are settings of the table, not rows of it. */
  settings?: ReadonlyMap<string, Shape>;
}

/** What a variant can say among named entries. */
export const CHANGES: readonly string[] = ["add", "remove", "replace"];

export const VALUE: Shape = { is: "value" };
export const FIELDS: Shape = { is: "fields" };
export const TABLE_SETTINGS: ReadonlyMap<string, Shape> = new Map(
  Object.entries({ given: VALUE, one_per: VALUE, defaults: FIELDS }),
);
export const WORDS: NamedEntries = { is: "named", of: VALUE };
export const ROWS: NamedEntries = { is: "named", of: FIELDS, settings: TABLE_SETTINGS };

const DRAWN: Shape = { is: "fields", short: "as" };
const LAYOUT: Shape = {
  is: "fields",
  each: (key) =>
    key === "drawn_as" || key === "cards" ? { is: "fields", each: () => (key === "cards" ? FIELDS : DRAWN) } : FIELDS,
};

function named(noun: string, of: Shape): NamedEntries {
  return { is: "named", noun, of };
}

export const SECTIONS: ReadonlyMap<string, Shape> = new Map(
  Object.entries({
    players: FIELDS,
    limits: FIELDS,
    texts: FIELDS,
    layout: LAYOUT,
    params: named("parameter", VALUE),
    sets: named("set", WORDS),
    cards: named("kind of card", ROWS),
    tables: named("table", ROWS),
    kit: named("piece", FIELDS),
    zones: named("zone", FIELDS),
    variables: named("variable", FIELDS),
    outcomes: named("outcome", FIELDS),
    scoring: named("score line", FIELDS),
    aim: VALUE,
    metrics: named("metric", VALUE),
    labels: named("label", VALUE),
    invariants: named("invariant", VALUE),
    balance: named("expectation", VALUE),
  }),
);
