/** The normal quantile for a 95% interval. */
export const Z = 1.959963984540054;

export interface Share {
  count: number;
  share: number;
  low: number;
  high: number;
}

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

/** Wilson's interval, which stays honest for outcomes that never or always happened. A larger `z` widens it. */
export function shareOf(count: number, games: number, z = Z): Share {
  const share = count / games;
  const spread = z ** 2 / games;
  const centre = (share + spread / 2) / (1 + spread);
  const half = (z * Math.sqrt((share * (1 - share)) / games + spread / (4 * games))) / (1 + spread);
  return { count, share, low: count === 0 ? 0 : centre - half, high: count === games ? 1 : centre + half };
}

/** The normal interval, from exact totals. */
export function meanOf(sum: bigint, sumOfSquares: bigint, games: number): Mean {
  const mean = Number(sum) / games;
  const variance = games > 1 ? Number(BigInt(games) * sumOfSquares - sum * sum) / (games * (games - 1)) : 0;
  const half = Z * Math.sqrt(variance / games);
  return { mean, low: mean - half, high: mean + half };
}
