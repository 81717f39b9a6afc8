import { type Choice, itemOf, type Kind, PLAYER, TRUTH } from "../../../../dsl/model.ts";
import {
  absorb,
  keyOfName,
  marksShown,
  type Program,
  sizePerOwner,
  TALLY,
  whereabouts,
} from "../../../../interpreter/runtime.ts";
import { Catalogue, type Fact, isSameType, ME, SEAT } from "./catalogue.ts";
import { addAnswers, addEvents, addQuestion, historyOf } from "./events.ts";
import {
  call,
  either,
  type Formula,
  lookUp,
  operate,
  type Reading,
  readingsIn,
  stateAt,
  sum,
  turnsOn,
} from "./formula.ts";
import { addGrids } from "./grids.ts";
import { addEnds, addPiles, contentsOf } from "./piles.ts";
import { GIVEN } from "./standpoint.ts";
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
const NEAREST = { ofContext: 24, ofOption: 6 };
const MOST_COLUMNS_COMPARED = 3;

function addColumns(catalogue: Catalogue, item: Reading): Reading[] {
  const columns = item.type?.is === "item" ? catalogue.columnsOf(item.type.kind) : [];
  return columns.flatMap(({ id, type, cells }) => catalogue.add(`${item.name}.${id}`, type, lookUp(cells, item)) ?? []);
}

/** How something that goes with the option compares with something that does not. */
function addComparison(catalogue: Catalogue, one: Reading, other: Reading): void {
  const { type } = one;
  if (type?.is === "number") catalogue.number(`${one.name} less ${other.name}`, operate("-", one, other));
  else catalogue.add(`whether ${one.name} is ${other.name}`, TRUTH, operate("is", one, other));
  const columns = type?.is === "item" ? catalogue.columnsOf(type.kind).slice(0, MOST_COLUMNS_COMPARED) : [];
  if (columns.length === 0) return;
  const orders = columns.flatMap(({ cells }, place) =>
    (["is", ">"] as const).map((test, digit) =>
      operate("*", operate(test, lookUp(cells, one), lookUp(cells, other)), 1 << (2 * place + digit)),
    ),
  );
  catalogue.add(
    `how ${one.name} compares with ${other.name}`,
    undefined,
    either(operate("*", one, other), sum(...orders), -1),
  );
}

/** What is looked up for one player is compared only with the same for another, or with what lies on the table. */
function addComparisons(catalogue: Catalogue, readings: readonly Reading[]): void {
  const unbound = ({ name }: Reading): string => name.replaceAll(/\[[^\]]*\]/g, "[]");
  for (const one of readings.filter(({ isOfOption, type }) => isOfOption && type?.is !== "truth"))
    for (const other of readings.filter((each) => each !== ME && !each.isOfOption && isSameType(each.type, one.type))) {
      const isAlike = unbound(one) === unbound(other) || one.slot === GIVEN.option;
      if (isAlike || (one.type?.is !== "number" && !(one.name.includes("[") && other.name.includes("["))))
        addComparison(catalogue, one, other);
    }
}

/** A number of one's own with one that lies on the table, as a score with what is at stake. */
function addSums(catalogue: Catalogue, values: readonly Reading[]): void {
  const numbers = values.filter(({ type }) => type?.is === "number" && !type.optional);
  const needing = (...needs: Reading[]): Reading[] =>
    numbers.filter(
      ({ formula = 0 }) =>
        readingsIn(formula)
          .map(({ slot }) => slot)
          .join() === needs.map(({ slot }) => slot).join(),
    );
  const pairs = needing(ME).flatMap((one) => needing().map((other) => [one, other] as const));
  for (const [one, other] of pairs.slice(0, MOST_SUMS))
    catalogue.number(`${one.name} plus ${other.name}`, sum(one, other));
}

