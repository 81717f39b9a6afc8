import type { JSX } from "preact";
import type { Figure } from "../../../workshop/simulation.ts";
import { useBars } from "./bars.tsx";
import type { ChartProps } from "./chart.ts";
import { Scale } from "./scale.ts";
import "./charts.css";

interface Props extends ChartProps {
  /** What a figure is called in full, such as "4 players". Its id is written on the axis. */
  nameOf?: (figure: Figure) => string;
  /** One that several charts share. */
  scale?: Scale;
}

/** About how many characters fit along the axis. */
const AXIS_ROOM = 36;

/** Figures whose ids are numbers in a row, as columns: a histogram, or one thing by the number of players. */
export function ColumnChart(props: Props): JSX.Element {
  const { label, figures, series, unit, nameOf, scale = new Scale(figures, 3) } = props;
  const { draw, readout } = useBars(props, scale, nameOf);
  const longest = Math.max(1, ...figures.map(({ id }) => id.length));
  const every = Math.ceil((figures.length * (longest + 1)) / AXIS_ROOM);
  return (
    <div class="chart" role="group" aria-label={label}>
      <div class="chart-plot">
        {scale.ticks.map((tick) => (
          <span key={tick} class="chart-tick figure" style={{ bottom: scale.at(tick) }} aria-hidden="true">
            <span>{unit.tick(tick)}</span>
          </span>
        ))}
        {figures.map((figure, index) => (
          <div key={figure.id} class="chart-column">
            {series.map((_, seriesIndex) => draw(figure, seriesIndex))}
            <span class="chart-under figure" aria-hidden="true">
              {index % every === 0 && figure.id.replace("-", "−")}
            </span>
          </div>
        ))}
      </div>
      {readout}
    </div>
  );
}
