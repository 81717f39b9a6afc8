import { sum } from "d3-array";
import { type BalanceExpectation, sidesShown } from "../../../dsl/model.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import type { SearchCounts } from "../../bots/search/search-counts.ts";
import type { TrainingVerdict } from "../../bots/trainings.ts";
import { firstAim, type Totals } from "../collectors/tally.ts";
import { measureBounds } from "../statistics/bounds.ts";
import {
  type Estimate,
  estimateOf,
  type Mean,
  meanOf,
  type Observed,
  possibleMeans,
  type Share,
  shareOf,
} from "../statistics/intervals.ts";
import { SHARES, withSpread } from "../statistics/spread.ts";
import { comparedIn, type Learning, learningOf, type TrainingFigures, trainingFiguresOf } from "./learning.ts";

/** The games that a side won, by any of its outcomes. */
export type SideShare = Share & { outcomes: string[] };

export interface Figures {
  games: number;
  /** Every declared outcome. */
  outcomes: Record<string, Share>;
  /** Only if some side can win by more than one outcome. */
  sides?: Record<string, SideShare>;
  /** The games in which each seat was among the winners. */
  seats: Share[];
  metrics: Record<string, Mean>;
  labels: Record<string, Record<string, number>>;
  /** The points of one player on each line. Only in a game with `scoring`. */
  scoring?: Record<string, Mean>;
  /** What the games were worth to each seat. Only in a game with an `aim`. */
  aims?: Mean[];
  /** Only if a search bot had a decision to make. */
  searches?: SearchCounts;
  /** Both only if some bot is learnt. */
  trainings?: TrainingFigures[];
  learning?: Learning;
}

export function observedIn({ games, sums, squares, least, most }: Totals, measure: number): Observed {
  return { games, sum: sums[measure]!, squares: squares[measure]!, least: least[measure]!, most: most[measure]! };
}

/** With `byTraining`, the totals of each training's own games, the intervals hold the trainings' spread. */
export function figuresOf(program: Program, totals: Totals, byTraining?: readonly Totals[]): Figures {
  const { game, players } = program;
  const { games } = totals;
  const byId = <Figure>(named: readonly { id: string }[], figure: (index: number) => Figure): Record<string, Figure> =>
    Object.fromEntries(named.map(({ id }, index) => [id, figure(index)]));
  const share = (count: (of: Totals) => number): Share => {
    const parts = byTraining?.map((own) => ({ total: count(own), of: own.games }));
    return withSpread(shareOf(count(totals), games), parts, SHARES);
  };
  const average = (index: number, divisor: number): Mean => {
    const [observed, bounds] = [observedIn(totals, index), measureBounds(program)[index]!];
    const parts = byTraining?.map((own) => ({ total: Number(own.sums[index]), of: own.games * divisor }));
    return withSpread(meanOf(observed, bounds, divisor), parts, possibleMeans(observed, bounds, divisor));
  };
  const sides = sidesShown(game);
  const sideShare = (index: number): SideShare => {
    const { outcomes } = sides[index]!;
    const wins = share((own) => sum(outcomes, (at) => own.outcomes[at]));
    return { ...wins, outcomes: outcomes.map((at) => game.outcomes[at]!.id) };
  };
  return {
    games,
    outcomes: byId(game.outcomes, (index) => share((own) => own.outcomes[index]!)),
    ...(sides.length > 0 && { sides: byId(sides, sideShare) }),
    seats: totals.seats.map((_, seat) => share((own) => own.seats[seat]!)),
    metrics: byId(game.metrics, (index) => average(index, 1)),
    labels: byId(game.labels, (index) =>
      Object.fromEntries([...totals.labels[index]!].sort(([a], [b]) => (a < b ? -1 : 1))),
    ),
    ...(game.scoring.length > 0 && {
      scoring: byId(game.scoring, (line) => average(game.metrics.length + line, players)),
    }),
    ...(game.aim && { aims: totals.seats.map((_, seat) => average(firstAim(program) + seat, 1)) }),
  };
}

/** The figures of a table, with each training's beside them if its bots are learnt. */
export function figuresOfTable(
  program: Program,
  {
    tally,
    searches,
    trainings,
  }: { tally: Totals; searches?: SearchCounts; trainings?: { tally: Totals; verdict?: TrainingVerdict }[] },
): Figures {
  const searched = searches && searches.decisions > 0 && { searches };
  if (!trainings?.[0]?.verdict) return { ...figuresOf(program, tally), ...searched };
  const [byTraining, verdicts] = [trainings.map((own) => own.tally), trainings.map(({ verdict }) => verdict!)];
  const each = byTraining.map((own) => figuresOf(program, own));
  return {
    ...figuresOf(program, tally, byTraining),
    ...searched,
    trainings: each.map((own, at) => trainingFiguresOf(own, verdicts[at]!)),
    learning: learningOf(verdicts, comparedIn(each), each.at(-1)!.games),
  };
}

/** The games in which a label had one of these values. */
export function labelShare(figures: Figures, id: string, values: readonly string[]): Share {
  const countIn = ({ labels }: Pick<Figures, "labels">): number => sum(values, (value) => labels[id]?.[value]);
  const parts = figures.trainings?.map((own) => ({ total: countIn(own), of: own.games }));
  return withSpread(shareOf(countIn(figures), figures.games), parts, SHARES);
}

/** The figure that an expectation or a target speaks of. `each player` has to be asked about seat by seat. */
export function estimateFor(subject: BalanceExpectation["subject"], figures: Figures): Estimate {
  const { seats, metrics, outcomes, sides } = figures;
  if (subject.is === "seat") return estimateOf(seats[subject.seat ?? 0]!);
  return estimateOf({ metric: metrics, outcome: outcomes, side: sides }[subject.is]![subject.id]!);
}
