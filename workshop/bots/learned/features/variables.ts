import { type Extent, elementOf, isMark, type Stored, typeOfDomain, valuesAt } from "../../../../dsl/model.ts";
import { absorb, type VariableLayout } from "../../../../interpreter/runtime.ts";
import { type Catalogue, combinations, ME } from "./catalogue.ts";
import { call, either, type Formula, operate, type Reading, stateAt, sum } from "./formula.ts";

/** For each index of a variable or zone, the subject that stands there, or none where all are taken together. */
export type Binding = (Reading | undefined)[];

const MOST_BINDINGS = 16;
const MOST_CELLS = { hashed: 12, summed: 48 };

function stridesOf(extents: readonly Extent[]): number[] {
  return extents.map((_, axis) => extents.slice(axis + 1).reduce((product, { size }) => product * size, 1));
}

export function nameAt({ id }: Stored, binding: Binding): string {
  return binding.length === 0 ? id : `${id}[${binding.map((subject) => subject?.name ?? "each").join(", ")}]`;
}

export function bindingsOf(catalogue: Catalogue, { per }: Stored, isOnlyMine: boolean): Binding[] {
  const choices = per.map((domain, axis) =>
    axis === 0 && isOnlyMine ? [ME] : [...catalogue.subjectsOf(typeOfDomain(domain)), undefined],
  );
  return combinations(choices, MOST_BINDINGS);
}

/** Where the bound subjects stand, with 0 for the other indexes. It is there only if none is `none`, or out of range. */
export function indexAt(extents: readonly Extent[], binding: Binding): { index: Formula; isThere: Formula } {
  const strides = stridesOf(extents);
  const bound = binding.flatMap((subject, axis) =>
    subject ? [{ subject, ...extents[axis]!, stride: strides[axis]! }] : [],
  );
  return {
    index: sum(...bound.flatMap(({ subject, first, stride }) => [operate("*", subject, stride), -first * stride])),
    isThere: bound
      .filter(({ subject }) => !subject.isSeated)
      .reduce<Formula>(
        (all, { subject, first, size }) => either(all, operate("within", operate("-", subject, first), size), 0),
        1,
      ),
  };
}

function addCell(
  catalogue: Catalogue,
  { variable, slot, mask, extents }: VariableLayout,
  binding: Binding,
): Reading | undefined {
  const { index, isThere } = indexAt(extents, binding);
  return catalogue.add(
    nameAt(variable, binding),
    variable.type,
    either(isThere, operate("&", stateAt(index, slot.at), mask), 0),
  );
}

function addList(
  catalogue: Catalogue,
  { variable, slot, stride, mask, extents }: VariableLayout,
  binding: Binding,
): void {
  const [name, { index, isThere }] = [nameAt(variable, binding), indexAt(extents, binding)];
  const list = catalogue.add(
    `where ${name} is`,
    undefined,
    either(isThere, sum(operate("*", index, stride), slot.at), 0),
    false,
  );
  if (!list) return;
  catalogue.number(`the length of ${name}`, either(list, stateAt(list), 0));
  for (const subject of catalogue.subjectsOf(elementOf(variable.type)))
    catalogue.number(
      `the place of ${subject.name} in ${name}`,
      call([list, subject], (at) => {
        const { state, values } = at;
        const first = values[list.slot]!;
        let place = first && state[first]!;
        at.work += 10 + place;
        while (place > 0 && (state[first + place]! & mask) !== values[subject.slot]) place--;
        return place;
      }),
    );
}

/** How far a player is ahead of the best of the others. */
function addLeads(catalogue: Catalogue, name: string, cells: Formula[], isThere: Formula): void {
  const LOWEST = -(2 ** 30);
  for (const player of catalogue.subjectsOf(ME.type!).filter((subject) => subject === ME || subject.isOfOption)) {
    const own = sum(...cells.map((cell, seat) => operate("*", cell, operate("is", player, seat + 1))));
    const others = cells.map((cell, seat) => either(operate("is", player, seat + 1), LOWEST, cell));
    const best = others.reduce((a, b) => operate("max", a, b));
    catalogue.number(`the lead of ${player.name} in ${name}`, either(isThere, operate("-", own, best), 0));
  }
}

/** Totals, counts and the pattern, over the indexes that are not bound. The players are taken together only by themselves. */
function addCells(catalogue: Catalogue, { variable, slot, mask, extents }: VariableLayout, binding: Binding): void {
  const [name, { index, isThere }, { type, per }] = [nameAt(variable, binding), indexAt(extents, binding), variable];
  const free = extents.map((extent, axis) => (binding[axis] ? { first: 0, size: 1 } : extent));
  const count = free.reduce((product, { size }) => product * size, 1);
  const freeDomains = per.filter((_, axis) => !binding[axis]);
  const isOfPlayers = freeDomains.some(({ is }) => is === "players");
  if (count > MOST_CELLS.summed || count === 0 || (isOfPlayers && freeDomains.length > 1)) return;
  const strides = stridesOf(extents);
  const places = Array.from({ length: count }, (_, cell) => valuesAt(free, cell));
  const cells = places.map((place) => {
    const address = place.reduce((total, value, axis) => total + (value - free[axis]!.first) * strides[axis]!, slot.at);
    return operate("&", stateAt(index, address), mask);
  });
  const total = (term: (cell: Formula, place: number) => Formula): Formula =>
    either(isThere, sum(...cells.map(term)), 0);
  if (type.is === "number" && !type.optional) {
    for (const [axis, domain] of per.entries())
      for (const amount of domain.is === "kind" && !binding[axis] ? catalogue.amountsOf(domain.kind) : [])
        catalogue.number(
          `the total ${amount.id} of ${name}`,
          total((cell, place) => operate("*", cell, amount.cells[places[place]![axis]!]!)),
        );
    catalogue.number(
      `the total of ${name}`,
      total((cell) => cell),
    );
    if (isOfPlayers && count > 1) addLeads(catalogue, name, cells, isThere);
  } else {
    catalogue.number(
      `how many of ${name} are ${type.is === "truth" ? "false" : "none"}`,
      total((cell) => operate("is", cell, 0)),
    );
    for (const subject of catalogue.subjectsOf(type))
      catalogue.number(
        `how many of ${name} are ${subject.name}`,
        total((cell) => operate("is", cell, subject)),
      );
  }
  if (count > MOST_CELLS.hashed || isOfPlayers) return;
  const factor = (place: number): number => absorb(absorb(place + 1, 0), 0) | 1;
  catalogue.add(
    `the pattern of ${name}`,
    undefined,
    total((cell, place) => operate("*", catalogue.coded(type, cell), factor(place))),
  );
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
