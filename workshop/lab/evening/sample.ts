import { mean, range } from "d3-array";
import { RulesError } from "../../../dsl/source.ts";
import type { Specs } from "../../simulation/collectors/registry.ts";
import type { Collected } from "../../simulation/runner/collected.ts";
import { playWhole } from "../../simulation/scheduler/scheduler.ts";
import { type Rate, rateOf } from "../../simulation/statistics/intervals.ts";
import { SHARES, withSpread } from "../../simulation/statistics/spread.ts";
import { collectedIn, labRun } from "../experiments/measure.ts";
import type { SectionContext, SectionResult, TrainedSeating } from "../report/section.ts";

export const EVENING_CHECKS = {
  luck: "A game of pure luck",
  runaway: "A runaway leader",
  early: "Very early endings",
  out: "Long spells out of the game",
} as const;

export type EveningCheck = keyof typeof EVENING_CHECKS;
export type Measured = SectionResult<EveningCheck>;

export const NOT_LEARNT =
  "The bots played no better than random ones, so their games are not those of practised players.";

/**
 * How many decisions practised bots may make for a measure that is worth so many trainings. A training's own decisions
 * are a count that already follows both the strength and the cost of the rules.
 */
export function allowance({ practised }: SectionContext, trainings: number): number {
  return trainings * (mean(Object.values(practised.seating.trainings).flat(), ({ decisions }) => decisions) ?? 0);
}

export function within(count: number, { fewest, most }: { fewest: number; most: number }): number {
  return Math.round(Math.max(fewest, Math.min(most, count)));
}

/** Plays so many games at each table. Throws a RulesError if any goes wrong. */
export async function collectAt<Wanted extends Specs>(
  context: SectionContext,
  tables: readonly TrainedSeating[],
  collect: Wanted,
  games: number,
  doing: string,
  batch?: number,
): Promise<Collected<Wanted>[]> {
  const runs = tables.map((seating) =>
    labRun({ ...seating, rules: context.rules, invariants: "never", collect }, games, batch),
  );
  await playWhole(context, runs, doing);
  return runs.map((run) => {
    const collected = collectedIn(run);
    if (collected.failures[0]) throw new RulesError([collected.failures[0].diagnostic]);
    return collected;
  });
}

/** Games of practised players, which the trainings took in turn. */
export class Sample<Played extends { index: number }> {
  readonly games: Played[];
  private readonly trainings: number;

  /** If any training has learnt something, the games of those that have not are left out. */
  constructor(games: readonly Played[], hasLearnt: readonly boolean[]) {
    this.trainings = hasLearnt.length;
    this.games = games.filter((game) => hasLearnt[this.trainingOf(game)] || !hasLearnt.includes(true));
  }

  trainingOf({ index }: Played): number {
    return index % this.trainings;
  }

  rate(test: (game: Played) => boolean): Rate {
    const parts = this.byTraining().map((own) => ({ total: own.filter(test).length, of: own.length }));
    return withSpread(rateOf(this.games.filter(test).length, this.games.length), parts, SHARES);
  }

  /** Whether the share is above `least` by `z` standard errors, and is no quirk of a few trainings. */
  isSurelyOver(least: number, test: (game: Played) => boolean, z: number): boolean {
    const { games } = this;
    const shown = this.byTraining().map((own) => own.filter(test).length > least * own.length);
    const { low } = rateOf(games.filter(test).length, games.length, games.length, z);
    return low > least && 2 * shown.filter(Boolean).length >= shown.length;
  }

  byTraining(): Played[][] {
    return range(this.trainings)
      .map((training) => this.games.filter((game) => this.trainingOf(game) === training))
      .filter((own) => own.length > 0);
  }
}
