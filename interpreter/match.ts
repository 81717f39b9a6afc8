import { quotedList, RulesError, UsageError } from "../dsl/source.ts";
import type { Program } from "./ir/lowered.ts";
import type { Observation, Viewer } from "./ir/observations.ts";
import { Machine } from "./reference/machine.ts";
import { checkInvariants } from "./reference/queries.ts";
import { chanceEntry, chanceId, chanceSite, chanceSize } from "./runtime/chance.ts";
import { openChoice } from "./runtime/decisions.ts";
import { digestOf } from "./runtime/digests.ts";
import { optionNumbers } from "./runtime/options.ts";
import { CHANCE_STREAM, Stream } from "./runtime/random.ts";
import { type GameRecord, type Origin, RECORD_FORMAT, type RecordStep } from "./runtime/record.ts";
import { type Result, resultOf } from "./runtime/results.ts";
import { addToHashes, drawsMade, tallyOf } from "./runtime/tallies.ts";
import { History, type Voice } from "./view/history.ts";
import type { Decision } from "./view/narrator.ts";
import { type TraceLine, traceOf } from "./view/trace.ts";
import type { View } from "./view/view.ts";

export interface Deal extends Voice {
  seed: number;
  /** Which game of the seed's run. */
  index: number;
}

/** The rules went wrong in play. The record leads back to the same place. */
export class PlayError extends RulesError {
  constructor(
    cause: RulesError,
    readonly record: GameRecord,
  ) {
    super(cause.diagnostics);
    this.name = "PlayError";
  }
}

/** A record goes a way that these rules do not allow. */
export class ReplayError extends Error {
  override name = "ReplayError";

  constructor(
    /** From 0. */
    readonly step: number,
    readonly reason: string,
  ) {
    super(`the record and the rules part ways at step ${step + 1}: ${reason}`);
  }
}

/** The first so many decisions of a record, with all that chance did before the next. */
export function stepsUpTo(steps: readonly RecordStep[], decisions: number): RecordStep[] {
  const places = steps.flatMap((step, place) => ("seat" in step ? [place] : []));
  return steps.slice(0, places[decisions]);
}

/** One game being played: chance is taken care of, and everything is observed and recorded. */
export class Match {
  /** Set if the rules went wrong. Nothing is pending after that. */
  failure?: PlayError;
  /** All-seeing. An undo puts a new one in its place. */
  history!: History;
  private machine!: Machine;
  private steps: RecordStep[] = [];
  /** How many of the history's happenings are in the seats' running hashes, which only a position needs. */
  private hashed = 0;
  private readonly chance: Stream;

  constructor(
    readonly program: Program,
    private readonly origin: Origin,
    readonly deal: Deal,
    steps: readonly RecordStep[] = [],
  ) {
    this.chance = new Stream(deal.seed, deal.index, CHANCE_STREAM);
    this.replay(steps);
  }

  get players(): number {
    return this.program.players;
  }

  /** Every open decision, in seat order. This is all-seeing: give a seat only its view. */
  get pending(): Decision[] {
    if (this.failure) return [];
    return Array.from({ length: this.players }, (_, seat) =>
      openChoice(this.machine, seat) ? [this.history.decision(seat)] : [],
    ).flat();
  }

  get result(): Result | undefined {
    return this.machine.status === "over" ? resultOf(this.machine) : undefined;
  }

  get record(): GameRecord {
    const { game, variants, set, version } = this.origin;
    const { seed, index } = this.deal;
    return {
      format: RECORD_FORMAT,
      game,
      variants: [...variants],
      set: [...set],
      ...(version !== undefined && { version }),
      players: this.players,
      seed,
      index,
      steps: this.steps.map((step) => ({ ...step })),
    };
  }

  /** How many decisions one seat has made, or all of them. */
  decisionsMade(seat?: number): number {
    if (seat === undefined) return this.steps.length - drawsMade(this.machine);
    return this.isSeat(seat) ? tallyOf(this.machine, seat, "decisions") : 0;
  }

  /** An illegal choice throws a UsageError and changes nothing. A fault in the rules throws a PlayError. */
  choose(seat: number, optionId: string): void {
    const refusal = this.refusal(seat, optionId);
    if (refusal) throw new UsageError(refusal);
    this.guarded(() => {
      this.decide(seat, optionId);
      this.drawChance();
    });
    if (this.failure) throw this.failure;
  }

  /** The stable number of each option of a seat's open decision. */
  optionNumbers(seat: number): number[] {
    return optionNumbers(this.machine, seat);
  }

  view(viewer: Viewer): View {
    return this.history.view(this.checked(viewer));
  }

