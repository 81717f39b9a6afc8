import { inLanguage } from "../../../dsl/model.ts";
import { capitalised, NO_NUMBER, spaced } from "../../../dsl/source.ts";
import type { Distributions } from "../collectors/distributions.ts";
import type { Legend, Named } from "../collectors/legend.ts";
import type { Collected } from "../runner/collected.ts";
import type { ValueBounds } from "../statistics/bounds.ts";
import { addToBar, type Bar, type Bin, barOf, binsFor, type Histogram, noBar } from "../statistics/histogram.ts";
import { type Estimate, estimateOf, meanOf, possibleMeans, shareOf } from "../statistics/intervals.ts";
import { outcomesOf, pairSides } from "../statistics/side-pairs.ts";
import { SHARES, withSpread } from "../statistics/spread.ts";
import { type Compared, type Learning, learningOf } from "./learning.ts";
import { sideInWords } from "./wording.ts";

/** The collectors that these charts are drawn from. */
export const CHARTED = { legend: true, distributions: true, sequence: true } as const;

/** The games that one set of rules has had so far. */
export type Sample = Collected<typeof CHARTED>;

/** One thing measured in each of several samples. A sample that has no such thing leaves a gap. */
export interface Figure {
  id: string;
  label: string;
  estimates: (Estimate | undefined)[];
}

export type Samples = readonly (Sample | undefined)[];

/** No id of the language has a space in it. */
export const FAILED_GAMES = "failed games";
/** What stands before a side's id in its figure's. */
export const SIDE = "side ";

const MOST_BINS = 20;
const MOST_LABEL_VALUES = 16;

function shareIn({ count, example }: Bar, games: number): Estimate {
  return { ...estimateOf(shareOf(count, Math.max(1, games))), example: count > 0 ? example : undefined };
}

/** With learnt bots, it has each training's own beside it, so that intervals can hold their spread. */
export type PooledHistogram = Histogram & { trainings?: Histogram[] };

export function histogramIn(
  sample: Sample | undefined,
  read: (distributions: Distributions) => Histogram | undefined,
): PooledHistogram | undefined {
  const whole = sample && read(sample.distributions);
  const trainings = whole && sample.trainings?.map(({ distributions }) => read(distributions)!);
  return trainings ? { ...whole!, trainings } : whole;
}

/** The trainings take a sample's games in turn. */
function gamesOfTraining({ games, trainings = [] }: Sample, training: number): number {
  return Math.ceil((games - training) / trainings.length);
}

/** Of all a sample's games. */
function shareOfGames(sample: Sample, read: (distributions: Distributions) => Bar | undefined): Estimate {
  const parts = sample.trainings?.map(({ distributions }, at) => ({
    total: read(distributions)?.count ?? 0,
    of: gamesOfTraining(sample, at),
  }));
  return withSpread(shareIn(read(sample.distributions) ?? noBar(), sample.games), parts, SHARES);
}

/** Of the games in a histogram. */
function shareOfBins(histogram: PooledHistogram, bins: readonly Bin[]): Estimate {
  const barIn = (own: Histogram): Bar => barOfAll(bins.map((bin) => barOf(own, bin)));
  const parts = histogram.trainings?.map((own) => ({ total: barIn(own).count, of: own.count }));
  return withSpread(shareIn(barIn(histogram), histogram.count), parts, SHARES);
}

export function meanIn(
  histogram: PooledHistogram | undefined,
  bounds: ValueBounds | undefined,
  divisor = 1,
): Estimate | undefined {
  if (!histogram || !bounds || histogram.count === 0) return undefined;
  const { bars, width, count, sum, squares } = histogram;
  const [first, last] = [Math.min(...bars.keys()), Math.max(...bars.keys())];
  const observed = {
    games: count,
    sum: BigInt(sum),
    squares: BigInt(squares),
    least: first * width,
    most: (last + 1) * width - 1,
  };
  const parts = histogram.trainings?.map((own) => ({ total: own.sum, of: own.count * divisor }));
  const mean = withSpread(meanOf(observed, bounds, divisor), parts, possibleMeans(observed, bounds, divisor));
  return { ...estimateOf(mean), example: bars.get(last)?.example };
}

export function labelOf({ id, name }: Named, language: string): string {
  return capitalised(inLanguage(name, language) || spaced(id));
}

