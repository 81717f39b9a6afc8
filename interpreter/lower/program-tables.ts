import {
  type CheckedGame,
  type Choice,
  type Column,
  Constants,
  componentsFor,
  type Expression,
  type Local,
  type Message,
  type ScriptedBot,
  unknownBeforePlay,
  type Value,
} from "../../dsl/model.ts";
import { RulesError } from "../../dsl/source.ts";
import { Layout, type Slot } from "../ir/layout.ts";
import type { ChanceSite, ChoiceSite, Procedure, Program } from "../ir/lowered.ts";
import { isRising } from "./terms.ts";

/** A column's cells by row. The items of list cells lie end to end in `values`. */
export interface ColumnTable {
  values: Int32Array;
  starts: Int32Array;
  lengths: Int32Array;
  longest: number;
  rises: boolean;
}

export interface BotOptions {
  /** A seat with none plays at random. */
  seats: readonly (ScriptedBot | undefined)[];
  /** Whether the host is told of every seat's picks. */
  notesPicks?: boolean;
  /** For `Engine.directWithBots`. */
  areDirected?: boolean;
}

export interface LowerOptions {
  /** Whether the state also holds what each seat knows of the cards. */
  knowledge?: boolean;
  /** Whether it also holds what each seat has heard said and seen chosen. */
  journal?: boolean;
  /** Written bots for generated code to play. They bring knowledge with them if they need it. */
  bots?: BotOptions;
}

/** What the procedures of one program share while they are lowered. */
export class ProgramTables {
  readonly layout: Layout;
  readonly constants: Constants;
  readonly choiceNumbers: Map<Choice, number>;
  readonly messageNumbers: Map<Message, number>;
  readonly shared = new Map<Local, Slot>();
  readonly points: Procedure[] = [];
  readonly choiceSites = new Map<Choice, ChoiceSite>();
  readonly notes: string[] = [];
  readonly openLoops: Program["openLoops"] = [];
  protected readonly chanceSites: ChanceSite[] = [];
  protected mostOptions = 0;
  protected hasChoicesAtOnce = false;
  private readonly tables = new Map<Column, ColumnTable>();

  constructor(
    readonly game: CheckedGame,
    protected readonly players: number,
    keeps: LowerOptions,
  ) {
    const components = componentsFor(game, players);
    this.constants = components.constants;
    this.layout = new Layout(game, components, players, keeps);
    this.choiceNumbers = new Map(game.choices.map((choice, index) => [choice, index]));
    this.messageNumbers = new Map(game.messages.map((message, index) => [message, index]));
  }

  /** The value, if it is known before play. One that is an error is left to be an error if play ever comes to it. */
  known(expression: Expression): Value | undefined {
    if (expression.is === "constant") return expression.value;
    if (unknownBeforePlay(expression)) return undefined;
    try {
      return this.constants.value(expression);
    } catch (error) {
      if (error instanceof RulesError && expression.is !== "param") return undefined;
      throw error;
    }
  }

  columnTable(column: Column): ColumnTable {
    let table = this.tables.get(column);
    if (!table) {
      const cells = [[0], ...column.kind.members.map((member) => [this.constants.cell(column, member.value)].flat())];
      const lengths = Int32Array.from(cells, (cell) => cell.length);
      let start = 0;
      const starts = lengths.map((length) => (start += length) - length);
      table = {
        values: Int32Array.from(cells.flat()),
        starts,
        rises: cells.every(isRising),
        lengths,
        longest: lengths.reduce((a, b) => Math.max(a, b)),
      };
      this.tables.set(column, table);
    }
    return table;
  }

  chanceSite(site: ChanceSite): number {
    return this.chanceSites.push(site) - 1;
  }

  noteOptions(most: number, atOnce: boolean): void {
    this.mostOptions = Math.max(this.mostOptions, most);
    this.hasChoicesAtOnce ||= atOnce;
  }
}
