import { Z } from "./intervals.ts";

export interface Interval {
  low: number;
  high: number;
}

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

/** Exact totals of the difference in each pair. */
export interface Gaps {
  sum: bigint;
  squares: bigint;
  /** The pairs in which it was not 0. */
  differing: number;
}

/** Something that happens in 3 of every n games is missed by about one run of n games in twenty. */
const UNSEEN = 3;

/**
 * The 95% interval of the change in a mean. A normal interval is too narrow when few pairs differ, so the variance
 * counts three more differences than were seen. Their size is that of those seen, with `usual` as one of them.
 */
export function meanChange({ sum, squares, differing }: Gaps, games: number, usual: number): Interval {
  const scatter = Number(BigInt(games) * squares - sum * sum) / games;
  const unseen = (UNSEEN * (Number(squares) + Math.max(1, usual) ** 2)) / (differing + 1);
  const half = Z * Math.sqrt((scatter + unseen) / (games * Math.max(1, games - 1)));
  return { low: Number(sum) / games - half, high: Number(sum) / games + half };
}
