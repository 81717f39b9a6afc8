import { max, min, sum } from "d3-array";
import { CANNOT_TELL, canTell, type Estimate, type Interval, Z } from "./intervals.ts";

/** What one training's games add to a figure, which is the sum of the `total`s over the sum of the `of`s. */
export interface Part {
  total: number;
  of: number;
}

/** Student's t for a 95% interval, from one degree of freedom. Past these, a formula is good to three figures. */
const STUDENT = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.306, 2.2622];

function student(freedom: number): number {
  return STUDENT[freedom - 1] ?? Z + (Z ** 3 + Z) / (4 * (freedom - 1));
}

/**
 * How far a figure may lie from the average of all the trainings that there could be, with 95% confidence. Each training
 * is one observation, however many games it plays, and its own figure holds the luck of those games too. The jackknife
 * gives the usual standard error for equal parts, and errs on the wide side for unequal ones. One training cannot tell.
 * It is 0 where no bot is learnt, and so there are no parts.
 */
export function spreadOf(parts: readonly Part[] | undefined): number {
  if (!parts) return 0;
  const played = parts.filter(({ of }) => of > 0);
  const count = played.length;
  if (count < 2) return Infinity;
  const [total, of] = [sum(played, (part) => part.total), sum(played, (part) => part.of)];
  const squares = sum(played, (part) => ((total - part.total) / (of - part.of) - total / of) ** 2);
  return student(count - 1) * Math.sqrt((squares * (count - 1)) / count);
}

export const SHARES: Interval = { low: 0, high: 1 };
export const SHARE_CHANGES: Interval = { low: -1, high: 1 };

/**
 * Widens the interval that the games alone give, until it holds the trainings' spread too. A few trainings may agree by
 * luck more closely than their games can show, so it is never narrowed.
 */
export function withSpread<Figure extends Interval>(
  figure: Figure,
  parts: readonly Part[] | undefined,
  possible: Interval = CANNOT_TELL,
): Figure {
  const of = sum(parts ?? [], (part) => part.of);
  if (!parts || of === 0) return figure;
  const [value, spread] = [sum(parts, ({ total }) => total) / of, spreadOf(parts)];
  const low = Math.min(figure.low, Math.max(possible.low, value - spread));
  const high = Math.max(figure.high, Math.min(possible.high, value + spread));
  return { ...figure, ...(canTell({ low, high }) ? { low, high } : CANNOT_TELL) };
}

/** The smallest gap between two trainings' shares that is worth a designer's time. */
export const SHARES_APART = 0.05;
/** Among many figures and pairs some differ by luck, so intervals must stay apart when they are this many times as long. */
const STRETCH = 1.5;

/** Whether trainings really differ in a figure: by at least `gap`, over and above the luck of their own games. */
export function disagree(estimates: readonly Estimate[], gap = SHARES_APART): boolean {
  const apart = (stretch: number): number => {
    const ends = (side: "low" | "high"): number[] =>
      estimates.map((each) => each.value + stretch * (each[side] - each.value));
    return (max(ends("low")) ?? 0) - (min(ends("high")) ?? 0);
  };
  return apart(STRETCH) > 0 && apart(1) >= gap;
}
