import type { ValueBounds } from "./bounds.ts";
import { CANNOT_TELL, type Interval, isTooAlike, leapsOf, meanInterval, type Observed, Z } from "./intervals.ts";

const HALVINGS = 60;

/** How many standard errors the games lie from a supposed difference, with the error that this difference implies. */
function score(gained: number, lost: number, games: number, supposed: number): number {
  const linear = (2 * games - gained + lost) * supposed - gained - lost;
  const root = Math.sqrt(Math.max(0, linear ** 2 + 8 * games * lost * supposed * (1 - supposed)));
  const losing = (root - linear) / (4 * games);
  return (gained - lost - games * supposed) / Math.sqrt(games * Math.max(0, 2 * losing + supposed * (1 - supposed)));
}

function highest(gained: number, lost: number, games: number): number {
  let [inside, outside] = [(gained - lost) / games, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (inside + outside) / 2;
    if (score(gained, lost, games, middle) < -Z) outside = middle;
    else inside = middle;
  }
  return inside;
}

/**
 * The 95% interval of the change in a share, from the pairs in which it happened only after (`gained`) or only before (`lost`).
 * This is Tango's score interval, which keeps its width when few pairs differ, or none.
 */
export function shareChange(gained: number, lost: number, games: number): Interval {
  return { low: -highest(lost, gained, games), high: highest(gained, lost, games) };
}

/** A metric or score line under one set of rules. */
export interface Measured {
  observed: Observed;
  bounds: ValueBounds;
}

/** The 95% interval of the change in a mean, from the squares of the differences in each pair. A pair not yet seen may leap on both sides. */
export function meanChange(before: Measured, after: Measured, squares: bigint): Interval {
  if (squares === 0n && [before, after].some(({ observed, bounds }) => isTooAlike(observed, bounds)))
    return CANNOT_TELL;
  const [was, is] = [leapsOf(before.observed, before.bounds), leapsOf(after.observed, after.bounds)];
  return meanInterval(
    { games: after.observed.games, sum: after.observed.sum - before.observed.sum, squares },
    { down: Math.max(1, is.down + was.up), up: Math.max(1, is.up + was.down) },
  );
}
