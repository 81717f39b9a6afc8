import { type Column, type Kind, NUMBER, PLAYER, type Type } from "../../../../dsl/model.ts";
import { keyOfName, type Program } from "../../../../interpreter/runtime.ts";
import { GIVEN, MOST_READINGS, type Standpoint } from "./standpoint.ts";

/**
 * One number that can be read at a standpoint. Its name is made of the rules' own names, so it says what is read, and
 * is the same after an edit elsewhere. A reading with no type is a hash.
 */
export interface Reading {
  name: string;
  type: Type | undefined;
  slot: number;
  isOfOption: boolean;
  /** Their values are in the standpoint when `read` is called. */
  needs: Reading[];
  read?: (at: Standpoint) => number;
}

export const CODING = { exact: 0, named: 1, seat: 2, isMe: 3, fine: 4, coarse: 5 } as const;

/** A reading, told apart as finely as its coding says. Features are made of these. */
export interface Fact {
  name: string;
  key: number;
  slot: number;
  reading: Reading;
  coding: number;
  /** For an item, the hash of each member's name. */
  names: Int32Array;
}

/** A column with one value to a row, by the row's value. */
export interface ColumnValues {
  id: string;
  type: Type;
  cells: Int32Array;
}

const MOST_FACTS = { ofOption: 96, ofContext: 192 };
const MOST_COLUMNS = 8;
const NO_NAMES = new Int32Array(0);

export function isSameType(a: Type | undefined, b: Type | undefined): boolean {
  return a !== undefined && a.is === b?.is && (a.is !== "item" || (b.is === "item" && a.kind === b.kind));
}

/** All the facts that one model may choose its features from. Past its room, further ones are left out. */
export class Catalogue {
  readonly facts = new Map<string, Fact>();
  readonly me: Reading = { name: "me", type: PLAYER, slot: GIVEN.me, isOfOption: false, needs: [] };
  /** The players, items and numbers that other things are looked up by. */
  readonly subjects: Reading[] = [this.me];
  /** The facts that say what is being asked. */
  readonly situation: Fact[] = [];
  private readonly readings = new Map<string, Reading>();
  private readonly counts = { ofOption: 0, ofContext: 0 };
  private readonly columns = new Map<Kind, ColumnValues[]>();
  private readonly names = new Map<Kind, Int32Array>();

  constructor(
    readonly program: Program,
    /** If not, its readings read only what the seat knows. */
    readonly isAllSeeing: boolean,
  ) {}

  /** A subject whose value comes with each row. */
  given(name: string, type: Type, slot: number): Reading {
    const reading = { name, type, slot, isOfOption: true, needs: [] };
    this.subjects.push(reading);
    this.tell(reading);
    return reading;
  }

  /** Adds a reading and its facts. Undefined if there is no room. */
  add(
    name: string,
    type: Type | undefined,
    needs: Reading[],
    read: (at: Standpoint) => number,
    isTold = true,
  ): Reading | undefined {
    const known = this.readings.get(name);
    if (known) return known;
    const isOfOption = needs.some((need) => need.isOfOption);
    const [slot, sort] = [GIVEN.count + this.readings.size, isOfOption ? "ofOption" : "ofContext"] as const;
    if (slot >= MOST_READINGS || this.counts[sort] >= MOST_FACTS[sort]) return undefined;
    const reading = { name, type, slot, isOfOption, needs, read };
    this.readings.set(name, reading);
    if (isTold) this.tell(reading);
    return reading;
  }

  number(name: string, needs: Reading[], read: (at: Standpoint) => number): Reading | undefined {
    return this.add(name, NUMBER, needs, read);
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
    const { name, type } = reading;
    const fact = (called: string, coding: number, names: Int32Array = NO_NAMES): void => {
      this.facts.set(called, {
        name: called,
        key: keyOfName(called),
        slot: this.facts.size + 1,
        reading,
        coding,
        names,
      });
      this.counts[reading.isOfOption ? "ofOption" : "ofContext"]++;
    };
    if (type?.is === "item") return fact(name, CODING.named, this.namesOf(type.kind));
    if (type?.is === "player") {
      fact(`whether ${name} is me`, CODING.isMe);
      return fact(name, CODING.seat);
    }
    if (type?.is !== "number") return fact(name, CODING.exact);
    fact(`roughly ${name}`, CODING.coarse);
    fact(name, CODING.fine);
  }
}

/** Every way to take one from each list, up to so many. */
export function combinations<Item>(lists: readonly (readonly Item[])[], most: number): Item[][] {
  return lists.reduce<Item[][]>(
    (ways, list) => ways.flatMap((way) => list.map((item) => [...way, item])).slice(0, most),
    [[]],
  );
}
