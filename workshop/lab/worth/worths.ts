import { sum } from "d3-array";
import type { TrialResult } from "../../simulation/collectors/trials.ts";
import { type Estimate, Z } from "../../simulation/statistics/intervals.ts";
import { spreadOf } from "../../simulation/statistics/spread.ts";

/** What a thing adds to the aim of a player to whom it could matter, from `of` such players. */
export interface Worth extends Estimate {
  of: number;
  /** The standard error that comes of luck. */
  error: number;
}

/** How an item is tried: see `Change`. */
export type Way = "forbid" | "adapt" | "take" | "deal";

export type Worths = Partial<Record<Way, Worth>>;

const FEWEST_PLAYERS = 40;
const MOST_UNFINISHED = 0.02;

/** `deviation` is that of the aim, and stands in for the rare big change that so many games may have missed. */
export function worthOf(
  { byTraining, example }: TrialResult,
  players: number,
  deviation: number,
): Worth | "rare" | "endless" {
  const total = (name: keyof (typeof byTraining)[number]): number => sum(byTraining, (sums) => sums[name]);
  const of = total("n");
  if (total("unfinished") > MOST_UNFINISHED * of) return "endless";
  if (of < FEWEST_PLAYERS) return "rare";
  const mean = total("d") / of;
  const squares = Math.max(0, total("dd") - 2 * mean * total("nd") + mean ** 2 * total("nn"));
  const error = Math.hypot(Math.sqrt(squares) / of / players, (2 * Z * deviation) / of);
  const margin = Math.max(Z * error, spreadOf(byTraining.map(({ n, d }) => ({ total: d / players, of: n }))));
  const value = mean / players;
  return Number.isFinite(margin) ? { value, low: value - margin, high: value + margin, of, error, example } : "rare";
}

/** Its interval, widened to `z` standard errors. */
export function surely({ value, low, high, error }: Worth, z: number): { low: number; high: number } {
  return { low: Math.min(low, value - z * error), high: Math.max(high, value + z * error) };
}
