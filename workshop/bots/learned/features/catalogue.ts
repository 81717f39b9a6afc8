import { type Column, type Kind, NUMBER, PLAYER, type Type } from "../../../../dsl/model.ts";
import { absorb, keyOfName, type Program } from "../../../../interpreter/runtime.ts";
import { type Formula, lookUp, operate, type Reading, readingsIn, sum } from "./formula.ts";
import { GIVEN, MOST_READINGS } from "./standpoint.ts";

/** A reading, told apart more or less finely. Features are made of these. Its hash is `code` times `key`, plus `offset`. */
export interface Fact {
  name: string;
  reading: Reading;
  isOfOption: boolean;
  /** Whether another fact tells the same reading more roughly. */
  isFiner: boolean;
  code: Formula;
  key: number;
  offset: number;
}

/** A column with one value to a row, by the row's value. */
export interface ColumnValues {
  id: string;
  type: Type;
  cells: Int32Array;
}

const MOST_FACTS = { ofOption: 96, ofContext: 192 };
const MOST_COLUMNS = 8;
/** How many binary digits of a number are told apart. */
const DIGITS = { rough: 2, fine: 4 };

export const SEAT: Reading = { is: "reading", name: "my seat", type: undefined, slot: GIVEN.seat, isOfOption: false };
export const ME: Reading = {
  is: "reading",
  name: "me",
  type: PLAYER,
  slot: GIVEN.me,
  isOfOption: false,
  isSeated: true,
};

export function isSameType(a: Type | undefined, b: Type | undefined): boolean {
  return a !== undefined && a.is === b?.is && (a.is !== "item" || (b.is === "item" && a.kind === b.kind));
}

/** All the facts that one model may choose its features from. Past its room, further ones are left out. */
export class Catalogue {
  readonly facts = new Map<string, Fact>();
  /** The players, items and numbers that other things are looked up by. */
  readonly subjects: Reading[] = [ME];
  /** The facts that say what is being asked. */
  readonly situation: Fact[] = [];
  /** By a seat and a player, how far round from the one the other sits, from 1. */
  private readonly distances: Int32Array;
  private readonly readings = new Map<string, Reading>();
  private readonly counts = { ofOption: 0, ofContext: 0 };
  private readonly columns = new Map<Kind, ColumnValues[]>();
  private readonly names = new Map<Kind, Int32Array>();

  constructor(
    readonly program: Program,
    /** If not, its readings read only what the seat knows. */
    readonly isAllSeeing: boolean,
  ) {
    const ring = program.players + 1;
    this.distances = Int32Array.from({ length: program.players * ring }, (_, index) => {
      const [seat, player] = [Math.floor(index / ring), index % ring];
      return player && ((player - 1 - seat + program.players) % program.players) + 1;
    });
  }

  /** A subject whose value comes with each row. */
  given(name: string, type: Type, slot: number): Reading {
    const reading: Reading = { is: "reading", name, type, slot, isOfOption: true, isSeated: slot === GIVEN.holder };
    this.subjects.push(reading);
    this.tell(reading);
    return reading;
  }

  /** Adds a reading and its facts. Undefined if there is no room. */
  add(name: string, type: Type | undefined, formula: Formula, isTold = true): Reading | undefined {
    const known = this.readings.get(name);
    if (known) return known;
    const isOfOption = readingsIn(formula).some((need) => need.isOfOption);
    const [slot, sort] = [GIVEN.count + this.readings.size, isOfOption ? "ofOption" : "ofContext"] as const;
    if (slot >= MOST_READINGS || this.counts[sort] >= MOST_FACTS[sort]) return undefined;
    const reading: Reading = { is: "reading", name, type, slot, isOfOption, formula };
    this.readings.set(name, reading);
    if (isTold) this.tell(reading);
    return reading;
  }

  number(name: string, formula: Formula): Reading | undefined {
    return this.add(name, NUMBER, formula);
  }

  /** A value as a hash takes it in: an item by its name, and a player by their seat from one's own. */
  coded(type: Type | undefined, value: Formula): Formula {
    if (type?.is === "player") return lookUp(this.distances, sum(operate("*", SEAT, this.program.players + 1), value));
    return type?.is === "item" ? lookUp(this.namesOf(type.kind), value) : value;
  }

  subjectsOf(type: Type): Reading[] {
    return this.subjects.filter((subject) => isSameType(subject.type, type));
  }

  /** The hash of each member's name, by its value. */
  namesOf(kind: Kind): Int32Array {
    const names = this.names.get(kind) ?? Int32Array.from([0, ...kind.members.map(({ id }) => keyOfName(id))]);
    this.names.set(kind, names);
    return names;
  }

  /** Those that tell some of its rows apart. */
  columnsOf(kind: Kind): ColumnValues[] {
    const { game, layout } = this.program;
    const valuesOf = (column: Column): ColumnValues => ({
      id: column.id,
      type: column.type,
      cells: Int32Array.from([0, ...kind.members], (_, row) =>
        row === 0 ? 0 : Number(layout.components.constants.cell(column, row)),
      ),
    });
    const columns =
      this.columns.get(kind) ??
      game.columns
        .filter((column) => column.kind === kind && column !== game.counts.get(kind))
        .filter(({ type }) => type.is === "number" || type.is === "truth" || type.is === "item")
        .map(valuesOf)
        .filter(({ cells }) => cells.some((cell, row) => row > 0 && cell !== cells[1]))
        .slice(0, MOST_COLUMNS);
    this.columns.set(kind, columns);
    return columns;
  }

  /** Those that can be added up. */
  amountsOf(kind: Kind): ColumnValues[] {
    return this.columnsOf(kind).filter(({ type }) => type.is === "truth" || (type.is === "number" && !type.optional));
  }

  private tell(reading: Reading): void {
    const { name, type, isOfOption } = reading;
    const fact = (called: string, code: Formula, isFiner = false): void => {
      const key = absorb(keyOfName(called), 1) | 1;
      this.facts.set(called, {
        name: called,
        reading,
        isOfOption,
        isFiner,
        code,
        key,
        offset: absorb(absorb(key, 2), 3),
      });
      this.counts[isOfOption ? "ofOption" : "ofContext"]++;
    };
    if (type?.is === "player")
      fact(`whether ${name} is me`, operate("-", operate("is", reading, ME), operate("is", reading, 0)));
    if (type?.is === "number") fact(`roughly ${name}`, operate("rounded", reading, DIGITS.rough));
    fact(
      name,
      type?.is === "number" ? operate("rounded", reading, DIGITS.fine) : this.coded(type, reading),
      type?.is === "player" || type?.is === "number",
    );
  }
}

/** Every way to take one from each list, up to so many. */
export function combinations<Item>(lists: readonly (readonly Item[])[], most: number): Item[][] {
  return lists.reduce<Item[][]>(
    (ways, list) => ways.flatMap((way) => list.map((item) => [...way, item])).slice(0, most),
    [[]],
  );
}
