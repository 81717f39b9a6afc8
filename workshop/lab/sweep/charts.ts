import { capitalised, spaced } from "../../../dsl/source.ts";
import { settingText } from "../../authoring/tweak/grid.ts";
import type { Estimate } from "../../simulation/statistics/intervals.ts";
import type { LineChart } from "../report/charts.ts";
import { combinations } from "./combinations.ts";
import type { Sweep } from "./sweep.ts";
import { BOTS_AXIS, isShare, type SweepSeries, seriesOf, shortName, varyingAxes } from "./tables.ts";

export interface Chart extends LineChart {
  /** Its lines are the seats, in order. */
  isBySeat?: boolean;
}

/** Along one axis, the outcomes share a chart. Along more, each has its own, with a line for each value of the second. */
export function chartsOf(sweep: Sweep): Chart[] {
  const [across, second, ...more] = varyingAxes(sweep);
  if (!across) return [];
  const all = seriesOf(sweep);
  const points = (series: SweepSeries, fixed: (readonly [string, unknown])[]): (Estimate | undefined)[] =>
    across.values.map((value) => {
      const cell = sweep.cells.find(
        ({ at }) => at[across.id] === value && fixed.every(([id, wanted]) => at[id] === wanted),
      );
      return cell && series.read(cell);
    });
  const frame = {
    across: shortName(across.id),
    ticks: across.values.map(settingText),
    now: across.values.indexOf(across.now),
  };
  const titleOf = ({ id, is }: SweepSeries): string => capitalised(is === "seat" ? `${id} wins` : spaced(id));
  if (!second) {
    const chart = (title: string, series: SweepSeries[]): Chart => ({
      ...frame,
      title,
      isShare: series.every(isShare),
      isBySeat: ["seat", "aim"].includes(series[0]?.is ?? ""),
      lines: series.map((each) => ({ name: spaced(each.id), colour: each.colour, points: points(each, []) })),
    });
    const sides = all.filter(({ is }) => is === "side");
    return [
      ...(sides.length > 0 ? [chart("Wins by side", sides)] : []),
      chart(
        "Outcomes",
        all.filter(({ is }) => is === "outcome"),
      ),
      chart(
        "Wins by seat",
        all.filter(({ is }) => is === "seat"),
      ),
      ...(sweep.hasAim
        ? [
            chart(
              "Aim",
              all.filter(({ is }) => is === "aim"),
            ),
          ]
        : []),
      ...all.filter(({ is }) => is === "metric").map((metric) => chart(titleOf(metric), [metric])),
    ];
  }
  return combinations(more.map(({ id, values }) => values.map((value) => [id, value] as const))).flatMap((fixed) =>
    all
      .filter(({ is }) => is !== "seat" || sweep.outcomes.length <= 2)
      .map((series) => ({
        ...frame,
        title: [titleOf(series), ...fixed.map(([id, value]) => `${settingText(value)} ${id}`)].join(", "),
        isShare: isShare(series),
        lines: second.values.map((value) => ({
          name: second.id === BOTS_AXIS ? settingText(value) : `${shortName(second.id)} ${settingText(value)}`,
          points: points(series, [[second.id, value], ...fixed]),
        })),
      })),
  );
}