/** What any of the samples names, in the order of the last. */
export function namedIn(samples: Samples, part: (legend: Legend) => readonly Named[]): Named[] {
  const all = [...new Set(samples.toReversed().flatMap((sample) => (sample ? part(sample.legend) : [])))];
  const firsts = new Map(all.toReversed().map((named) => [named.id, named]));
  return all.filter((named) => firsts.get(named.id) === named);
}

export function histogramOf(
  sample: Sample | undefined,
  part: "metrics" | "labels" | "lines",
  id: string,
): PooledHistogram | undefined {
  return histogramIn(sample, (own) => own[part][sample!.legend[part].findIndex((named) => named.id === id)]);
}

export function boundsIn(sample: Sample | undefined, part: "metrics" | "lines", id: string): ValueBounds | undefined {
  return sample?.legend[part].find((named) => named.id === id)?.bounds;
}

function barOfAll(bars: readonly Bar[]): Bar {
  const total = noBar();
  for (const { count, example } of bars) addToBar(total, count, example);
  return total;
}

/** The shares of all the games, so failed ones have a figure of their own if there are any. */
export function outcomeFigures(samples: Samples, language: string): Figure[] {
  const figure = (id: string, label: string, share: (sample: Sample) => Estimate): Figure => ({
    id,
    label,
    estimates: samples.map((sample) => sample && share(sample)),
  });
  const outcomes = namedIn(samples, (legend) => legend.outcomes).map((named) =>
    figure(named.id, labelOf(named, language), (sample) =>
      shareOfGames(sample, (own) => own.outcomes[sample.legend.outcomes.findIndex(({ id }) => id === named.id)]),
    ),
  );
  const failed = figure(FAILED_GAMES, "The rules failed", ({ failures, games }) => shareIn(barOfAll(failures), games));
  return failed.estimates.some((estimate) => estimate?.value) ? [...outcomes, failed] : outcomes;
}

/** A side's wins, with the outcomes that count for it in each sample. */
export interface SideFigure extends Figure {
  outcomes: string[][];
}

/** Of one sample, or of one before a change and one after. There are none if the outcomes say it all. */
export function sideFigures(samples: Samples, language: string): SideFigure[] {
  const present = samples.filter((sample) => sample !== undefined);
  const names = new Map(namedIn(samples, (legend) => legend.outcomes).map((named) => [named.id, named]));
  return pairSides(present[0]?.legend.sides ?? [], present.at(-1)?.legend.sides ?? []).map((pair) => {
    const outcomes = samples.map((sample) => (sample === present[0] ? pair.before : pair.after)?.outcomes ?? []);
    const wins = (sample: Sample, own: string[]): Estimate =>
      shareOfGames(sample, (each) =>
        barOfAll(each.outcomes.filter((_, at) => own.includes(sample.legend.outcomes[at]!.id))),
      );
    const all = outcomesOf(pair);
    const label =
      all.length > 1 ? capitalised(spaced(sideInWords(pair.id, all))) : labelOf(names.get(all[0]!)!, language);
    return {
      id: SIDE + pair.id,
      label,
      outcomes,
      estimates: samples.map((sample, at) => sample && wins(sample, outcomes[at]!)),
    };
  });
}

export function seatFigures(samples: Samples): Figure[] {
  const length = Math.max(0, ...samples.map((sample) => sample?.distributions.seats.length ?? 0));
  return Array.from({ length }, (_, seat) => ({
    id: `seat ${seat + 1}`,
    label: `Player ${seat + 1}`,
    estimates: samples.map((sample) => sample && shareOfGames(sample, (own) => own.seats[seat])),
  }));
}

/** One player's average points on each line. The example is the game with the most points on it. */
export function lineFigures(samples: Samples, language: string): Figure[] {
  return namedIn(samples, (legend) => legend.lines).map((named) => ({
    id: named.id,
    label: labelOf(named, language),
    estimates: samples.map((sample) =>
      meanIn(
        histogramOf(sample, "lines", named.id),
        boundsIn(sample, "lines", named.id),
        sample?.distributions.seats.length,
      ),
    ),
  }));
}

/** Each seat's average `aim`, if the rules have one. The example is the game that was worth most to that seat. */
export function aimFigures(samples: Samples): Figure[] {
  const length = Math.max(0, ...samples.map((sample) => sample?.distributions.aims.length ?? 0));
  return Array.from({ length }, (_, seat) => ({
    id: `aim ${seat + 1}`,
    label: `Player ${seat + 1}`,
    estimates: samples.map((sample) =>
      meanIn(
        histogramIn(sample, (own) => own.aims[seat]),
        sample?.legend.aim,
      ),
    ),
  }));
}

