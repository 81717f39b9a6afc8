import { capitalised, spaced } from "../../../dsl/source.ts";
import { settingText } from "../../authoring/tweak/grid.ts";
import { axisTicks, formatOf } from "../../format/figures.ts";
import { html, type Markup } from "../../format/html.ts";
import { intervalInWords } from "../../simulation/figures/wording.ts";
import { canTell, type Estimate } from "../../simulation/statistics/intervals.ts";
import { combinations } from "./combinations.ts";
import type { Sweep } from "./sweep.ts";
import { type SweepSeries, seriesOf, shortName, varyingAxes } from "./tables.ts";

export interface Chart {
  title: string;
  /** What runs along the bottom. */
  across: string;
  ticks: string[];
  /** The tick at which the rules stand now, or -1. */
  now: number;
  isShare: boolean;
  /** Its lines are the seats, in order. */
  isBySeat?: boolean;
  /** The id of each line, if they are outcomes. */
  outcomes?: string[];
  /** A failed cell leaves a gap. */
  lines: { name: string; points: (Estimate | undefined)[] }[];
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
      isShare: series[0]?.is !== "metric",
      isBySeat: series[0]?.is === "seat",
      outcomes: series[0]?.is === "outcome" ? series.map(({ id }) => id) : undefined,
      lines: series.map((each) => ({ name: spaced(each.id), points: points(each, []) })),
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
      ...all.filter(({ is }) => is === "metric").map((metric) => chart(titleOf(metric), [metric])),
    ];
  }
  return combinations(more.map(({ id, values }) => values.map((value) => [id, value] as const))).flatMap((fixed) =>
    all
      .filter(({ is }) => is !== "seat" || sweep.outcomes.length <= 2)
      .map((series) => ({
        ...frame,
        title: [titleOf(series), ...fixed.map(([id, value]) => `${settingText(value)} ${id}`)].join(", "),
        isShare: series.is !== "metric",
        lines: second.values.map((value) => ({
          name: `${shortName(second.id)} ${settingText(value)}`,
          points: points(series, [[second.id, value], ...fixed]),
        })),
      })),
  );
}

const BOX = { width: 360, height: 210, left: 46, right: 346, top: 16, bottom: 170 };
const COLOURS = 8;
const MOST_TICKS = 9;

function colourOf(line: number): string {
  return `var(--line-${line + 1}, var(--series-${(line % COLOURS) + 1}))`;
}

/** A figure with no script and no style of its own. Its colours are the page's `--line-N` or else `--series-N`, `--line` and `--ink-faint`. */
export function chartMarkup({ title, across, ticks, now, isShare, lines }: Chart): Markup {
  const readings = lines.flatMap(({ points }) => points.flatMap((point) => point ?? []));
  const ends = readings.flatMap((reading) => (canTell(reading) ? [reading.low, reading.high] : [reading.value]));
  const marks = axisTicks(ends, 4);
  const [least = 0, most = 1] = [marks[0], marks.at(-1)];
  const places = ticks.every((tick) => /^-?\d+$/.test(tick)) ? ticks.map(Number) : [...ticks.keys()];
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const order = [...places.keys()].sort((a, b) => places[a]! - places[b]!);
  const x = (tick: number): string =>
    (
      BOX.left +
      8 +
      (BOX.right - BOX.left - 16) * (last > first ? (places[tick]! - first) / (last - first) : 0.5)
    ).toFixed(1);
  const y = (value: number): string =>
    (BOX.bottom - ((BOX.bottom - BOX.top) * (value - least)) / (most - least)).toFixed(1);
  const unit = formatOf(isShare);
  const dashOf = (line: number): string => (line < COLOURS ? "none" : `${2 + 2 * Math.floor(line / COLOURS)} 3`);
  const grid = marks.map(
    (mark) => html`<path d="M${BOX.left} ${y(mark)}H${BOX.right}" stroke="var(--line)"/>
<text x="${BOX.left - 6}" y="${y(mark)}" dy="4" text-anchor="end">${unit.tick(mark)}</text>`,
  );
  const labels = order.map(
    (tick, at) =>
      at % Math.ceil(ticks.length / MOST_TICKS) === 0 &&
      html`<text x="${x(tick)}" y="${BOX.bottom + 16}" text-anchor="middle">${ticks[tick]}</text>`,
  );
  const today =
    now >= 0 &&
    html`<path d="M${x(now)} ${BOX.top - 2}V${BOX.bottom}" stroke="var(--ink-faint)" stroke-dasharray="2 3"/>
<text x="${x(now)}" y="${BOX.top - 6}" text-anchor="middle">now</text>`;
  const drawn = lines.map(({ name, points }, line) => {
    const path = order.map((tick, at) => {
      const point = points[tick];
      return point ? `${points[order[at - 1] ?? -1] ? "L" : "M"}${x(tick)} ${y(point.value)}` : "";
    });
    const dots = points.map(
      (point, tick) =>
        point &&
        html`${canTell(point) && html`<path d="M${x(tick)} ${y(point.low)}V${y(point.high)}"/>`}<circle cx="${x(tick)}" cy="${y(point.value)}" r="2.2"><title>${name}, at ${ticks[tick]}: ${unit.value(point.value)} (${intervalInWords(point, unit)})</title></circle>`,
    );
    return html`<g stroke="${colourOf(line)}" fill="${colourOf(line)}"><path d="${path.join("")}" fill="none" stroke-width="1.8" stroke-dasharray="${dashOf(line)}"/>${dots}</g>`;
  });
  const key = lines.map(
    ({ name }, line) =>
      html`<li><svg width="16" height="8" aria-hidden="true"><path d="M0 4H16" stroke="${colourOf(line)}" stroke-width="3" stroke-dasharray="${dashOf(line)}"/></svg> ${name}</li>`,
  );
  return html`<h3>${title}</h3>
<svg viewBox="0 0 ${BOX.width} ${BOX.height}" role="img" aria-label="${title}, by ${across}" font-size="11" fill="var(--ink-faint)">
${grid}${labels}${today}<text x="${(BOX.left + BOX.right) / 2}" y="${BOX.height - 6}" text-anchor="middle">${across}</text>${drawn}</svg>
${lines.length > 1 && html`<ul>${key}</ul>`}`;
}
