/**
 * A pattern says how a step is written, and its syntax node has a field for each slot:
 *
 *     deal [<count:count>] from <from:zone> to <to:zone>     →     { is: "deal", count?, from, to }
 *
 * Bare words are keywords. `<field:kind>` is a slot, which holds any formula if it names no kind.
 * Square brackets go round a slot that may be left out, with its words.
 */
export type PatternPart =
  | { is: "keyword"; text: string }
  | { is: "slot"; field: string; kind: SlotKind }
  | { is: "optional"; parts: PatternPart[] };

/** The slots that say enough to be checked with no code of the step's own. `loop` is a block that may be repeated. */
export type TypedSlotKind = "number" | "count" | "condition" | "player" | "zone" | "cards" | "loop";

export type SlotKind =
  TypedSlotKind | "formula" | "formulas" | "arguments" | "name" | "choice" | "type" | "text" | "binder" | "block";

type FieldOf<Slot extends string, Holds> = Slot extends `${infer Field}:${infer Kind}`
  ? { [Key in Field]: Holds[Kind & keyof Holds] }
  : FieldOf<`${Slot}:formula`, Holds>;

/** The fields of a pattern, where `Holds` gives the type of each kind of slot. */
export type FieldsOf<Pattern extends string, Holds> = Pattern extends `${infer Head}[${infer Optional}]${infer Tail}`
  ? FieldsOf<Head, Holds> & Partial<FieldsOf<Optional, Holds>> & FieldsOf<Tail, Holds>
  : Pattern extends `${string}<${infer Slot}>${infer Tail}`
    ? FieldOf<Slot, Holds> & FieldsOf<Tail, Holds>
    : unknown;

export function parsePattern(pattern: string): PatternPart[] {
  return [...pattern.matchAll(/\[(.*?)\]|<(\w+)(?::(\w+))?>|[^ <[][^<[]*/g)].map(
    ([whole, optional, field, kind = "formula"]): PatternPart => {
      if (optional) return { is: "optional", parts: parsePattern(optional) };
      return field ? { is: "slot", field, kind: kind as SlotKind } : { is: "keyword", text: whole.trim() };
    },
  );
}

/** The keywords and slots of the step at its longest. */
export function flattened(parts: readonly PatternPart[]): Exclude<PatternPart, { is: "optional" }>[] {
  return parts.flatMap((part) => (part.is === "optional" ? flattened(part.parts) : [part]));
}

export function keywordsIn(parts: readonly PatternPart[]): string[] {
  return flattened(parts).flatMap((part) => (part.is === "keyword" ? [part.text] : []));
}
