import { RulesError } from "../../dsl/source/diagnostic.ts";
import { type RuleTexts, sourcesFrom } from "../../dsl/source/files.ts";
import { Game } from "../../interpreter/game.ts";
import { type BreakdownOptions, BreakdownRun } from "../../workshop/lab/breakdown.ts";
import { type Order, OrderRun } from "../../workshop/lab/orders.ts";
import { type PairedOptions, PairedRun } from "../../workshop/simulation/compare.ts";
import { Run, type SimulateOptions } from "../../workshop/simulation/simulate.ts";

/** Games that can be played in batches, in any order and on any thread. */
export interface Batched<Totals = unknown> {
  readonly played: number;
  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  readonly notice?: string;
  /** Throws a PlayError if the rules go wrong. */
  play(from: number, to: number): Totals;
  add(totals: Totals): void;
}

/** All that another thread needs to play the very games that this one does, even if the files change meanwhile. */
export type Job =
  | { is: "simulate"; rules: RuleTexts; options: Omit<SimulateOptions, "onProgress"> }
  | { is: "breakdown"; rules: RuleTexts; options: BreakdownOptions }
  | { is: "lab"; orders: Order[] }
  | { is: "diff"; before: RuleTexts; after: RuleTexts; options: PairedOptions };

export function runFor(job: Job): Batched {
  const gameOf = (rules: RuleTexts): Game => Game.from(sourcesFrom(rules));
  switch (job.is) {
    case "simulate":
      return new Run(gameOf(job.rules), job.options);
    case "breakdown":
      return new BreakdownRun(gameOf(job.rules), job.options);
    case "lab":
      return new OrderRun(job.orders);
    case "diff":
      return new PairedRun(gameOf(job.before), gameOf(job.after), job.options);
  }
}

export interface Batch {
  from: number;
  to: number;
}

/** The job itself is sent only to a thread that answers that it does not know the `id`. */
export type Task = Batch & { id: number; job?: Job };

/** Undefined if the rules went wrong in one of the games. */
export type TaskResult = { totals: unknown; milliseconds: number } | undefined;

export function playBatch(run: Batched, { from, to }: Batch): TaskResult {
  const started = performance.now();
  try {
    return { totals: run.play(from, to), milliseconds: performance.now() - started };
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}
