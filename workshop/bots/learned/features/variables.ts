import {
  type Extent,
  elementOf,
  isMark,
  type Stored,
  type Type,
  typeOfDomain,
  valuesAt,
} from "../../../../dsl/model.ts";
import { absorb, type VariableLayout } from "../../../../interpreter/runtime.ts";
import { type Catalogue, combinations, type Reading } from "./catalogue.ts";
import { GIVEN, type Standpoint } from "./standpoint.ts";

/** For each index of a variable or zone, the subject that stands there, or none where all are taken together. */
export type Binding = (Reading | undefined)[];

const MOST_BINDINGS = 16;
const MOST_CELLS = { hashed: 12, summed: 64 };

function stridesOf(extents: readonly Extent[]): number[] {
  return extents.map((_, axis) => extents.slice(axis + 1).reduce((product, { size }) => product * size, 1));
}

export function boundIn(binding: Binding): Reading[] {
  return binding.filter((subject) => subject !== undefined);
}

export function nameAt({ id }: Stored, binding: Binding): string {
  return binding.length === 0 ? id : `${id}[${binding.map((subject) => subject?.name ?? "each").join(", ")}]`;
}

export function bindingsOf(catalogue: Catalogue, { per }: Stored, isOnlyMine: boolean): Binding[] {
  const choices = per.map((domain, axis) =>
    axis === 0 && isOnlyMine ? [catalogue.me] : [...catalogue.subjectsOf(typeOfDomain(domain)), undefined],
  );
  return combinations(choices, MOST_BINDINGS);
}

/** The flat index at which the bound subjects stand, with 0 for the others. It is -1 if one is `none`, or out of range. */
export function indexReader(extents: readonly Extent[], binding: Binding): (values: Int32Array) => number {
  const strides = stridesOf(extents);
  const parts = binding.flatMap((subject, axis) =>
    subject ? [{ slot: subject.slot, ...extents[axis]!, stride: strides[axis]! }] : [],
  );
  return parts.reduce<(values: Int32Array) => number>(
    (before, { slot, first, size, stride }, place) =>
      place === 0
        ? (values) => ((values[slot]! - first) >>> 0 < size ? (values[slot]! - first) * stride : -1)
        : (values) => {
            const [index, offset] = [before(values), values[slot]! - first];
            return index >= 0 && offset >>> 0 < size ? index + offset * stride : -1;
          },
    () => 0,
  );
}

/** A value as a hash takes it in: an item by its name, and a player by their seat from one's own. */
export function coderOf(catalogue: Catalogue, type: Type): (value: number, at: Standpoint) => number {
  const { players } = catalogue.program;
  if (type.is === "player")
    return (value, { seat }) => (value > seat || value === 0 ? value && value - seat : value + players - seat);
  const names = type.is === "item" ? catalogue.namesOf(type.kind) : undefined;
  return names ? (value) => names[value]! : (value) => value;
}

function addCell(catalogue: Catalogue, layout: VariableLayout, binding: Binding): Reading | undefined {
  const { variable, slot, mask, extents } = layout;
  const [name, first] = [nameAt(variable, binding), slot.at];
  if (binding.length === 0) return catalogue.add(name, variable.type, [], ({ state }) => state[first]! & mask);
  const indexIn = indexReader(extents, binding);
  return catalogue.add(name, variable.type, boundIn(binding), ({ state, values }) => {
    const index = indexIn(values);
    return index < 0 ? 0 : state[first + index]! & mask;
  });
}

function addList(
  catalogue: Catalogue,
  { variable, slot, stride, mask, extents }: VariableLayout,
  binding: Binding,
): void {
  const [name, needs, indexIn] = [nameAt(variable, binding), boundIn(binding), indexReader(extents, binding)];
  const lengthAt = (state: Int32Array, index: number): number => (index < 0 ? 0 : state[slot.at + index * stride]!);
  catalogue.number(`the length of ${name}`, needs, ({ state, values }) => lengthAt(state, indexIn(values)));
  for (const subject of catalogue.subjectsOf(elementOf(variable.type)))
    catalogue.number(`the place of ${subject.name} in ${name}`, [...needs, subject], (at) => {
      const { state, values } = at;
      const index = indexIn(values);
      let place = lengthAt(state, index);
      at.work += place;
      while (place > 0 && (state[slot.at + index * stride + place]! & mask) !== values[subject.slot]) place--;
      return place;
    });
}

/** How the players stand against each other in a number. */
function addRivals(catalogue: Catalogue, layout: VariableLayout, binding: Binding, offsets: Int32Array): void {
  const [name, needs, indexIn] = [
    nameAt(layout.variable, binding),
    boundIn(binding),
    indexReader(layout.extents, binding),
  ];
  const lead =
    (slot: number) =>
    ({ state, values }: Standpoint): number => {
      const [index, seat] = [indexIn(values), values[slot]! - 1];
      if (index < 0 || seat < 0) return 0;
      let best = -Infinity;
      for (let other = 0; other < offsets.length; other++)
        if (other !== seat) best = Math.max(best, state[offsets[other]! + index]!);
      return (state[offsets[seat]! + index]! - best) | 0;
    };
  for (const subject of catalogue.subjects)
    if (subject.type?.is === "player" && (subject.slot === GIVEN.me || subject.isOfOption))
      catalogue.number(`the lead of ${subject.name} in ${name}`, [...needs, subject], lead(subject.slot));
}

