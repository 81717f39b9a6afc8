const STEPS_PER_UNIT = 64;
const FARTHEST = 12;
/** e to the power of -1/64. */
const STEP = 0.9844964370054085;

const DECAYS = new Float64Array(FARTHEST * STEPS_PER_UNIT + 1).fill(1);
for (let step = 1; step < DECAYS.length; step++) DECAYS[step] = DECAYS[step - 1]! * STEP;

/** About e to the power of minus `gap`, for a gap of 0 or more. Unlike `Math.exp`, it is the same on every machine. */
export function decay(gap: number): number {
  return DECAYS[gap < FARTHEST ? (gap * STEPS_PER_UNIT + 0.5) | 0 : DECAYS.length - 1]!;
}

/** The logistic function. */
export function squashed(score: number): number {
  return score < 0 ? 1 - 1 / (1 + decay(-score)) : 1 / (1 + decay(score));
}
