import { greatest, sum } from "d3-array";
import type { Column, Kind, Member } from "../../../dsl/model.ts";
import type { Program } from "../../../interpreter/runtime.ts";

/** A number that each card of a kind has. */
export interface Scale {
  name: string;
  /** Otherwise it is the order of some words, which may mean nothing. */
  isNumber: boolean;
  of: (member: Member) => number;
}

/** A scale ranks the cards if it has this much `agreement` with their worth. */
export const RANKED = 0.4;

const COST_LIKE = /(^|_)(costs?|price|mana|fee|costo|coste|co[uû]t|prix|prezzo|precio|preis|kosten)(_|$)/i;

function scaleOf({ layout }: Program, columns: readonly Column[]): Scale {
  const cell = (column: Column, { value }: Member): number => Number(layout.components.constants.cell(column, value));
  return {
    name: columns.map(({ id }) => id).join(" + "),
    isNumber: columns.every(({ type }) => type.is === "number"),
    of: (member) => sum(columns, (column) => (Math.abs(cell(column, member)) < 2 ** 31 - 1 ? cell(column, member) : 0)),
  };
}

/** Its numbers, and its words from a set, which go by their order there. */
function orderedColumns({ game }: Program, kind: Kind): Column[] {
  return game.columns.filter(
    (column) =>
      column.kind === kind &&
      column !== game.counts.get(kind) &&
      (column.type.is === "number" || (column.type.is === "item" && column.type.kind.is === "set")),
  );
}

/** What its cards cost, going by the columns' names. Costs in several things are added up. */
export function costOf(program: Program, kind: Kind): Scale | undefined {
  const columns = orderedColumns(program, kind).filter(({ id, type }) => type.is === "number" && COST_LIKE.test(id));
  const scale = scaleOf(program, columns);
  return new Set(kind.members.map((member) => scale.of(member))).size > 1 ? scale : undefined;
}

/** Those that may rank its cards. Of the sets, only one that `one_per` runs through does. */
export function scalesOf(program: Program, kind: Kind): Scale[] {
  return orderedColumns(program, kind)
    .filter(({ id, type }) => !COST_LIKE.test(id) && (type.is === "number" || kind.axes.some((axis) => axis.id === id)))
    .map((column) => scaleOf(program, [column]));
}

export interface Point {
  member: Member;
  worth: number;
}

/** From -1 to 1: among the pairs that a scale tells apart, how many more it puts in the order of their worth than not. */
export function agreement(scale: Scale, points: readonly Point[]): number {
  const xs = points.map(({ member }) => scale.of(member));
  if (new Set(xs).size < 3) return 0;
  const signs = points.flatMap((one, at) =>
    points
      .slice(0, at)
      .flatMap((other, before) => Math.sign((xs[at]! - xs[before]!) * (one.worth - other.worth)) || []),
  );
  return sum(signs) / Math.max(1, signs.length);
}

/** The one that says most about the cards' worth. */
export function tellingScale(scales: readonly Scale[], points: readonly Point[]): Scale | undefined {
  const fit = (scale: Scale): number => Math.abs(agreement(scale, points));
  const fitting = scales.filter((scale) => fit(scale) > (scale.isNumber ? 0 : RANKED));
  return greatest(fitting, fit);
}