  /** The events that a viewer's view is made from. */
  observations(viewer: Viewer): Observation[] {
    return this.history
      .observations(this.checked(viewer))
      .map((observation) => ({ ...observation, args: [...observation.args] }));
  }

  /** Which rule and line did what. It is all-seeing. */
  trace(): TraceLine[] {
    return traceOf(this.history, this.players);
  }

  /** Takes back the last decisions. Chance gives the same again if the same is chosen again. */
  undo(decisions = 1): void {
    const made = this.decisionsMade();
    if (!Number.isInteger(decisions) || decisions < 1 || decisions > made)
      throw new UsageError(`${decisions} decisions cannot be taken back: ${made} have been made`);
    this.replay(stepsUpTo(this.steps, made - decisions));
  }

  /** A match of its own, as this one stands, or as it stood when only that many decisions had been made. */
  copy(decisions = this.decisionsMade()): Match {
    return new Match(this.program, this.origin, this.deal, stepsUpTo(this.steps, decisions));
  }

  /** A copy of the state, from which an `Engine` can go on with any seat watched. It is all-seeing. */
  position(): Int32Array {
    const { state } = this.machine;
    const { happenings } = this.history;
    for (const { observation, audience } of happenings.slice(this.hashed))
      addToHashes(state, this.program.layout.tallies.at, audience & ((1 << this.players) - 1), digestOf(observation));
    this.hashed = happenings.length;
    return state.slice();
  }

  /** Throws a PlayError if one of the game's invariants does not hold now. */
  checkInvariants(): void {
    this.guarded(() => checkInvariants(this.machine));
    if (this.failure) throw this.failure;
  }

  private isSeat(seat: number): boolean {
    return Number.isInteger(seat) && seat >= 0 && seat < this.players;
  }

  private checked(viewer: Viewer): Viewer {
    if (viewer === "onlooker" || viewer === "all-seeing" || this.isSeat(viewer)) return viewer;
    throw new UsageError(`there is no seat ${viewer}: seats go from 0 to ${this.players - 1}`);
  }

  /** `who` is what to call the seat: programs count seats from 0, and people count players from 1. */
  private refusal(seat: number, optionId: string, who = `seat ${seat}`): string | undefined {
    const { pending } = this;
    if (pending.length === 0)
      return this.failure ? "the game has stopped at an error in the rules" : "the game is over";
    const decision = pending.find((each) => each.seat === seat);
    if (!decision) return `${who} has nothing to choose now`;
    const ids = decision.options.map((option) => option.id);
    return ids.includes(optionId)
      ? undefined
      : `\`${optionId}\` is not an option for ${who} at \`${decision.choice}\`: ${ids.length === 1 ? "the only option is" : "the options are"} ${quotedList(ids, "and")}`;
  }

  private guarded(run: () => void): void {
    try {
      run();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.failure = new PlayError(error, this.record);
    }
  }

  private decide(seat: number, option: string): void {
    const { choice, options } = this.history.decision(seat);
    this.steps.push({ seat, choice, option });
    this.history.starts.push(this.history.happenings.length);
    this.machine.choose(
      seat,
      options.findIndex(({ id }) => id === option),
    );
  }

  private settle(entry: number): void {
    this.steps.push({ chance: chanceSite(this.machine).name, result: chanceId(this.machine, entry) });
    this.machine.settle(entry);
  }

  private drawChance(): void {
    while (this.machine.status === "chance")
      this.settle(this.chance.below(chanceSize(this.machine), drawsMade(this.machine)));
  }

  /** An edit can add or drop a call on chance, as when a deck shrinks to one card. That alone does not end a replay. */
  private follow(step: RecordStep, place: number): void {
    if ("seat" in step) {
      this.drawChance();
      const refusal = this.refusal(step.seat, step.option, `player ${step.seat + 1}`);
      if (refusal) throw new ReplayError(place, refusal);
      this.decide(step.seat, step.option);
    } else if (this.machine.status === "chance") {
      const entry = chanceEntry(this.machine, step.result);
      if (entry === undefined)
        throw new ReplayError(
          place,
          `chance gave \`${step.result}\` at \`${step.chance}\`, which it cannot give at \`${chanceSite(this.machine).name}\` now`,
        );
      this.settle(entry);
    }
  }

  private replay(steps: readonly RecordStep[]): void {
    this.history = new History(this.program, this.deal);
    this.machine = new Machine(this.program, this.history.sink);
    [this.steps, this.hashed, this.failure] = [[], 0, undefined];
    this.guarded(() => {
      this.machine.reset().start();
      steps.forEach((step, place) => this.follow(step, place));
      this.drawChance();
    });
  }
}
