import { max } from "d3-array";
import { spaced, uncapitalised } from "../../../dsl/source.ts";
import { LEARNING_STRENGTH } from "../../bots/learned/training/training.ts";
import { LEARNED, type TrainingVerdict } from "../../bots/trainings.ts";
import { formatOf } from "../../format/figures.ts";
import { canTell, type Estimate, estimateOf, type Mean, type Share, Z } from "../statistics/intervals.ts";
import { disagree, SHARES_APART } from "../statistics/spread.ts";
import type { Figures } from "./figures.ts";
import { sideInWords } from "./wording.ts";

/** The games of one training, as plain shares and averages, and how that training went. */
export interface TrainingFigures {
  games: number;
  outcomes: Record<string, number>;
  sides?: Record<string, number>;
  seats: number[];
  metrics: Record<string, number>;
  labels: Figures["labels"];
  stillImproving: boolean;
  noBetterThanRandom: boolean;
  /** After so many games of training, what one learnt seat among random ones gained on a random seat, in units of the aim. */
  curve: { games: number; gain: number }[];
}

/** A figure on which the trainings really differ. */
export interface Disagreement {
  is: "side" | "outcome" | "seat" | "metric";
  /** For people. */
  name: string;
  /** By training. */
  values: number[];
}

/** What to bear in mind of the figures of learnt bots. */
export interface Learning {
  trainings: number;
  strength: number;
  disagreements: Disagreement[];
  /** How many of the trainings. */
  stillImproving: number;
  noBetterThanRandom: number;
}

/** Two trainings' averages have to differ by this part of the scatter of single games to be worth saying. */
const MEANS_APART = 0.3;
const MOST_DISAGREEMENTS_SAID = 4;
const LONGER = 4;

function valuesOf(figures: Record<string, Share | Mean>): Record<string, number> {
  return Object.fromEntries(Object.entries(figures).map(([id, figure]) => [id, estimateOf(figure).value]));
}

export function trainingFiguresOf(
  figures: Figures,
  { curve, isImproving, beatsRandom }: TrainingVerdict,
): TrainingFigures {
  const { games, outcomes, sides, seats, metrics, labels } = figures;
  return {
    games,
    outcomes: valuesOf(outcomes),
    ...(sides && { sides: valuesOf(sides) }),
    seats: seats.map(({ share }) => share),
    metrics: valuesOf(metrics),
    labels,
    stillImproving: isImproving,
    noBetterThanRandom: !beatsRandom,
    curve: curve.map((point) => ({ games: point.games, gain: point.gain })),
  };
}

/** One figure, as each training's own games give it. */
export type Compared = Omit<Disagreement, "values"> & { estimates: Estimate[] };

/** `each` has the figures of each training's own games. */
export function comparedIn(each: readonly Figures[]): Compared[] {
  const { sides = {}, outcomes, metrics, seats } = each[0]!;
  const compared = (is: Compared["is"], name: string, read: (figures: Figures) => Share | Mean): Compared => ({
    is,
    name,
    estimates: each.map((figures) => estimateOf(read(figures))),
  });
  const sums = Object.entries(sides).filter(([, side]) => side.outcomes.length > 1);
  return [
    ...sums.map(([id, side]) => compared("side", spaced(sideInWords(id, side.outcomes)), (own) => own.sides![id]!)),
    ...Object.keys(outcomes).map((id) => compared("outcome", spaced(id), (own) => own.outcomes[id]!)),
    ...Object.keys(metrics).map((id) => compared("metric", spaced(id), (own) => own.metrics[id]!)),
    ...seats.map((_, seat) => compared("seat", `player ${seat + 1}`, (own) => own.seats[seat]!)),
  ];
}

function isDisputed({ is, estimates }: Compared, games: number): boolean {
  const margin = max(estimates.filter(canTell), ({ low, high }) => (high - low) / 2) ?? 0;
  return (
    games > 0 && disagree(estimates, is === "metric" ? (MEANS_APART * margin * Math.sqrt(games)) / Z : SHARES_APART)
  );
}

/** Each training has played at least `games` games for the figures. */
export function learningOf(
  verdicts: readonly TrainingVerdict[],
  figures: readonly Compared[] = [],
  games = 0,
): Learning {
  return {
    trainings: verdicts.length,
    strength: verdicts[0]?.strength ?? LEARNING_STRENGTH.usual,
    disagreements: figures
      .filter((figure) => isDisputed(figure, games))
      .map(({ is, name, estimates }) => ({ is, name, values: estimates.map(({ value }) => value) })),
    stillImproving: verdicts.filter(({ isImproving }) => isImproving).length,
    noBetterThanRandom: verdicts.filter(({ beatsRandom }) => !beatsRandom).length,
  };
}

function disagreementNote({ disagreements }: Learning): string {
  const said = disagreements.slice(0, MOST_DISAGREEMENTS_SAID);
  const figures = said.map(
    ({ is, name, values }) => `${name} ${values.map(formatOf(is !== "metric").value).join(" / ")}`,
  );
  const rest = disagreements.length - said.length;
  return `The trainings disagree, having settled on different ways to play, and the figures pool them. Training by training: ${figures.join("; ")}${rest > 0 ? `; and ${rest} more` : ""}.`;
}

/** In sentences. There are none for trainings that agreed, levelled off and beat random play. */
export function learningNotes(learning: Learning | undefined): string[] {
  if (!learning) return [];
  const { trainings, strength, disagreements, stillImproving, noBetterThanRandom } = learning;
  const among = (count: number): string => (count === trainings ? "" : ` in ${count} of ${trainings} trainings`);
  const longer = Math.min(LEARNING_STRENGTH.most, Math.max(LEARNING_STRENGTH.usual, LONGER * strength));
  const advice = longer > strength ? ` \`${LEARNED}:${longer}\` trains for longer.` : "";
  return [
    noBetterThanRandom > 0 &&
      `The bots played no better than random ones${among(noBetterThanRandom)}, as far as could be measured. So do not take these for the figures of skilled players: either choices count for little here, or the bots have not found how to play.${stillImproving > 0 ? "" : advice}`,
    stillImproving > 0 &&
      `Play was still improving when training ended${among(stillImproving)}, so better players may give other figures.${advice}`,
    disagreements.length > 0 && disagreementNote(learning),
  ].filter((note) => note !== false);
}

/** For the figures of one table among several: each note begins by saying which. */
export function learningNotesFor(which: string, learning: Learning | undefined): string[] {
  return learningNotes(learning).map((note) => `${which}: ${uncapitalised(note)}`);
}
