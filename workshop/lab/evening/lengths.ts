import { greatest, groups, max, sort } from "d3-array";
import { clockOf } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { percent, wholePercent } from "../../format/figures.ts";
import type { GamePace } from "../../simulation/collectors/pace.ts";
import { addValue, barOf, binsFor, noHistogram } from "../../simulation/statistics/histogram.ts";
import type { Block } from "../report/blocks.ts";
import { gameToWatch, type SectionContext, WEIGHT } from "../report/section.ts";
import type { Measured, Sample } from "./sample.ts";

const PERCENTILES = { "5%": 0.05, "25%": 0.25, half: 0.5, "75%": 0.75, "95%": 0.95, all: 1 };
/**
 * An ending is very early within this part of a full game's length, or in the first day, round or the like. A full
 * game is one that three in four do not outlast. It is a flaw in more than `share` of games, if a full one is not short.
 */
const EARLY = { part: 1 / 5, share: 0.05, fullUnits: 3, fullBeats: 20 };
const MOST_BARS = 16;

/** The least of the numbers that a share of them do not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return sort(values)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? 0;
}

function histogramOf(lengths: readonly number[], unit: string): Block {
  const histogram = noHistogram();
  lengths.forEach((length, index) => addValue(histogram, length, index));
  const bars = binsFor([histogram], MOST_BARS).map((bin) => ({
    label: bin.from === bin.to ? String(bin.from) : `${bin.from}–${bin.to}`,
    share: barOf(histogram, bin).count / lengths.length,
  }));
  return { is: "histogram", title: "How long practised players' games last", across: `${unit}s`, bars, isDetail: true };
}

/** The spread of lengths, in the game's own unit if it has one, and games that are over before they have got going. */
export function lengths(
  context: SectionContext,
  sample: Sample<GamePace>,
  novices: readonly GamePace[],
  z: number,
): Measured {
  const { rules } = context.game;
  const clock = clockOf(rules);
  const unit = clock?.unit ?? "decision";
  const lengthOf = ({ units, beats }: GamePace): number => (clock ? units : beats);
  const [own, random] = [sample.games.map(lengthOf), novices.map(lengthOf)];
  const [low, usual, high] = [0.05, 0.5, 0.95].map((share) => percentile(own, share)) as [number, number, number];
  const spread = low === high ? "" : `, and nine in ten last from ${low} to ${high}`;
  const text = own.every((length) => length === usual)
    ? `Every game lasts ${counted(usual, unit)}.`
    : `A usual game lasts ${counted(usual, unit)}${spread}. The longest took ${max(own)}.`;
  const blocks: Block[] = [
    { is: "sentence", text },
    {
      is: "table",
      title: `The ${unit}s within which games are over`,
      heading: ["players", ...Object.keys(PERCENTILES)],
      rows: Object.entries({ practised: own, random }).map(([who, each]) => [
        who,
        ...Object.values(PERCENTILES).map((share) => String(percentile(each, share))),
      ]),
      isDetail: true,
    },
    ...(low === high ? [] : [histogramOf(own, unit)]),
  ];
  // Practised players may cut most games short, so with a clock, random ones show how long the rules were meant to run.
  const full = Math.max(percentile(own, 0.75), clock ? percentile(random, 0.5) : 0);
  const bound = clock ? Math.max(1, Math.floor(EARLY.part * percentile(own, 0.75))) : Math.floor(EARLY.part * full);
  const soonest = max(own.filter((length) => length <= bound)) ?? bound;
  const isEarly = (game: GamePace): boolean => lengthOf(game) <= soonest;
  const isLong = full >= (clock ? EARLY.fullUnits : EARLY.fullBeats);
  const early = sample.games.filter(isEarly);
  if (!isLong || early.length === 0) return { findings: [], unjudged: [], blocks };
  const figure = sample.rate(isEarly);
  const when = soonest === 1 && clock ? `on ${unit} 1` : `within ${counted(soonest, unit)}`;
  const [outcome, examples] = greatest(
    groups(early, (game) => game.outcome),
    ([, games]) => games.length,
  )!;
  const { id, span } = rules.outcomes[outcome]!;
  const pointers = {
    place: rulePlace(span),
    record: gameToWatch(context, context.practised.seating, examples[0]!.index),
  };
  if (!sample.isSurelyOver(EARLY.share, isEarly, z)) {
    blocks.push({
      is: "sentence",
      text: `${percent(figure.share)} of games end ${when}.`,
      ...pointers,
      isDetail: true,
    });
    return { findings: [], unjudged: [], blocks };
  }
  const ending = examples.length === early.length ? "All" : wholePercent(examples.length / early.length);
  const finding = {
    check: "early" as const,
    subject: "early-endings",
    message: `${wholePercent(figure.share)} of games end ${when}, before they have got going.`,
    evidence: `${percent(figure.share)} of ${counted(figure.of, "game")} between practised players, and ${percent(novices.filter(isEarly).length / novices.length)} between random ones. ${ending} of the former end in \`${id}\`.`,
    figure,
    weight: WEIGHT.hurts + 20 * Math.min(1, 4 * figure.share),
    ...pointers,
  };
  return { findings: [finding], unjudged: [], blocks };
}
