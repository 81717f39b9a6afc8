import { type CheckedGame, glueRule, type Measure, PLAYER, type Routine } from "../../dsl/model.ts";
import type { Slot } from "../ir/layout.ts";
import type { Procedure, Program, Term } from "../ir/lowered.ts";
import { lowerBots, needsKnowledge, type Plan, plansOf } from "./bots.ts";
import { Builder, type Lowering } from "./builder.ts";
import { type CallGraph, flagCallers, recursive } from "./call-graph.ts";
import { type LowerOptions, ProgramTables } from "./program-tables.ts";
import { keepToSeat } from "./seat-reads.ts";
import { lowerBlock } from "./statements.ts";
import { literal, load } from "./terms.ts";
import { emitCall } from "./values.ts";

const LEAST_NESTING = 16;

/** Lowers each routine when it is first needed: once for the game, and once more for each way in which bots read it. */
class ProgramLowering extends ProgramTables implements Lowering {
  private readonly graph: CallGraph = new Map();
  private builders = new Map<Routine, Builder>();
  /** While routines are being lowered for bots. */
  private reader?: { view: Slot | undefined };
  private readonly progress = new Map<Procedure, "started" | "done">();
  private readonly measures = glueRule("measures", this.game.span);

  procedureFor(routine: Routine): Procedure {
    const existing = this.builders.get(routine);
    if (existing) return existing.procedure;
    const procedure: Procedure = {
      index: this.graph.size,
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
    this.graph.set(procedure, builder.calls);
    procedure.parameters = routine.parameters.map((local) =>
      builder.bind(local, local.type.is === "list" ? this.layout.defaultList : undefined),
    );
    if (this.reader) procedure.parameters.push(Object.assign(builder.scalar(), { type: PLAYER }));
    return procedure;
  }

  measuring(): Procedure {
    return this.procedureFor(this.measures);
  }

  resultCapacity(procedure: Procedure): number {
    this.lowerBody(this.builders.get(procedure.routine) as Builder);
    return this.progress.get(procedure) === "done" ? procedure.result.size - 1 : this.layout.defaultList;
  }

  private lowerMeasures(builder: Builder): void {
    const { game, layout } = this;
    const store = (measures: Measure[], at: number, ...args: Term[]): void =>
      measures.forEach(({ routine }, index) => {
        const result = emitCall(builder, this.procedureFor(routine), args, routine.span);
        builder.set({ at: at + index, size: 1 }, load(result as Slot));
      });
    store(game.metrics, layout.metrics.at);
    store(game.labels, layout.labels.at);
    for (let seat = 0; seat < this.players; seat++) {
      store(game.scoring, layout.scores.at + seat * game.scoring.length, literal(seat + 1));
      if (game.aim) store([game.aim], layout.aims.at + seat, literal(seat + 1));
    }
  }

  private lowerBody(builder: Builder): void {
    const { procedure } = builder;
    if (this.progress.has(procedure)) return;
    this.progress.set(procedure, "started");
    if (procedure.routine === this.measures) this.lowerMeasures(builder);
    else lowerBlock(builder, procedure.routine.body);
    if (this.reader) keepToSeat(builder, this.reader.view);
    builder.reserve(procedure.result, procedure.result.size, procedure.frame.size);
    procedure.frame.at = this.layout.allocate(procedure.frame.size, procedure.routine.span).at;
    for (const slot of builder.slots) slot.at += procedure.frame.at;
    this.progress.set(procedure, "done");
  }

  /** Lowers these routines, and all else that has been needed and is still to be lowered. */
  private lowerAll(routines: readonly Routine[]): Map<Routine, Procedure> {
    const procedures = new Map(routines.map((routine) => [routine, this.procedureFor(routine)]));
    for (const builder of this.builders.values()) this.lowerBody(builder);
    return procedures;
  }

  private lowerForSeat(routines: readonly Routine[], view: Slot | undefined): Map<Routine, Procedure> {
    this.builders = new Map();
    this.reader = { view };
    return this.lowerAll(routines);
  }

  program(extra: readonly Routine[], seated?: { plans: Plan[]; notesPicks: boolean; areDirected: boolean }): Program {
    const { game, layout, players, graph } = this;
    const main = this.procedureFor(glueRule("game", game.span, { body: game.main }));
    this.points.push(main);
    const entries = this.lowerAll([...game.invariants.map(({ routine }) => routine), ...extra]);
    const bots = seated && {
      ...lowerBots(this, seated.plans, this.mostOptions, (routines, view) => this.lowerForSeat(routines, view)),
      notesPicks: seated.notesPicks,
      areDirected: seated.areDirected,
    };
    flagCallers(graph, "pauses");
    flagCallers(graph, "asks");
    const nesting = game.limits.nesting ?? Math.max(LEAST_NESTING, players + 1);
    for (const procedure of recursive(graph))
      procedure.stack = layout.allocate(1 + (nesting - 1) * procedure.frame.size, procedure.routine.span);
    const stride = this.hasChoicesAtOnce ? 1 + this.mostOptions : 0;
    const options = { at: layout.allocate(1 + this.mostOptions + stride * (players - 1), game.span).at, stride };
    this.constants.countApart();
    const { points, chanceSites, choiceSites, notes, openLoops } = this;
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
      choiceSites,
      notes,
      openLoops,
      hasChoicesAtOnce: this.hasChoicesAtOnce,
      options,
      bots,
    };
  }
}

/** Lowers whatever the game and the `extra` routines can reach. Throws a RulesError if the state would be too large. */
export function lower(
  game: CheckedGame,
  players: number,
  extra: readonly Routine[] = [],
  options: LowerOptions = {},
): Program {
  const { bots } = options;
  const seated = bots && {
    plans: plansOf(game, bots.seats),
    notesPicks: bots.notesPicks === true,
    areDirected: bots.areDirected === true,
  };
  const knowledge = options.knowledge === true || needsKnowledge(seated?.plans ?? []);
  return new ProgramLowering(game, players, { ...options, knowledge }).program(extra, seated);
}
