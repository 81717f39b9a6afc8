import { mean, sum } from "d3-array";
import type { Trial, TrialResult } from "../../simulation/collectors/orders.ts";
import { type Gain, gainOf, scaleOf } from "../habits/gains.ts";
import { collectAll, gamesFor, type Sample } from "../habits/sample.ts";
import { type Finding, type SectionContext, strictZ, type Unjudged } from "../report/section.ts";

export const CHECKS = {
  "giving-up": "Sides that do best by giving up",
  "always-right": "Options that are nearly always right",
  "never-right": "Options that are nearly never right",
  "simple-habit": "Simple habits that beat varied play",
  stalling: "Stalling that pays",
};

export type Check = keyof typeof CHECKS;

export interface Verdicts {
  findings: Finding<Check>[];
  unjudged: Unjudged<Check>[];
}

export interface Study extends SectionContext {
  sample: Sample;
}

/** The arm of a trial in which the seat plays as it has learnt to. Those of its orders follow, from 1. */
export const UNORDERED = 0;

/** A smaller gain is not worth a designer's time. It is a part of the difference between winning and losing. */
const WORTH_SAYING = 0.03;

/** What a trial came to, in the games of some trainings. */
export class Outcome {
  /** Places in the result's lists. */
  private readonly places: number[];

  constructor(
    private readonly study: Study,
    private readonly result: TrialResult,
    /** How many standard errors make a gain sure. */
    private readonly z: number,
    trainings: readonly number[] = study.sample.skilled,
  ) {
    this.places = [...result.games.keys()].filter((at) => trainings.includes(this.trainingAt(at)));
  }

  of(trainings: readonly number[]): Outcome {
    return new Outcome(this.study, this.result, this.z, trainings);
  }

  level(arm: number): number {
    return mean(this.places, (at) => this.result.aims[arm]![at]) ?? 0;
  }

  gain(arm: number, over: number): Gain {
    const { aims } = this.result;
    return gainOf(
      this.places.map((at) => aims[arm]![at]! - aims[over]![at]!),
      this.places.map((at) => this.trainingAt(at)),
    );
  }

  /** Surely, and by enough to matter. */
  isBetter(arm: number, than: number): boolean {
    const { mean: gain, error } = this.gain(arm, than);
    return gain > this.z * error && gain >= WORTH_SAYING * scaleOf(this.study.practised);
  }

  /** The games are too few to rule out that it is much better. */
  isInDoubt(arm: number, than: number): boolean {
    const { mean: gain, error } = this.gain(arm, than);
    return gain <= this.z * error && gain + 2 * error > 2 * WORTH_SAYING * scaleOf(this.study.practised);
  }

  /** Whether it falls short of the other, for all that the games show, by no more than this. */
  isAsGood(arm: number, as: number, slack: number): boolean {
    const { mean: gain, error } = this.gain(arm, as);
    return gain + error >= -slack;
  }

  /** The seat's last role in each game in which it did better than it does on average. */
  rolesOfWinners(arm: number): number[] {
    const { aims, lastRoles } = this.result;
    const usual = Math.max(this.level(arm), this.study.game.rules.aim ? -Infinity : 0.99);
    return this.places.filter((at) => aims[arm]![at]! >= usual).map((at) => lastRoles[arm]![at]!);
  }

  private trainingAt(place: number): number {
    return this.result.games[place]! % this.study.sample.trainings;
  }
}

/** Plays the trials within a budget of decisions. Each is judged once for each training, and once for all. */
export async function outcomesOf(study: Study, trials: Trial[], budget: number, doing: string): Promise<Outcome[]> {
  if (trials.length === 0) return [];
  const { practised, rules, sample, falseAlarms } = study;
  const orders = sum(trials, (trial) => trial.orders.length);
  const [collected] = await collectAll(
    study,
    [{ ...practised.seating, rules, collect: { orders: { seed: practised.seating.seed, trials } } }],
    { games: gamesFor(practised, budget / (2 + orders)), decisions: (2 + orders) * practised.decisions },
    doing,
  );
  const z = strictZ(orders * (sample.trainings + 1), falseAlarms / Object.keys(CHECKS).length);
  return collected!.orders.map((result) => new Outcome(study, result, z));
}
