import {
  aimFigures,
  boundsIn,
  FAILED_GAMES,
  type Figure,
  histogramOf,
  labelOf,
  meanIn,
  namedIn,
  outcomeFigures,
  type Sample,
  seatFigures,
  sideFigures,
} from "../figures/charts.ts";
import type { Difference } from "../figures/differences.ts";
import { type Shift, shiftsBetween } from "../figures/shifts.ts";
import type { Estimate } from "../statistics/intervals.ts";
import type { NamedReading } from "./tables.ts";

function figuresIn(samples: readonly Sample[], language: string): NamedReading<Figure>[] {
  const sides = sideFigures(samples, language);
  const totalled = new Set([FAILED_GAMES, ...sides.flatMap((side) => side.outcomes.flat())]);
  const metrics = namedIn(samples, (legend) => legend.metrics).map((metric) => ({
    id: `metric ${metric.id}`,
    label: labelOf(metric, language),
    estimates: samples.map((own) =>
      meanIn(histogramOf(own, "metrics", metric.id), boundsIn(own, "metrics", metric.id)),
    ),
  }));
  const named = (is: NamedReading<Figure>["is"], figures: Figure[], ending = ""): NamedReading<Figure>[] =>
    figures.map((reading) => ({ is, name: reading.label + ending, reading }));
  return [
    ...named("ending", [...sides, ...outcomeFigures(samples, language).filter(({ id }) => !totalled.has(id))]),
    ...named("seat", seatFigures(samples), "'s wins"),
    ...named("aim", aimFigures(samples), "'s aim"),
    ...named("mean", metrics),
  ];
}

/** For a panel's table, from games that were collected for charts. */
export function oddsIn(sample: Sample, language: string): NamedReading<Estimate>[] {
  return figuresIn([sample], language).map((each) => ({ ...each, reading: each.reading?.estimates[0] }));
}

/** Charts do not pair averages game by game, so the luck that the two share is not cancelled, and the interval is wider. */
function unpairedShift(before: Estimate, after: Estimate): Shift {
  const delta = after.value - before.value;
  const low = delta - Math.hypot(after.value - after.low, before.high - before.value);
  const high = delta + Math.hypot(after.high - after.value, before.value - before.low);
  return { delta, low, high, withinNoise: low <= 0 && high >= 0 };
}

/** The same for a change. */
export function changesIn(earlier: Sample, later: Sample, language: string): NamedReading<Difference>[] {
  const { byFigure } = shiftsBetween(earlier, later);
  return figuresIn([earlier, later], language).map(({ reading, ...named }) => {
    const { id, estimates } = reading!;
    const [before, after] = estimates;
    if (!before || !after) return { ...named, reading: undefined };
    const shift = byFigure.get(id) ?? unpairedShift(before, after);
    return { ...named, reading: { before: before.value, after: after.value, ...shift } };
  });
}
