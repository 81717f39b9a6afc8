import { componentsFor } from "../../dsl/model/components.ts";
import { type Constants, unknownBeforePlay, type Value } from "../../dsl/model/constants.ts";
import type { CheckedGame, Choice, Column, Measure, Message } from "../../dsl/model/game.ts";
import type { Expression, Local, Routine } from "../../dsl/model/program.ts";
import { NOTHING } from "../../dsl/model/types.ts";
import { RulesError } from "../../dsl/source/diagnostic.ts";
import { Layout } from "../ir/layout.ts";
import type { ChanceSite, Procedure, Program, Slot } from "../ir/lowered.ts";
import { Builder } from "./builder.ts";
import { type CallGraph, recursive, spread } from "./call-graph.ts";
import { lowerBlock } from "./statements.ts";
import { isRising, literal, load } from "./terms.ts";
import { emitCall } from "./values.ts";

/** A column's cells by row. The items of list cells lie end to end in `values`. */
export interface ColumnTable {
  values: Int32Array;
  starts: Int32Array;
  lengths: Int32Array;
  longest: number;
  rises: boolean;
}

const LEAST_NESTING = 16;

/** What the procedures of one program share while they are lowered. */
export class Lowering {
  readonly layout: Layout;
  readonly constants: Constants;

  readonly choiceNumbers: Map<Choice, number>;
  readonly messageNumbers: Map<Message, number>;
  readonly shared = new Map<Local, Slot>();
  readonly points: Procedure[] = [];
  readonly notes: string[] = [];
  readonly openLoops: Program["openLoops"] = [];
  private readonly chanceSites: ChanceSite[] = [];
  private readonly builders = new Map<Routine, Builder>();
  private readonly progress = new Map<Procedure, "started" | "done">();
  private readonly tables = new Map<Column, ColumnTable>();
  private readonly measures: Routine;
  private mostOptions = 0;
  private hasChoicesAtOnce = false;

  constructor(
    readonly game: CheckedGame,
    private readonly players: number,
  ) {
    const components = componentsFor(game, players);
    this.constants = components.constants;
    this.layout = new Layout(game, components, players);

    this.choiceNumbers = new Map(game.choices.map((choice, index) => [choice, index]));
    this.messageNumbers = new Map(game.messages.map((message, index) => [message, index]));
    this.measures = this.glue("measures", []);
  }

  private glue(id: string, body: Routine["body"]): Routine {
    return { is: "rule", isGlue: true, id, span: this.game.span, parameters: [], result: NOTHING, body };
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

  /** Gives a routine its frame and parameters. Its body is lowered later. */
  procedureFor(routine: Routine): Procedure {
    const existing = this.builders.get(routine);
    if (existing) return existing.procedure;
    const procedure: Procedure = {
      index: this.builders.size,
      routine,
      frame: { at: 0, size: 1 },
      parameters: [],
      result: { at: 0, size: 1 },
      body: [],
      pauses: false,
      asks: false,
    };
    const builder = new Builder(this, procedure);
    this.builders.set(routine, builder);
    procedure.parameters = routine.parameters.map((local) =>
      builder.bind(local, local.type.is === "list" ? this.layout.defaultList : undefined),
    );
    return procedure;
  }

  /** The procedure that works out the metrics, labels and scores when the game ends. */
  measuring(): Procedure {
    return this.procedureFor(this.measures);
  }

  /** The longest list that a procedure can give. Of one that uses itself, that is not known yet. */
  resultCapacity(procedure: Procedure): number {
    this.lowerBody(this.builders.get(procedure.routine) as Builder);
    return this.progress.get(procedure) === "done" ? procedure.result.size - 1 : this.layout.defaultList;
  }

  private lowerMeasures(builder: Builder): void {
    const { game, layout } = this;
    const store = (measures: Measure[], at: number, player?: number): void =>
      measures.forEach(({ routine }, index) => {
        const result = emitCall(
          builder,
          this.procedureFor(routine),
          player === undefined ? [] : [literal(player)],
          routine.span,
        );
        builder.set({ at: at + index, size: 1 }, load(result as Slot));
      });
    store(game.metrics, layout.metrics.at);
    store(game.labels, layout.labels.at);
    for (let seat = 0; seat < this.players; seat++)
      store(game.scoring, layout.scores.at + seat * game.scoring.length, seat + 1);
  }

  private lowerBody(builder: Builder): void {
    const { procedure } = builder;
    if (this.progress.has(procedure)) return;
    this.progress.set(procedure, "started");
    if (procedure.routine === this.measures) this.lowerMeasures(builder);
    else lowerBlock(builder, procedure.routine.body);
    builder.reserve(procedure.result, procedure.result.size, procedure.frame.size);
    procedure.frame.at = this.layout.allocate(procedure.frame.size, procedure.routine.span).at;
    for (const slot of builder.slots) slot.at += procedure.frame.at;
    this.progress.set(procedure, "done");
  }

  program(extra: readonly Routine[]): Program {
    const { game, layout, players } = this;
    const main = this.procedureFor(this.glue("game", game.main));
    this.points.push(main);
    const entries = new Map(
      [...game.invariants.map(({ routine }) => routine), ...extra].map((routine) => [
        routine,
        this.procedureFor(routine),
      ]),
    );
    for (const builder of this.builders.values()) this.lowerBody(builder);
    const graph: CallGraph = new Map([...this.builders.values()].map((builder) => [builder.procedure, builder.calls]));
    spread(graph, "pauses");
    spread(graph, "asks");
    const nesting = game.limits.nesting ?? Math.max(LEAST_NESTING, players + 1);
    for (const procedure of recursive(graph))
      procedure.stack = layout.allocate(1 + (nesting - 1) * procedure.frame.size, procedure.routine.span);
    const stride = this.hasChoicesAtOnce ? 1 + this.mostOptions : 0;
    const options = { at: layout.allocate(1 + this.mostOptions + stride * (players - 1), game.span).at, stride };
    this.constants.countApart();
    const { points, chanceSites, notes, openLoops } = this;
    return {
      game,
      players,
      layout,
      initial: layout.initialState(),
      procedures: [...graph.keys()],
      main,
      entries,
      points,
      chanceSites,
      notes,
      openLoops,
      hasChoicesAtOnce: this.hasChoicesAtOnce,
      options,
    };
  }
}

/** Lowers whatever the game and the `extra` routines can reach. Throws a RulesError if the state would be too large. */
export function lower(game: CheckedGame, players: number, extra: readonly Routine[] = []): Program {
  return new Lowering(game, players).program(extra);
}
