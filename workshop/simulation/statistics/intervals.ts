import type { ValueBounds } from "./bounds.ts";

/** The normal quantile for a 95% interval. */
export const Z = 1.959963984540054;

export interface Share {
  count: number;
  share: number;
  low: number;
  high: number;
}

/** Both ends are infinite if the games cannot tell. */
export interface Mean {
  mean: number;
  low: number;
  high: number;
}

/** A share or a mean with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  /** A game of the run that shows it, if one was kept. */
  example?: number;
}

export function estimateOf(figure: Share | Mean): Estimate {
  return { value: "mean" in figure ? figure.mean : figure.share, low: figure.low, high: figure.high };
}

export interface Interval {
  low: number;
  high: number;
}

/** For an average of which the games say too little. In JSON both ends are null. */
export const CANNOT_TELL: Interval = { low: -Infinity, high: Infinity };

export function canTell({ low, high }: Interval): boolean {
  return Number.isFinite(high - low);
}

/** Where the line of its interval is drawn from and to. With no interval, there is no line. */
export function endsOf(estimate: Estimate): [number, number] {
  return canTell(estimate) ? [estimate.low, estimate.high] : [estimate.value, estimate.value];
}

/** The Poisson means that give at least 0, 1, 2 or 3 events one time in twenty. */
const FEW_EVENTS = [0, 0.0513, 0.3554, 0.8177];

/**
 * Wilson's interval, which has a width for outcomes that never or always happened. Alone it ends too near a count of
 * 1 to 3, so there Poisson's bound is taken, as Brown, Cai and DasGupta propose. Nor does it rule out a share that would
 * fill every one of a handful of games one time in twenty. A larger `z` widens it.
 */
export function shareOf(count: number, games: number, z = Z): Share {
  const spread = z ** 2 / games;
  const lowest = (events: number): number => {
    const share = events / games;
    const half = z * Math.sqrt((share * (1 - share)) / games + spread / (4 * games));
    const wilson = Math.max(0, share + spread / 2 - half) / (1 + spread);
    return Math.min(
      wilson,
      events < games ? (FEW_EVENTS[Math.floor(events)] ?? Infinity) / games : 0.05 ** (1 / games),
    );
  };
  return { count, share: count / games, low: lowest(count), high: 1 - lowest(games - count) };
}

/** `count` out of `of` games or players. */
export type Rate = Share & { of: number };

/** Trials that come in groups may go alike, as the players of one game do, and are then worth only `worth` independent ones. */
export function rateOf(count: number, of: number, worth = of, z = Z): Rate {
  if (of === 0) return { of, count, share: 0, low: 0, high: 1 };
  const { low, high } = shareOf((count / of) * worth, worth, z);
  return { of, count, share: count / of, low, high };
}

/** Exact totals of some whole numbers. */
export interface Sums {
  games: number;
  sum: bigint;
  squares: bigint;
}

/** With the lowest and the highest of them. */
export interface Observed extends Sums {
  least: number;
  most: number;
}

/** How far below and above an average one more game might lie. */
export interface Leaps {
  down: number;
  up: number;
}

export function leapsOf({ games, sum, least, most }: Observed, bounds: ValueBounds): Leaps {
  const mean = Number(sum) / games;
  return {
    down: Math.max(mean - Math.min(least, bounds.least), bounds.fall),
    up: Math.max(Math.max(most, bounds.most) - mean, bounds.rise),
  };
}

/** Below this, games show too little of their own scatter for an average to have an interval. */
export const FEWEST_GAMES = 10;
/** A number that has no bound, and was the same in fewer games than this, may be anything in the next. */
const ENOUGH_ALIKE = 30_000;

export function isTooAlike({ games, least, most }: Observed, { rise, fall }: ValueBounds): boolean {
  return least === most && rise + fall > 0 && games < ENOUGH_ALIKE;
}

/**
 * Student's interval, widened on each side for a rare game that lies a whole leap away. One run in fifty has none of
 * a game that comes z² times in that many, so that much is allowed for. With many games, it is soon lost in the rest.
 */
export function meanInterval({ games, sum, squares }: Sums, { down, up }: Leaps): Interval {
  if (games < FEWEST_GAMES) return CANNOT_TELL;
  const mean = Number(sum) / games;
  // Squares that were added up in floating point may fall just short.
  const variance = Math.max(0, Number(BigInt(games) * squares - sum * sum)) / (games * (games - 1));
  const student = Z + (Z ** 3 + Z) / (4 * (games - 2));
  const margin = (leap: number): number => Math.hypot(student * Math.sqrt(variance / games), (Z ** 2 * leap) / games);
  return { low: mean - margin(down), high: mean + margin(up) };
}

/** The averages that the rules allow, of `1 / divisor` of a number. */
export function possibleMeans({ least, most }: Observed, bounds: ValueBounds, divisor = 1): Interval {
  return {
    low: bounds.fall > 0 ? -Infinity : Math.min(least, bounds.least) / divisor,
    high: bounds.rise > 0 ? Infinity : Math.max(most, bounds.most) / divisor,
  };
}

/** It has no width only for a number that the rules fix, and never passes a bound that they set. It is given for `1 / divisor` of the number. */
export function meanOf(observed: Observed, bounds: ValueBounds, divisor = 1): Mean {
  const { low: floor, high: ceiling } = possibleMeans(observed, bounds);
  const mean = Number(observed.sum) / observed.games / divisor;
  if (floor === ceiling) return { mean, low: mean, high: mean };
  const interval = meanInterval(observed, leapsOf(observed, bounds));
  if (isTooAlike(observed, bounds) || !canTell(interval)) return { mean, ...CANNOT_TELL };
  return { mean, low: Math.max(floor, interval.low) / divisor, high: Math.min(ceiling, interval.high) / divisor };
}
