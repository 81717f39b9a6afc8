// Figures with no script and no style of their own. Their colours are the page's `--line-N` or else `--series-N`, `--line` and `--ink-faint`.

import { ticks as roundNumbers } from "d3-array";
import { AMOUNT, axisTicks, type FigureFormat, formatOf, PERCENT } from "../../format/figures.ts";
import { html, type Markup } from "../../format/html.ts";
import { intervalInWords, withInterval } from "../../simulation/figures/wording.ts";
import { canTell, type Estimate, endsOf } from "../../simulation/statistics/intervals.ts";
import type { HistogramBlock, Lines, Scatter } from "./blocks.ts";
import { formatOfUnit, plain } from "./document.ts";

export interface LineChart {
  title: string;
  /** What runs along the bottom. */
  across: string;
  ticks: string[];
  /** The tick at which the rules stand now, or -1. */
  now: number;
  isShare: boolean;
  /** A failed cell leaves a gap. */
  lines: { name: string; colour?: string; points: (Estimate | undefined)[] }[];
}

const BOX = { width: 360, height: 210, left: 46, right: 346, top: 16, bottom: 170 };
const COLOURS = 8;
const MOST_TICKS = 9;

function colourOf(line: number): string {
  return `var(--line-${line + 1}, var(--series-${(line % COLOURS) + 1}))`;
}

interface Plot {
  y: (value: number) => string;
  /** Puts the title, the axes and the grid round what is drawn. */
  framed: (title: string, across: string, drawn: Markup) => Markup;
}

function plotOf(values: readonly number[], unit: FigureFormat): Plot {
  const marks = axisTicks(values, 4);
  const [least = 0, most = 1] = [marks[0], marks.at(-1)];
  const y = (value: number): string =>
    (BOX.bottom - ((BOX.bottom - BOX.top) * (value - least)) / (most - least)).toFixed(1);
  const grid = marks.map(
    (mark) => html`<path d="M${BOX.left} ${y(mark)}H${BOX.right}" stroke="var(--line)"/>
<text x="${BOX.left - 6}" y="${y(mark)}" dy="4" text-anchor="end">${unit.tick(mark)}</text>`,
  );
  const framed: Plot["framed"] = (title, across, drawn) => html`<h3>${plain(title)}</h3>
<svg viewBox="0 0 ${BOX.width} ${BOX.height}" role="img" aria-label="${plain(`${title}, by ${across}`)}" font-size="11" fill="var(--ink-faint)">
${grid}<text x="${(BOX.left + BOX.right) / 2}" y="${BOX.height - 6}" text-anchor="middle">${plain(across)}</text>${drawn}</svg>`;
  return { y, framed };
}

/** How far across a value lies, among these. */
function alongAxis(values: readonly number[], margin: number): (value: number) => number {
  const [first, last] = [Math.min(...values), Math.max(...values)];
  return (value) =>
    BOX.left + margin + (BOX.right - BOX.left - 2 * margin) * (last > first ? (value - first) / (last - first) : 0.5);
}

function under(x: number | string, label: string): Markup {
  return html`<text x="${x}" y="${BOX.bottom + 16}" text-anchor="middle">${label}</text>`;
}

export function chartMarkup(chart: LineChart, unit = formatOf(chart.isShare)): Markup {
  const { title, across, ticks, now, lines } = chart;
  const { y, framed } = plotOf(
    lines.flatMap(({ points }) => points.flatMap((point) => (point ? endsOf(point) : []))),
    unit,
  );
  const places = ticks.every((tick) => /^-?\d+$/.test(tick)) ? ticks.map(Number) : [...ticks.keys()];
  const order = [...places.keys()].sort((a, b) => places[a]! - places[b]!);
  const x = (tick: number): string => alongAxis(places, 8)(places[tick]!).toFixed(1);
  const lineColour = (line: number): string => lines[line]?.colour ?? colourOf(line);
  const dashOf = (line: number): string => (line < COLOURS ? "none" : `${2 + 2 * Math.floor(line / COLOURS)} 3`);
  const labels = order.map(
    (tick, at) => at % Math.ceil(ticks.length / MOST_TICKS) === 0 && under(x(tick), ticks[tick]!),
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
    return html`<g stroke="${lineColour(line)}" fill="${lineColour(line)}"><path d="${path.join("")}" fill="none" stroke-width="1.8" stroke-dasharray="${dashOf(line)}"/>${dots}</g>`;
  });
  const key = lines.map(
    ({ name }, line) =>
      html`<li><svg width="16" height="8" aria-hidden="true"><path d="M0 4H16" stroke="${lineColour(line)}" stroke-width="3" stroke-dasharray="${dashOf(line)}"/></svg> ${name}</li>`,
  );
  return html`${framed(title, across, html`${labels}${today}${drawn}`)}
${lines.length > 1 && html`<ul>${key}</ul>`}`;
}

