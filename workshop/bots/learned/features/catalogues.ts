import { type Choice, itemOf, type Kind, PLAYER, TRUTH } from "../../../../dsl/model.ts";
import {
  absorb,
  keyOfName,
  marksShown,
  type Program,
  sizePerOwner,
  tallyOf,
  whereabouts,
} from "../../../../interpreter/runtime.ts";
import { Catalogue, CODING, isSameType, type Reading } from "./catalogue.ts";
import { addEvents, addQuestion, historyOf } from "./events.ts";
import { addGrids } from "./grids.ts";
import { addEnds, addPiles, contentsOf } from "./piles.ts";
import { GIVEN, type Standpoint } from "./standpoint.ts";
import { addSummaries, addValues, readableVariables } from "./variables.ts";

/** The names of the facts that every catalogue with room for them has. */
export const FACT = {
  option: "the option",
  table: "all that is on the table",
  history: "all that has happened",
} as const;

/** Past this many numbers, no position is met twice. */
const LARGEST_TABLE_HASHED = 128;
const MOST_SUMS = 6;

function addColumns(catalogue: Catalogue, item: Reading): Reading[] {
  const columns = item.type?.is === "item" ? catalogue.columnsOf(item.type.kind) : [];
  return columns.flatMap(
    ({ id, type, cells }) =>
      catalogue.add(`${item.name}.${id}`, type, [item], ({ values }) => cells[values[item.slot]!]!) ?? [],
  );
}

/** How something that goes with the option compares with something that does not. */
function addComparison(catalogue: Catalogue, one: Reading, other: Reading): void {
  const [a, b, { type }] = [one.slot, other.slot, one];
  if (type?.is === "number")
    catalogue.number(`${one.name} less ${other.name}`, [one, other], ({ values }) => (values[a]! - values[b]!) | 0);
  else
    catalogue.add(`whether ${one.name} is ${other.name}`, TRUTH, [one, other], ({ values }) =>
      Number(values[a] === values[b]),
    );
  const columns =
    type?.is === "item"
      ? catalogue
          .columnsOf(type.kind)
          .slice(0, 3)
          .map(({ cells }) => cells)
      : [];
  if (columns.length === 0) return;
  catalogue.add(`how ${one.name} compares with ${other.name}`, undefined, [one, other], ({ values }) => {
    if (values[a] === 0 || values[b] === 0) return -1;
    let orders = 0;
    for (const cells of columns) orders = 3 * orders + 1 + Math.sign(cells[values[a]!]! - cells[values[b]!]!);
    return orders;
  });
}

function addComparisons(catalogue: Catalogue, readings: readonly Reading[]): void {
  for (const one of readings.filter(({ isOfOption, type }) => isOfOption && type?.is !== "truth"))
    for (const other of readings.filter(({ isOfOption, type }) => !isOfOption && isSameType(type, one.type))) {
      const isSameAmount = one.name.split("[")[0] === other.name.split("[")[0] || one.slot === GIVEN.option;
      if (other !== catalogue.me && (one.type?.is !== "number" || isSameAmount)) addComparison(catalogue, one, other);
    }
}

/** A number of one's own with one that lies on the table, as a score with what is at stake. */
function addSums(catalogue: Catalogue, values: readonly Reading[]): void {
  const numbers = values.filter(({ type }) => type?.is === "number" && !type.optional);
  const own = numbers.filter(({ needs }) => needs.length === 1 && needs[0] === catalogue.me);
  const pairs = own.flatMap((one) =>
    numbers.filter(({ needs }) => needs.length === 0).map((other) => [one, other] as const),
  );
  for (const [one, other] of pairs.slice(0, MOST_SUMS))
    catalogue.number(
      `${one.name} plus ${other.name}`,
      [one, other],
      ({ values }) => (values[one.slot]! + values[other.slot]!) | 0,
    );
}

/** In a small game, the whole of what the seat knows is one fact, so that it can learn each situation by heart. */
function addWhole(catalogue: Catalogue, question: Reading[]): void {
  const { program, isAllSeeing } = catalogue;
  const variables = readableVariables(catalogue);
  const places = program.layout.places.flatMap(({ zone }, place) => ({ place, names: catalogue.namesOf(zone.holds) }));
  const size = variables.reduce((sum, { slot, stride }) => sum + slot.size / stride, 4 * places.length);
  if (size > LARGEST_TABLE_HASHED) return;
  const table = catalogue.add(FACT.table, undefined, question, (at) => {
    const { state, seat, values } = at;
    let hash = seat;
    for (const { slot } of question) hash = absorb(hash, values[slot]!);
    for (const { variable, slot, stride, mask, extents } of variables) {
      const isOwn = !isAllSeeing && variable.seenBy === "owner";
      const room = isOwn ? sizePerOwner(extents) * stride : slot.size;
      const first = slot.at + (isOwn ? seat * room : 0);
      for (let cell = first; cell < first + room; cell += stride) {
        const isList = variable.type.is === "list";
        hash = absorb(hash + 1, isList ? state[cell]! : state[cell]! & mask);
        for (let item = 1; isList && item <= state[cell]!; item++) hash = absorb(hash, state[cell + item]! & mask);
      }
    }
    for (const { place, names } of places) hash = absorb(hash + 1, contentsOf(catalogue, at, place, names));
    at.work += 4 * size;
    return hash;
  });
  if (table)
    catalogue.add(FACT.history, undefined, [table], (at) => absorb(at.values[table.slot]!, historyOf(catalogue, at)));
}

