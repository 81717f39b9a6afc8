import type { JSX } from "preact";
import { PERCENT } from "../../../workshop/format.ts";
import { changeInWords, type Shift } from "../../../workshop/simulation.ts";

export function shiftText({ delta, withinNoise, ...interval }: Shift): string {
  return `${PERCENT.change(delta)} points (${changeInWords(interval, PERCENT)})${withinNoise ? ", within noise" : ""}`;
}

/** A change in percentage points. One that may be luck is not given a number. */
export function ShiftMark({ shift, noise }: { shift: Shift; noise: string }): JSX.Element {
  return (
    <span class={shift.withinNoise ? "balance-shift muted" : "balance-shift real figure"} title={shiftText(shift)}>
      <span aria-hidden="true">{shift.withinNoise ? noise : PERCENT.change(shift.delta)}</span>
      <span class="visually-hidden">{shiftText(shift)}</span>
    </span>
  );
}
