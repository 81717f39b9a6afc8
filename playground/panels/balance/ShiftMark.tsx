import type { JSX } from "preact";
import type { Shift } from "../../../workshop/simulation/balance/shifts.ts";
import { points } from "../../ui/charts/scale.ts";

export function shiftText({ delta, low, high, withinNoise }: Shift): string {
  return `${points(delta)} points (${points(low)} to ${points(high)})${withinNoise ? ", within noise" : ""}`;
}

/** A change in percentage points. One that may be luck is not given a number. */
export function ShiftMark({ shift, noise }: { shift: Shift; noise: string }): JSX.Element {
  return (
    <span class={shift.withinNoise ? "balance-shift muted" : "balance-shift real figure"} title={shiftText(shift)}>
      <span aria-hidden="true">{shift.withinNoise ? noise : points(shift.delta)}</span>
      <span class="visually-hidden">{shiftText(shift)}</span>
    </span>
  );
}
