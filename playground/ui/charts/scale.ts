import { axisTicks } from "../../../workshop/format.ts";
import { endsOf, type Figure } from "../../../workshop/simulation.ts";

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
