import {
  type Domain,
  type Extent,
  elementOf,
  isMark,
  noneOf,
  type Type,
  typeOfDomain,
  type Variable,
  type Zone,
} from "../../../dsl/model.ts";
import { spaced } from "../../../dsl/source.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { idOf, type Json, type Speaker, type View } from "../../../interpreter/view.ts";
import { idOfDomain } from "./forms.ts";

/** A grid's first index runs down the page, unless its name says that it runs across. */
export const ACROSS = /^(?:x|files?|cols?|columns?)$/;

/** One index of a variable or zone. */
export interface Index {
  domain: Domain;
  name: string;
  entries: { id: string; label: string }[];
}

/** A variable or zone, as far as one view shows it. */
export interface Reading {
  stored: Variable | Zone;
  indexes: Index[];
  /** Whether the view shows any of it. */
  isSeen: boolean;
  /** By the id of each index. Undefined where the viewer cannot see. */
  at: (ids: readonly string[]) => Json | undefined;
}

export interface SeenPile {
  cards: { card: Json; marks?: Record<string, Json> }[];
  somewhere: Json[];
}

export function valueAtIndexes(json: Json | undefined, ids: readonly string[]): Json | undefined {
  return ids.reduce((outer, id) => {
    const nest = (outer ?? {}) as Record<string, Json>;
    return Object.hasOwn(nest, id) ? nest[id] : undefined;
  }, json);
}

export function valueLabel(speaker: Speaker, type: Type, json: Json): string {
  if (Array.isArray(json))
    return json.map((item) => valueLabel(speaker, elementOf(type), item)).join(", ") || speaker.phrases.none;
  if (json === null) return speaker.label(type, noneOf(type));
  if (type.is === "item") return speaker.label(type, type.kind.byId.get(json as string)?.value ?? 0);
  return speaker.label(type, Number(json) + (type.is === "player" ? 1 : 0));
}

function indexOf(speaker: Speaker, domain: Domain, { first, size }: Extent): Index {
  const type = typeOfDomain(domain);
  return {
    domain,
    name: domain.is === "players" ? "" : spaced(idOfDomain(domain)),
    entries: Array.from({ length: size }, (_, offset) => ({
      id: idOf(type, first + offset),
      label: speaker.label(type, first + offset),
    })),
  };
}

/** Every variable and then every zone, but not the marks on cards. The program gives names and sizes only: it holds no state. */
export function readingsOf({ layout }: Program, speaker: Speaker, view: View): Reading[] {
  const reading = (stored: Variable | Zone, extents: Extent[], all: Json): Reading => ({
    stored,
    indexes: stored.per.map((domain, axis) => indexOf(speaker, domain, extents[axis] as Extent)),
    isSeen: valueAtIndexes(all, [stored.id]) !== undefined,
    at: (ids) => valueAtIndexes(all, [stored.id, ...ids]),
  });
  return [
    ...[...layout.variables]
      .filter(([variable]) => !isMark(variable))
      .map(([variable, { extents }]) => reading(variable, extents, view.variables)),
    ...[...layout.zones].map(([zone, { extents }]) => reading(zone, extents, view.zones)),
  ];
}
