import { type Domain, type Extent, noneOf, type Type, typeOfDomain, valuesAt } from "../../dsl/model.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A value's name in records and options. It says what the value means, so it outlasts edits to the rules. */
export function idOf(type: Type, value: number): string {
  if (type.is === "truth") return String(value !== 0);
  if (value === noneOf(type)) return "none";
  if (type.is === "player") return `seat-${value - 1}`;
  return type.is === "item" ? (type.kind.members[value - 1]?.id ?? "none") : String(value);
}

/** The seat, from 0, if this is a player's id. */
export function seatOfId(id: string): number | undefined {
  const seat = /^seat-(\d+)$/.exec(id)?.[1];
  return seat === undefined ? undefined : Number(seat);
}

/** Tells repeats apart: `guard`, `guard#2`. */
export function numbered(ids: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return ids.map((id) => {
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return count > 1 ? `${id}#${count}` : id;
  });
}

/** A value in a view: a player is a seat from 0, and a card, row or word is its id. */
export function jsonOf(type: Type, value: number): Json {
  if (type.is === "truth") return value !== 0;
  if (value === noneOf(type)) return null;
  return type.is === "number" ? value : type.is === "player" ? value - 1 : idOf(type, value);
}

/** The value of each index of a variable or zone, at one of its flat indexes. */
export function indexValues(
  per: readonly Domain[],
  extents: readonly Extent[],
  flat: number,
): { type: Type; value: number }[] {
  return valuesAt(extents, flat).map((value, axis) => ({ type: typeOfDomain(per[axis] as Domain), value }));
}
