import type { ComponentChildren, JSX } from "preact";
import type { Figure } from "../../../workshop/simulation.ts";
import { useBars } from "./bars.tsx";
import type { ChartProps } from "./chart.ts";
import { Scale } from "./scale.ts";
import "./charts.css";

/** Figures as rows of bars, each with its number. `noteOn` adds a last column. */
export function BarChart(props: ChartProps & { noteOn?: (figure: Figure) => ComponentChildren }): JSX.Element {
  const { label, figures, series, unit, noteOn } = props;
  const scale = new Scale(figures);
  const { draw, readout } = useBars(props, scale);
  return (
    <div class="chart" role="group" aria-label={label}>
      <div class={series.length > 1 ? "chart-rows chart-paired" : "chart-rows"}>
        {figures.map((figure) => (
          <div key={figure.id} class="chart-row">
            <span class="chart-label" aria-hidden="true">
              {figure.label}
            </span>
            <div class="chart-track">{series.map((_, seriesIndex) => draw(figure, seriesIndex))}</div>
            <div class="chart-values figure" aria-hidden="true">
              {series.map(({ name, isBase }, seriesIndex) => {
                const estimate = figure.estimates[seriesIndex];
                return (
                  <span key={name} class={isBase ? "muted" : undefined}>
                    {estimate ? unit.value(estimate.value) : "–"}
                  </span>
                );
              })}
            </div>
            <div>{noteOn?.(figure)}</div>
          </div>
        ))}
      </div>
      {readout}
    </div>
  );
}