/** In a small game, the whole of what the seat knows is one fact, so that it can learn each situation by heart. */
function addWhole(catalogue: Catalogue, question: Reading[]): void {
  const { program, isAllSeeing } = catalogue;
  const variables = readableVariables(catalogue);
  const places = program.layout.places.flatMap(({ zone }, place) => ({ place, names: catalogue.namesOf(zone.holds) }));
  const size = variables.reduce((sum, { slot, stride }) => sum + slot.size / stride, 4 * places.length);
  if (size > LARGEST_TABLE_HASHED) return;
  const table = catalogue.add(
    FACT.table,
    undefined,
    call(question, (at) => {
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
    }),
  );
  if (table)
    catalogue.add(
      FACT.history,
      undefined,
      call([table], (at) => absorb(at.values[table.slot]!, historyOf(catalogue, at))),
    );
}

/** Where copies of a card are several options: whose pile each lies in, and the marks that it shows. */
function addCopies(catalogue: Catalogue, choice: Choice, option: Reading): Reading[] {
  const { program } = catalogue;
  const { layout, options } = program;
  const marks = marksShown(program, choice);
  const detail = (part: number): Formula =>
    call([option], (at) => {
      at.work += 60;
      const card = at.state[options.at + at.seat * options.stride + 1 + at.position]!;
      return (at.whereabouts?.[at.position] ?? whereabouts(at.exec, card, at.seat, marks))[part]!;
    });
  const owners = Int32Array.from(layout.places, (place) =>
    place?.zone.per[0]?.is === "players"
      ? 1 + Math.floor(place.index / sizePerOwner(layout.zones.get(place.zone)!.extents))
      : 0,
  );
  const zones = Int32Array.from(layout.places, (place) => (place ? keyOfName(place.zone.id) : 0));
  return [
    catalogue.add("the option's owner", PLAYER, lookUp(owners, detail(0))),
    catalogue.add("the option's zone", undefined, lookUp(zones, detail(0))),
    ...marks.map(({ id, type }, mark) => catalogue.add(`the option's ${id}`, type, detail(2 + mark))),
  ].filter((reading) => reading !== undefined);
}

/** Adds all that the subjects lead to, the nearest first. */
function addSurroundings(catalogue: Catalogue, known: Reading[]): void {
  const { players, layout } = catalogue.program;
  catalogue.add(SEAT.name, undefined, SEAT);
  catalogue.number(
    "how many decisions I have made",
    stateAt(layout.tallies.at + 1 + TALLY.decisions, operate("*", SEAT, TALLY.size)),
  );
  const next = players === 2 && catalogue.add("the other player", PLAYER, operate("-", 3, ME), false);
  if (next) catalogue.subjects.push(Object.assign(next, { isSeated: true }));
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
  catalogue.situation.push(
    ...[...catalogue.facts.values()].filter(({ reading, isFiner }) => question.includes(reading) && !isFiner),
  );
  addWhole(catalogue, question);
  addGrids(catalogue, option);
  addSurroundings(catalogue, [
    ...question.filter(({ type }) => type?.is === "number"),
    ...(choice.copies ? addCopies(catalogue, choice, option) : []),
  ]);
  addAnswers(catalogue, choice);
  addPiles(catalogue);
  addEvents(catalogue);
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
  if (isOfOthers || kind)
    keepNearest(catalogue, [...(isOfOthers ? [GIVEN.holder] : []), ...(kind ? [GIVEN.option] : [])]);
  return catalogue;
}

/** A part with many rows is dear to read. It keeps what is particular to a row, and only a few facts to take that with. */
function keepNearest({ facts }: Catalogue, slots: number[]): void {
  const general = [...facts.values()].filter(({ code }) => !slots.every((slot) => turnsOn(code, slot)));
  const kept = (isOfOption: boolean, most: number): Fact[] =>
    general.filter((fact) => fact.isOfOption === isOfOption && !fact.isFiner).slice(0, most);
  const near = new Set([...kept(false, NEAREST.ofContext), ...kept(true, NEAREST.ofOption)]);
  for (const fact of general) if (!near.has(fact)) facts.delete(fact.name);
}
