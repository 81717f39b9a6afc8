import { type Extent, valuesAt } from "../../../dsl/model/constants.ts";
import { type Domain, isMark, madeRows, type Variable, type Zone } from "../../../dsl/model/game.ts";
import { elementOf, noneOf, type Type, typeOfDomain } from "../../../dsl/model/types.ts";
import { spaced } from "../../../dsl/source/wording.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import { idOf, type Json } from "../../../interpreter/text/ids.ts";
import { type Speaker } from "../../../interpreter/text/speaker.ts";
import type { View } from "../../../interpreter/view/view.ts";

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

/** A table with one row for each pair of two sets, laid out as the board that it stands for. */
export interface GridAxes {
  axes: { name: string; labels: string[] }[];
  /** The ids of the rows, by the first axis and then the second. */
  ids: string[][];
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

export function indexLabel(speaker: Speaker, type: Type, json: Json): string {
  if (Array.isArray(json))
    return json.map((item) => indexLabel(speaker, elementOf(type), item)).join(", ") || speaker.phrases.none;
  if (json === null) return speaker.label(type, noneOf(type));
  if (type.is === "item") return speaker.label(type, type.kind.byId.get(json as string)?.value ?? 0);
  return speaker.label(type, Number(json) + (type.is === "player" ? 1 : 0));
}

function indexOf(speaker: Speaker, domain: Domain, { first, size }: Extent): Index {
  const type = typeOfDomain(domain);
  return {
    domain,
    name: domain.is === "players" ? "" : spaced(domain.is === "kind" ? domain.kind.id : domain.range.id),
    entries: Array.from({ length: size }, (_, offset) => ({
      id: idOf(type, first + offset),
      label: speaker.label(type, first + offset),
    })),
  };
}

export function boardOf(speaker: Speaker, { domain }: Index): GridAxes | undefined {
  if (domain.is !== "kind" || domain.kind.axes.length !== 2) return undefined;
  const { kind } = domain;
  const ids: string[][] = [];
  for (const { id, value } of kind.members.slice(0, madeRows(kind)))
    (ids[(valuesAt(kind.axes, value - 1)[0] ?? 0) - (kind.axes[0]?.first ?? 0)] ??= []).push(id);
  const axes = kind.axes.map(({ id, type, first, size }) => ({
    name: spaced(id),
    labels: Array.from({ length: size }, (_, offset) => speaker.label(type, first + offset)),
  }));
  return { axes, ids };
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
