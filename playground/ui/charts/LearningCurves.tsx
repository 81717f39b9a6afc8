import type { JSX } from "preact";
import type { CurvePoint } from "../../../workshop/bots.ts";
import { AMOUNT } from "../../../workshop/format.ts";
import { Scale } from "./scale.ts";
import "./charts.css";

/** What a learnt seat gains among random ones, from the start of training to its end, with a line for each training. */
export function LearningCurves({ curves }: { curves: readonly (readonly CurvePoint[])[] }): JSX.Element {
  const estimates = curves.flat().map(({ gain }) => ({ value: gain, low: gain, high: gain }));
  const scale = new Scale([{ id: "", label: "", estimates }], 3);
  const ends = curves.flatMap((curve) => curve.slice(-1).map(({ gain }) => AMOUNT.change(gain)));
  const pointOf = ({ share, gain }: CurvePoint): string => `${100 * share},${100 - Number.parseFloat(scale.at(gain))}`;
  return (
    <div class="chart chart-curves" role="img" aria-label={`Learning curves, now at ${ends.join(", ") || "the start"}`}>
      <div class="chart-plot">
        {scale.ticks.map((tick) => (
          <span key={tick} class="chart-tick figure" style={{ bottom: scale.at(tick) }}>
            <span>{AMOUNT.tick(tick)}</span>
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {curves.map((curve, at) => (
            <polyline key={at} points={curve.map(pointOf).join(" ")} />
          ))}
        </svg>
        <span class="chart-under">What one seat has gained on random play</span>
      </div>
    </div>
  );
}