/** Totals, counts and the pattern, over the indexes that are not bound. */
function addCells(catalogue: Catalogue, layout: VariableLayout, binding: Binding): void {
  const { variable, slot, mask, extents } = layout;
  const [name, needs, indexIn] = [nameAt(variable, binding), boundIn(binding), indexReader(extents, binding)];
  const free = extents.map((extent, axis) => (binding[axis] ? { first: 0, size: 1 } : extent));
  const count = free.reduce((product, { size }) => product * size, 1);
  if (count > MOST_CELLS.summed) return;
  const strides = stridesOf(extents);
  const cells = Array.from({ length: count }, (_, cell) => valuesAt(free, cell));
  const offsets = Int32Array.from(cells, (cell) =>
    cell.reduce((sum, value, axis) => sum + (value - free[axis]!.first) * strides[axis]!, slot.at),
  );
  const total =
    (weights: Int32Array) =>
    (at: Standpoint): number => {
      const [{ state }, index] = [at, indexIn(at.values)];
      let sum = 0;
      for (let cell = 0; cell < count && index >= 0; cell++)
        sum += Math.imul(state[offsets[cell]! + index]!, weights[cell]!);
      at.work += count;
      return sum | 0;
    };
  const matches =
    (subject: number) =>
    (at: Standpoint): number => {
      const [{ state }, index, wanted] = [at, indexIn(at.values), at.values[subject]];
      let found = 0;
      for (let cell = 0; cell < count && index >= 0; cell++)
        found += Number((state[offsets[cell]! + index]! & mask) === wanted);
      at.work += count;
      return found;
    };
  const freeDomains = variable.per.filter((_, axis) => !binding[axis]);
  if (variable.type.is === "number" && !variable.type.optional) {
    for (const [axis, domain] of variable.per.entries())
      for (const { id, cells: amounts } of domain.is === "kind" && !binding[axis]
        ? catalogue.amountsOf(domain.kind)
        : [])
        catalogue.number(
          `the total ${id} of ${name}`,
          needs,
          total(Int32Array.from(cells, (cell) => amounts[cell[axis]!]!)),
        );
    catalogue.number(`the total of ${name}`, needs, total(offsets.map(() => 1)));
    if (freeDomains.length === 1 && freeDomains[0]?.is === "players" && count > 1)
      addRivals(catalogue, layout, binding, offsets);
  } else {
    const blank = variable.type.is === "truth" ? "false" : "none";
    catalogue.number(`how many of ${name} are ${blank}`, needs, matches(GIVEN.none));
    for (const subject of catalogue.subjectsOf(variable.type))
      catalogue.number(`how many of ${name} are ${subject.name}`, [...needs, subject], matches(subject.slot));
  }
  if (count > MOST_CELLS.hashed || freeDomains.some(({ is }) => is === "players")) return;
  const coded = coderOf(catalogue, variable.type);
  catalogue.add(`the pattern of ${name}`, undefined, needs, (at) => {
    const [{ state }, index] = [at, indexIn(at.values)];
    let hash = 1;
    for (let cell = 0; cell < count && index >= 0; cell++)
      hash = absorb(hash, coded(state[offsets[cell]! + index]! & mask, at));
    at.work += 3 * count;
    return hash;
  });
}

/** The variables that a catalogue may read any of, marks aside. */
export function readableVariables({ program, isAllSeeing }: Catalogue): VariableLayout[] {
  return [...program.layout.variables.values()].filter(
    ({ variable }) => !isMark(variable) && (isAllSeeing || variable.seenBy !== "nobody"),
  );
}

function eachBinding(catalogue: Catalogue): [VariableLayout, Binding][] {
  return readableVariables(catalogue).flatMap((layout) =>
    bindingsOf(catalogue, layout.variable, !catalogue.isAllSeeing && layout.variable.seenBy === "owner").map(
      (binding): [VariableLayout, Binding] => [layout, binding],
    ),
  );
}

/** Adds the single values that the subjects lead to, and gives them. */
export function addValues(catalogue: Catalogue): Reading[] {
  return eachBinding(catalogue).flatMap(([layout, binding]) =>
    layout.variable.type.is !== "list" && binding.every(Boolean) ? (addCell(catalogue, layout, binding) ?? []) : [],
  );
}

export function addSummaries(catalogue: Catalogue): void {
  for (const [layout, binding] of eachBinding(catalogue)) {
    const [isList, isBound] = [layout.variable.type.is === "list", binding.every(Boolean)];
    if (isList && isBound) addList(catalogue, layout, binding);
    if (!isList && !isBound) addCells(catalogue, layout, binding);
  }
}
