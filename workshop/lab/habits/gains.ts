import { mean, range, sum, variance } from "d3-array";
import type { Game } from "../../../interpreter/game.ts";
import { AMOUNT, amount, wholePercent } from "../../format/figures.ts";
import { type Mean, Z } from "../../simulation/statistics/intervals.ts";
import { withSpread } from "../../simulation/statistics/spread.ts";
import type { Practised } from "./sample.ts";

/** How much more of the aim one way to play gets than another, in `of` pairs of games with the same luck. */
export interface Gain extends Mean {
  of: number;
  /** The standard error, from the luck of the games alone. */
  error: number;
}

/** With each pair's training, the interval allows for how those differ too. */
export function gainOf(differences: readonly number[], trainings?: readonly number[]): Gain {
  const of = differences.length;
  const average = mean(differences) ?? 0;
  // Pairs that were all alike still leave room for one that is not.
  const error = Math.sqrt((variance(differences) ?? Infinity) / of + (Math.max(1, Math.abs(average)) / of) ** 2);
  const gain = { of, error, mean: average, low: average - Z * error, high: average + Z * error };
  const parts = [...new Set(trainings)].map((training) => {
    const own = range(of).filter((at) => trainings?.[at] === training);
    return { of: own.length, total: sum(own, (at) => differences[at]) };
  });
  return parts.length > 1 ? withSpread(gain, parts) : gain;
}

/** What is to the aim as a win is to a loss. */
export function scaleOf({ seating }: Practised): number {
  return Object.values(seating.trainings)[0]![0]!.policy.aim.scale;
}

/** Such as "wins 40%", or "averages 0.25" in a game with an aim. */
export function resultInWords({ rules }: Game, aim: number): string {
  return rules.aim ? `averages ${amount(aim)}` : `wins ${wholePercent(aim)}`;
}

export function levelInWords({ rules }: Game, aim: number): string {
  return rules.aim ? amount(aim) : wholePercent(aim);
}

/** Such as "+2.1 points (+0.4 to +3.8)". */
export function gainInWords({ rules }: Game, { mean: gain, low, high }: Mean): string {
  const signed = (value: number): string =>
    rules.aim ? AMOUNT.change(value) : `${value <= -0.0005 ? "-" : "+"}${Math.abs(100 * value).toFixed(1)}`;
  return `${signed(gain)} ${rules.aim ? "of the aim" : "points"} (${signed(low)} to ${signed(high)})`;
}

/** Those that are tried one at a time, where all would take too long. */
export function seatsTried(players: number): number[] {
  return [...new Set([0, players - 1])];
}
