import { nice, ticks } from "d3-array";

/** Enough for one game in a thousand million. */
export const MOST_DIGITS = 7;

/** What has happened at all is never written as 0.0%, nor as 100.0% what has not always. */
export function percent(share: number): string {
  const margin = Number(Math.min(share, 1 - share).toFixed(12));
  const digits = margin > 0 ? Math.min(MOST_DIGITS, Math.max(1, Math.ceil(-Math.log10(margin)) - 2)) : 1;
  return `${(share * 100).toFixed(digits)}%`;
}

/** Where decimals would claim too much. What rounding has left over from a long sum of odds does not count. */
export function wholePercent(odds: number): string {
  const share = Number(odds.toFixed(9));
  if (share > 0 && share < 0.01) return "<1%";
  return share < 1 && share > 0.99 ? ">99%" : `${Math.round(share * 100)}%`;
}

export function amount(value: number): string {
  return value.toFixed(2);
}

/** For a figure that was worked out, and is no estimate. */
export function exactAmount(value: number): string {
  return value.toFixed(6).replace(/^-(?=[0.]+$)/, "");
}

/** Gains decimals, so that a change which is not 0 is never shown as 0. */
function signed(value: number, digits: number): string {
  if (value === 0) return "0";
  const needed = Math.min(MOST_DIGITS + 1, Math.max(digits, -Math.floor(Math.log10(Math.abs(value)))));
  return `${value > 0 ? "+" : "-"}${Math.abs(value).toFixed(needed)}`;
}

function brief(value: number): string {
  return Number(value.toPrecision(6)).toLocaleString("en-US");
}

/** How one kind of figure is written, in the terminal, on the page and in files alike. */
export interface FigureFormat {
  value: (value: number) => string;
  /** A share's change is in percentage points. */
  change: (delta: number) => string;
  tick: (value: number) => string;
}

export const PERCENT: FigureFormat = {
  value: percent,
  change: (delta) => signed(100 * delta, 1),
  tick: (share) => `${brief(100 * share)}%`,
};

export const AMOUNT: FigureFormat = { value: amount, change: (delta) => signed(delta, 2), tick: brief };

export function formatOf(isShare: boolean): FigureFormat {
  return isShare ? PERCENT : AMOUNT;
}

/** About `count` round numbers, for an axis that holds 0 and all of `values`. */
export function axisTicks(values: readonly number[], count: number): number[] {
  const least = Math.min(0, ...values);
  const most = Math.max(0, ...values) || (least < 0 ? 0 : 1);
  return ticks(...nice(least, most, count), count);
}
