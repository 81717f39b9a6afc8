import type { Figure } from "../../../workshop/simulation/balance/figures.ts";
import { canTell, type Estimate } from "../../../workshop/simulation/intervals.ts";
import { NO_INTERVAL } from "../../../workshop/simulation/wording.ts";

/** How the numbers of a chart are written. */
export interface Unit {
  value(value: number): string;
  tick(value: number): string;
}

function fixed(value: number, digits: number): string {
  return value
    .toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits })
    .replace("-", "−");
}

function brief(value: number): string {
  return Number(value.toPrecision(6)).toLocaleString("en-US").replace("-", "−");
}

/** What has happened at all is never written as 0%, nor as 100% what has not always. */
export const PERCENT: Unit = {
  value: (share) =>
    share > 0 && share < 0.0005
      ? "<0.1%"
      : share < 1 && share >= 0.9995
        ? ">99.9%"
        : `${fixed(100 * share, share % 1 ? 1 : 0)}%`,
  tick: (share) => `${brief(100 * share)}%`,
};

export const AMOUNT: Unit = { value: (value) => fixed(value, Math.abs(value) >= 100 ? 1 : 2), tick: brief };

/** A change of a share, in percentage points. */
export function points(delta: number): string {
  return `${delta < 0 ? "−" : "+"}${fixed(100 * Math.abs(delta), 1)}`;
}

/** An average, as `4.87 ± 0.04`. The margin is that of the interval's longer arm, and is never rounded down to nothing. */
export function withMargin(estimate: Estimate): string {
  const { value, low, high } = estimate;
  const digits = Math.abs(value) >= 100 ? 1 : 2;
  if (!canTell(estimate)) return `${fixed(value, digits)} (${NO_INTERVAL} how close that is)`;
  const margin = low === high ? 0 : Math.max(high - value, value - low, 10 ** -digits);
  return `${fixed(value, digits)}\u00A0±\u00A0${fixed(margin, digits)}`;
}

export function withInterval(estimate: Estimate, unit: Unit): string {
  const { value, low, high } = estimate;
  return `${unit.value(value)} (${canTell(estimate) ? `${unit.value(low)} to ${unit.value(high)}` : NO_INTERVAL})`;
}

/** Where the line of its interval is drawn from and to. With no interval, there is no line. */
export function endsOf(estimate: Estimate): [number, number] {
  return canTell(estimate) ? [estimate.low, estimate.high] : [estimate.value, estimate.value];
}

/** An axis that holds 0 and every interval, and ends on round numbers. */
export class Scale {
  readonly ticks: number[];
  private readonly low: number;
  private readonly high: number;

  constructor(figures: readonly Figure[], steps = 4) {
    const ends = figures.flatMap(({ estimates }) => estimates.flatMap((each) => (each ? endsOf(each) : [])));
    const least = Math.min(0, ...ends);
    const most = Math.max(0, ...ends) || (least < 0 ? 0 : 1);
    const power = 10 ** Math.floor(Math.log10((most - least) / steps));
    const step = power * ([1, 2, 2.5, 5].find((times) => times * power * steps >= most - least) ?? 10);
    const [first, last] = [Math.floor(least / step), Math.ceil(most / step - 1e-9)];
    this.ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
    [this.low, this.high] = [first * step, last * step];
  }

  /** How far along the axis a value is, as CSS. */
  at(value: number): string {
    return `${(100 * (value - this.low)) / (this.high - this.low)}%`;
  }
}