function binLabel({ from, to }: Bin): string {
  if (from === NO_NUMBER) return "none";
  return from === to ? String(from) : `${from} to ${to}`;
}

/** The share of the games in each bin, with the same bins for every histogram. A figure's id is its lowest number. */
export function binFigures(histograms: readonly (PooledHistogram | undefined)[]): Figure[] {
  const present = histograms.filter((histogram) => histogram !== undefined);
  return binsFor(present, MOST_BINS).map((bin) => ({
    id: String(bin.from),
    label: binLabel(bin),
    estimates: histograms.map((histogram) => histogram && shareOfBins(histogram, [bin])),
  }));
}

/** The share of the ended games with each value of a label. Where there are many values, the rarest are gathered. */
export function labelFigures(samples: Samples, id: string, language: string): Figure[] {
  const rows = new Map<string, { label: string; order: number; bars: Bar[]; bins: Bin[] }>();
  const histograms = samples.map((sample) => histogramOf(sample, "labels", id));
  for (const [side, histogram] of histograms.entries()) {
    const values = samples[side]?.legend.labels.find((label) => label.id === id)?.values;
    const width = histogram?.width ?? 1;
    for (const [key, bar] of histogram?.bars ?? []) {
      const named = width === 1 ? values?.[key] : undefined;
      const bin = { from: key * width, to: key * width + width - 1 };
      const label = named ? labelOf(named, language) : binLabel(bin);
      const row = rows.get(named?.id ?? label) ?? { label, order: key * width, bars: [], bins: [] };
      [row.bars[side], row.bins[side]] = [bar, bin];
      rows.set(named?.id ?? label, row);
    }
  }
  const commonest = [...rows].sort(([, a], [, b]) => barOfAll(b.bars.flat()).count - barOfAll(a.bars.flat()).count);
  const rare = commonest.splice(rows.size > MOST_LABEL_VALUES ? MOST_LABEL_VALUES - 1 : rows.size);
  const figure = (id: string, label: string, bins: (side: number) => Bin[]): Figure => ({
    id,
    label,
    estimates: histograms.map((histogram, side) => histogram && shareOfBins(histogram, bins(side))),
  });
  const others = figure("the others", `${rare.length} others`, (side) =>
    rare.flatMap(([, row]) => row.bins[side] ?? []),
  );
  return [
    ...commonest
      .sort(([, a], [, b]) => a.order - b.order)
      .map(([id, { label, bins }]) => figure(id, label, (side) => (bins[side] ? [bins[side]] : []))),
    ...(rare.length > 0 ? [others] : []),
  ];
}

/** The games of each training by themselves. There are none if no bot is learnt. */
export function samplesByTraining(sample: Sample): Sample[] {
  return (sample.trainings ?? []).map(({ distributions }, at) => ({
    ...sample,
    distributions,
    games: gamesOfTraining(sample, at),
    failures: [],
    trainings: undefined,
  }));
}

/** What to bear in mind of a sample's learnt bots, if it has any. */
export function learningIn(sample: Sample | undefined, language: string): Learning | undefined {
  if (!sample?.trainings) return undefined;
  const { legend, trainings } = sample;
  const each = samplesByTraining(sample);
  const metrics = legend.metrics.map((named) => ({
    label: labelOf(named, language),
    estimates: each.map((own) => meanIn(histogramOf(own, "metrics", named.id), named.bounds)),
  }));
  const sides = sideFigures([sample], language).flatMap(({ label, outcomes }, at) =>
    outcomes[0]!.length > 1
      ? [{ label, estimates: each.map((own) => sideFigures([own], language)[at]!.estimates[0]) }]
      : [],
  );
  const compared = (is: Compared["is"], figures: Pick<Figure, "label" | "estimates">[]): Compared[] =>
    figures.map(({ label, estimates }) => ({
      is,
      name: label,
      estimates: estimates.filter((own) => own !== undefined),
    }));
  const figures = [
    compared("side", sides),
    compared("outcome", outcomeFigures(each, language)),
    compared("metric", metrics),
    compared("seat", seatFigures(each)),
  ];
  return learningOf(
    trainings.map(({ verdict }) => verdict!),
    figures.flat(),
    each.at(-1)!.games,
  );
}
