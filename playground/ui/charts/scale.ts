import { axisTicks } from "../../../workshop/format.ts";
import { canTell, type Estimate, type Figure } from "../../../workshop/simulation.ts";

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
    this.ticks = axisTicks(ends, steps);
    [this.low = 0, this.high = 1] = [this.ticks[0], this.ticks.at(-1)];
  }

  /** How far along the axis a value is, as CSS. */
  at(value: number): string {
    return `${(100 * (value - this.low)) / (this.high - this.low)}%`;
  }
}