export function linesMarkup(block: Lines): Markup {
  return chartMarkup({ ...block, now: -1, isShare: block.unit !== "amount" }, formatOfUnit(block.unit));
}

/** The width of a letter and the height of a line, in a label. */
const LETTER = { width: 5.6, height: 11 };

interface Box {
  left: number;
  right: number;
  middle: number;
}

/** To the right of its point, to the left, or just above or below either: the first place that is free. */
function placeOfLabel(label: string, x: number, y: number, taken: readonly Box[]): Box | undefined {
  const width = LETTER.width * label.length;
  const isApart = (a: Box, b: Box): boolean =>
    a.left > b.right || a.right < b.left || Math.abs(a.middle - b.middle) >= LETTER.height;
  return [y, y - LETTER.height, y + LETTER.height]
    .flatMap((middle) => [x + 5, x - 5 - width].map((left) => ({ left, right: left + width, middle })))
    .find((box) => box.left >= BOX.left && box.right <= BOX.width && taken.every((other) => isApart(box, other)));
}

/** A point is labelled if there is room, the highest and the lowest first. */
export function scatterMarkup({ title, across, unit, points, trend }: Scatter): Markup {
  const format = formatOfUnit(unit);
  const xs = points.map((point) => point.x);
  const span = [Math.min(...xs), Math.max(...xs)] as const;
  const line = trend ? span.map((at) => ({ at, value: trend.intercept + trend.slope * at })) : [];
  const ends = [...points.flatMap(({ estimate }) => endsOf(estimate)), ...line.map(({ value }) => value)];
  const { y, framed } = plotOf(ends, format);
  const x = (value: number): number => Number(alongAxis(span, 24)(value).toFixed(1));
  const marks = roundNumbers(...span, 5).filter((mark) => Number.isInteger(mark) || !xs.every(Number.isInteger));
  const dots = points
    .toSorted((a, b) => Math.abs(b.estimate.value) - Math.abs(a.estimate.value))
    .map((point) => ({ ...point, at: x(point.x), middle: Number(y(point.estimate.value)) }));
  const taken = dots.map(({ at, middle }): Box => ({ left: at - 3, right: at + 3, middle }));
  const drawn = dots.map(({ label, estimate, at, middle }) => {
    const box = placeOfLabel(label, at, middle, taken);
    if (box) taken.push(box);
    const [low, high] = endsOf(estimate);
    const isLeft = box && box.left < at;
    return html`<g stroke="${colourOf(0)}" fill="${colourOf(0)}"><path d="M${at} ${y(low)}V${y(high)}" opacity="0.5"/><circle cx="${at}" cy="${middle}" r="2.6"><title>${label}: ${withInterval(estimate, format)}</title></circle></g>${box && html`<text x="${isLeft ? box.right.toFixed(1) : box.left.toFixed(1)}" y="${box.middle}" dy="3.5" text-anchor="${isLeft ? "end" : "start"}" font-size="10">${label}</text>`}`;
  });
  const through =
    trend &&
    html`<path d="M${line.map(({ at, value }) => `${x(at)} ${y(value)}`).join("L")}" stroke="var(--ink-faint)" stroke-dasharray="4 3"/>`;
  return framed(title, across, html`${marks.map((mark) => under(x(mark), AMOUNT.tick(mark)))}${through}${drawn}`);
}

export function histogramMarkup({ title, across, bars }: HistogramBlock): Markup {
  const { y, framed } = plotOf(
    bars.map(({ share }) => share),
    PERCENT,
  );
  const width = (BOX.right - BOX.left) / bars.length;
  const every = Math.ceil((LETTER.width * (2 + Math.max(...bars.map(({ label }) => label.length)))) / width);
  const drawn = bars.map(({ label, share }, at) => {
    const middle = (BOX.left + width * (at + 0.5)).toFixed(1);
    return html`<path d="M${middle} ${y(0)}V${y(share)}" stroke="${colourOf(0)}" stroke-width="${(0.8 * width).toFixed(1)}"><title>${label}: ${PERCENT.value(share)}</title></path>${at % every === 0 && under(middle, label)}`;
  });
  return framed(title, across, html`${drawn}`);
}

/** One row of a ranking, on the axis that holds all of `ends`. */
export function intervalMarkup(estimate: Estimate, ends: readonly number[], colour = colourOf(0)): Markup {
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const x = (value: number): string => `${(4 + (92 * (value - least)) / (most - least || 1)).toFixed(1)}%`;
  const [low, high] = endsOf(estimate);
  return html`<svg width="100%" height="16" aria-hidden="true"><line x1="${x(0)}" x2="${x(0)}" y2="16" stroke="var(--ink-faint)"/><line x1="${x(low)}" x2="${x(high)}" y1="8" y2="8" stroke="${colour}" stroke-width="2"/><circle cx="${x(estimate.value)}" cy="8" r="3.5" fill="${colour}"/></svg>`;
}
