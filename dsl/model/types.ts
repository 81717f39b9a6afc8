import { NO_NUMBER } from "../source/limits.ts";
import { withArticle } from "../source/wording.ts";
import type { Domain, Kind } from "./game.ts";

export type Type =
  | { is: "number"; optional?: boolean }
  | { is: "truth" }
  | { is: "player" }
  /** A card, a table's row or a set's word. */
  | { is: "item"; kind: Kind }
  /** The zone that a card is in is `optional`: it is none out of play, and is compared as a place, not by its cards. */
  | { is: "zone"; kind: Kind; optional?: boolean }
  | { is: "list"; of: Type }
  /** The word `none`, before its place says what there is none of. */
  | { is: "none" }
  /** What a rule gives that has no `return`. */
  | { is: "nothing" }
  /** Already reported, so it fits anywhere. */
  | { is: "unknown" };

export const NUMBER: Type = { is: "number" };
const OPTIONAL_NUMBER: Type = { is: "number", optional: true };
export const TRUTH: Type = { is: "truth" };
export const PLAYER: Type = { is: "player" };
export const NONE: Type = { is: "none" };
export const NOTHING: Type = { is: "nothing" };
export const UNKNOWN: Type = { is: "unknown" };

export function listOf(of: Type): Type {
  return of.is === "unknown" ? UNKNOWN : { is: "list", of };
}

export function itemOf(kind: Kind): Type {
  return { is: "item", kind };
}

export function typeOfDomain(domain: Domain): Type {
  return domain.is === "players" ? PLAYER : domain.is === "range" ? NUMBER : itemOf(domain.kind);
}

/** The type of a list's or a zone's items, or the type itself. */
export function elementOf(type: Type): Type {
  return type.is === "list" ? type.of : type.is === "zone" ? itemOf(type.kind) : type;
}

export function isMany(type: Type): boolean {
  return type.is === "list" || type.is === "zone";
}

export function isCard(type: Type): boolean {
  return type.is === "item" && type.kind.is === "cards";
}

export function canBeNone(type: Type): boolean {
  if (type.is === "number" || type.is === "zone") return type.optional === true;
  return ["player", "item", "none", "unknown"].includes(type.is);
}

export function orNone(type: Type): Type {
  return type.is === "number" ? OPTIONAL_NUMBER : type;
}

/** How many players, words or rows there are to go round. */
export function ringOf(type: Type, players: number): number {
  return type.is === "item" ? type.kind.members.length : players;
}

/** How `none` is stored. */
export function noneOf(type: Type): number {
  return type.is === "number" ? NO_NUMBER : 0;
}

/** What an empty cell, or a variable with no `start`, holds: 0, false or none. */
export function blankOf(type: Type): number {
  return canBeNone(type) ? noneOf(type) : 0;
}

/** The one type that can hold both, if there is one. */
export function join(a: Type, b: Type): Type | undefined {
  if (a.is === "unknown" || b.is === "unknown") return UNKNOWN;
  if (a.is === "none" || b.is === "none") {
    const other = orNone(a.is === "none" ? b : a);
    return canBeNone(other) ? other : undefined;
  }
  if (a.is === "number" && b.is === "number") return a.optional ? a : b;
  if (a.is === "zone" && b.is === "zone") return a.kind !== b.kind ? undefined : a.optional ? a : b;
  if (a.is === "item" && b.is === "item") return a.kind === b.kind ? a : undefined;
  if (isMany(a) && isMany(b)) {
    const [left, right] = [elementOf(a), elementOf(b)];
    const of = left.is === "none" ? right : right.is === "none" ? left : join(left, right);
    return of && listOf(of);
  }
  return a.is === b.is ? a : undefined;
}

function plural(type: Type): string {
  if (type.is === "item")
    return type.kind.is === "cards" && type.kind.id !== "card" ? `${type.kind.id} cards` : `${type.kind.id}s`;
  return type.is === "truth" ? "truths" : `${type.is}s`;
}

export function describe(type: Type): string {
  switch (type.is) {
    case "number":
    case "player":
      return withArticle(type.is);
    case "truth":
      return "true or false";
    case "item":
      return withArticle(type.kind.id);
    case "zone":
      return `a zone of ${plural(itemOf(type.kind))}`;
    case "list":
      return type.of.is === "none" ? "an empty list" : `a list of ${plural(type.of)}`;
    case "none":
      return "`none`";
    case "nothing":
      return "a step that gives no value";
    case "unknown":
      return "something unknown";
  }
}