/** Where copies of a card are several options: whose pile each lies in, and the marks that it shows. */
function addCopies(catalogue: Catalogue, choice: Choice, option: Reading): Reading[] {
  const { program } = catalogue;
  const { layout, options } = program;
  const marks = marksShown(program, choice);
  const detail = (at: Standpoint, part: number): number => {
    at.work += 60;
    const card = at.state[options.at + at.seat * options.stride + 1 + at.position]!;
    return (at.whereabouts?.[at.position] ?? whereabouts(at.exec, card, at.seat, marks))[part]!;
  };
  const owners = Int32Array.from(layout.places, (place) =>
    place?.zone.per[0]?.is === "players"
      ? 1 + Math.floor(place.index / sizePerOwner(layout.zones.get(place.zone)!.extents))
      : 0,
  );
  const zones = Int32Array.from(layout.places, (place) => (place ? keyOfName(place.zone.id) : 0));
  return [
    catalogue.add("the option's owner", PLAYER, [option], (at) => owners[detail(at, 0)] ?? 0),
    catalogue.add("the option's zone", undefined, [option], (at) => zones[detail(at, 0)] ?? 0),
    ...marks.map(({ id, type }, mark) =>
      catalogue.add(`the option's ${id}`, type, [option], (at) => detail(at, 2 + mark)),
    ),
  ].filter((reading) => reading !== undefined);
}

/** Adds all that the subjects lead to, the nearest first. */
function addSurroundings(catalogue: Catalogue, known: Reading[]): void {
  const { players } = catalogue.program;
  catalogue.add("my seat", undefined, [], ({ seat }) => seat);
  catalogue.number("how many decisions I have made", [], ({ exec, seat }) => tallyOf(exec, seat, "decisions"));
  const next =
    players > 1 && catalogue.add("the next player", PLAYER, [], ({ seat }) => ((seat + 1) % players) + 1, false);
  if (next && (players === 2 || !catalogue.isAllSeeing)) catalogue.subjects.push(next);
  const values = [...addValues(catalogue), ...addEnds(catalogue)];
  const things = [...catalogue.subjects.filter((subject) => subject !== next), ...known, ...values];
  const columns = things.flatMap((thing) => addColumns(catalogue, thing));
  addSummaries(catalogue);
  addComparisons(catalogue, [...things, ...columns.filter(({ type }) => type?.is === "item")]);
  addSums(catalogue, values);
}

/** What a seat can know when it makes this choice. */
export function catalogueOfChoice(program: Program, choice: Choice): Catalogue {
  const catalogue = new Catalogue(program, false);
  const option = catalogue.given(FACT.option, choice.type, GIVEN.option);
  const question = addQuestion(catalogue, choice);
  catalogue.subjects.push(...question.filter(({ type }) => type?.is === "player" || type?.is === "item"));
  for (const fact of catalogue.facts.values())
    if (question.includes(fact.reading) && fact.coding !== CODING.seat && fact.coding !== CODING.fine)
      catalogue.situation.push(fact);
  addWhole(catalogue, question);
  addGrids(catalogue, option);
  addSurroundings(catalogue, [
    ...question.filter(({ type }) => type?.is === "number"),
    ...(choice.copies ? addCopies(catalogue, choice, option) : []),
  ]);
  addPiles(catalogue);
  addEvents(catalogue, choice);
  return catalogue;
}

/** A part of a position: the seat itself or each other player, either whole or with each member of a kind. */
export interface Part {
  id: string;
  isOfOthers: boolean;
  kind?: Kind;
}

/** What can be said of a part by one who sees every secret. */
export function catalogueOfPart(program: Program, { isOfOthers, kind }: Part): Catalogue {
  const catalogue = new Catalogue(program, true);
  if (isOfOthers) catalogue.given("the player", PLAYER, GIVEN.holder);
  if (kind) catalogue.given(`the ${kind.id}`, itemOf(kind), GIVEN.option);
  if (!isOfOthers && !kind) addWhole(catalogue, []);
  addSurroundings(catalogue, []);
  addPiles(catalogue);
  return catalogue;
}
