import { madeRows } from "../dsl/check/kinds.ts";
import type { Extent } from "../dsl/constants.ts";
import { valuesAt } from "../dsl/constants.ts";
import { type Domain, isMark, type Kind, type Stored, type Variable } from "../dsl/game.ts";
import { elementOf, itemOf, noneOf, type Type, typeOfDomain } from "../dsl/types.ts";
import { capitalised, spaced } from "../dsl/wording.ts";
import type { Program } from "../interpreter/lowered.ts";
import { idOf, type Json, type Speaker } from "../interpreter/naming.ts";
import type { View } from "../interpreter/view.ts";

/** One index of a variable or zone. */
export interface Index {
  domain: Domain;
  name: string;
  entries: { id: string; label: string }[];
}

/** One value or pile in words. It is `blank` when it is none, false or empty. */
export interface Cell {
  text: string;
  blank: boolean;
  /** Set when the value is a player, whom a grid shows by number. */
  seat?: number;
}

/** A variable or zone, as far as one view shows it. */
export interface Sight {
  name: string;
  indexes: Index[];
  /** By the id of each index. Undefined where the viewer cannot see. */
  at: (ids: readonly string[]) => Cell | undefined;
}

/** A table with one row for each pair of two sets, laid out as the board that it stands for. */
export interface Board {
  axes: { name: string; labels: string[] }[];
  /** The ids of the rows, by the first axis and then the second. */
  ids: string[][];
}

interface SeenPile {
  cards: { card: Json; marks?: Record<string, Json> }[];
  somewhere: Json[];
}

function dig(json: Json | undefined, ids: readonly string[]): Json | undefined {
  return ids.reduce((outer, id) => {
    const nest = (outer ?? {}) as Record<string, Json>;
    return Object.hasOwn(nest, id) ? nest[id] : undefined;
  }, json);
}

function labelOf(speaker: Speaker, type: Type, json: Json): string {
  if (Array.isArray(json)) return json.map((item) => labelOf(speaker, elementOf(type), item)).join(", ") || "none";
  if (json === null) return speaker.label(type, noneOf(type));
  if (type.is === "item") return speaker.label(type, type.kind.byId.get(json as string)?.value ?? 0);
  return speaker.label(type, Number(json) + (type.is === "player" ? 1 : 0));
}

function valueCell(speaker: Speaker, type: Type, json: Json): Cell {
  return {
    text: labelOf(speaker, type, json),
    blank: json === null || json === false || (Array.isArray(json) && json.length === 0),
    ...(type.is === "player" && typeof json === "number" && { seat: json }),
  };
}

const FACE_DOWN = "face down";

/** Neighbours that look alike are counted: `Guard ×2, 3 face down`. */
function inRuns(texts: readonly string[]): string {
  const starts = [...texts.keys()].filter((at) => texts[at] !== texts[at - 1]);
  return starts
    .map((start, run) => {
      const [text = "", count] = [texts[start], (starts[run + 1] ?? texts.length) - start];
      return text.startsWith(FACE_DOWN) ? `${count} ${text}` : count > 1 ? `${text} ×${count}` : text;
    })
    .join(", ");
}

/** From the top card down. */
function pileCell(speaker: Speaker, kind: Kind, marks: readonly Variable[], pile: SeenPile): Cell {
  const face = (card: Json): string => (card === null ? FACE_DOWN : labelOf(speaker, itemOf(kind), card));
  const cards = pile.cards.toReversed().map((card) => {
    const notes = marks.flatMap(({ id, name, type }) => {
      const mark = valueCell(speaker, type, dig(card.marks, [id]) ?? null);
      return mark.blank ? [] : `${speaker.localised(name)}${type.is === "truth" ? "" : `: ${mark.text}`}`;
    });
    return face(card.card) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
  });
  const remembered = pile.somewhere.length > 0 ? `; among them ${inRuns(pile.somewhere.map(face))}` : "";
  return { text: (inRuns(cards) || "empty") + remembered, blank: cards.length === 0 };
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

export function boardOf(speaker: Speaker, { domain }: Index): Board | undefined {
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

/** Everything that a view shows of the table. The program gives names and sizes only: it holds no state. */
export function sightsOf({ game, layout }: Program, speaker: Speaker, view: View): Sight[] {
  const marks = game.variables.filter(isMark);
  const sight = (stored: Stored, extents: Extent[], all: Json, cell: (json: Json) => Cell): Sight[] => {
    if (dig(all, [stored.id]) === undefined) return [];
    const at = (ids: readonly string[]): Cell | undefined => {
      const json = dig(all, [stored.id, ...ids]);
      return json === undefined ? undefined : cell(json);
    };
    const indexes = stored.per.map((domain, axis) => indexOf(speaker, domain, extents[axis] as Extent));
    return [{ name: capitalised(speaker.localised(stored.name)), indexes, at }];
  };
  return [
    ...[...layout.variables].flatMap(([variable, { extents }]) =>
      sight(variable, extents, view.variables, (json) => valueCell(speaker, variable.type, json)),
    ),
    ...[...layout.zones].flatMap(([zone, { extents }]) =>
      sight(zone, extents, view.zones, (json) => pileCell(speaker, zone.holds, marks, json as unknown as SeenPile)),
    ),
  ];
}
