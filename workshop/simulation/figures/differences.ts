import { cross, sum } from "d3-array";
import { sidesOf } from "../../../dsl/model.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { type PairedTotals, pairMeasures } from "../collectors/paired-tally.ts";
import { firstAim } from "../collectors/tally.ts";
import type { TrainingResults } from "../runner/collected.ts";
import { measureBounds } from "../statistics/bounds.ts";
import type { Interval } from "../statistics/intervals.ts";
import { meanChange, shareChange } from "../statistics/paired-intervals.ts";
import { type NamedSide, namedSides, outcomesOf, pairSides } from "../statistics/side-pairs.ts";
import { type Part, SHARE_CHANGES, withSpread } from "../statistics/spread.ts";
import { type Figures, figuresOfTable, observedIn } from "./figures.ts";

/** `low` and `high` bound the delta, with 95% confidence, and are infinite if the games cannot tell. An outcome that one side lacks has a share of 0 there. */
export interface Difference extends Interval {
  before: number;
  after: number;
  delta: number;
  withinNoise: boolean;
  only?: "before" | "after";
}

/** The wins of those who win together, by any of these outcomes. */
export type SideDifference = Difference & { outcomes: string[] };

/** A metric, score line or aim that one side lacks. */
export interface Unpaired {
  before: number | null;
  after: number | null;
  delta: null;
  low: null;
  high: null;
  withinNoise: false;
  only: "before" | "after";
}

export interface Differences {
  outcomes: Record<string, Difference>;
  /** Only if those who win together do so by more than one outcome, under either rules or between the two. */
  sides?: Record<string, SideDifference>;
  /** Empty if the numbers of players differ. */
  seats: Difference[];
  metrics: Record<string, Difference | Unpaired>;
  scoring: Record<string, Difference | Unpaired>;
  /** By seat. Only if either rules have an `aim`, and the numbers of players are the same. */
  aims?: (Difference | Unpaired)[];
  before: Figures;
  after: Figures;
}

/** The pairs of games that had something on the earlier side, on the later, and on both. */
type PairCounts = [earlier: number, later: number, both: number];

/**
 * `isSame` says that the rules are known not to differ. Only then can an interval have no width. The same luck does not
 * cancel what two trainings happened to learn, so with learnt bots each pair of trainings is one observation of a change.
 */
export function differencesOf(
  programs: readonly [Program, Program],
  totals: PairedTotals,
  isSame: boolean,
  trainings?: readonly TrainingResults<{ pairedTally: true }>[],
): Differences {
  const [was, is] = programs;
  const figuresOn = (program: Program, side: "before" | "after", of: "baselineVerdict" | "verdict"): Figures =>
    figuresOfTable(program, {
      tally: totals[side],
      trainings: trainings?.map((own) => ({ tally: own.pairedTally[side], verdict: own[of] })),
    });
  const [before, after] = [figuresOn(was, "before", "baselineVerdict"), figuresOn(is, "after", "verdict")];
  const partsOf = (change: (own: PairedTotals) => number, divisor = 1): Part[] | undefined =>
    trainings?.map(({ pairedTally: own }) => ({ total: change(own), of: own.after.games * divisor }));
  const { games } = after;
  const measures = pairMeasures(was, is);

  const noise = (interval: Interval, differs: boolean): Pick<Difference, "low" | "high" | "withinNoise"> => {
    const { low, high } = isSame && !differs ? { low: 0, high: 0 } : interval;
    return { low, high, withinNoise: low <= 0 && high >= 0 };
  };

  const shares = (countsIn: (own: PairedTotals) => PairCounts): Difference => {
    const [earlier, later, both] = countsIn(totals);
    const parts = partsOf((own) => countsIn(own)[1] - countsIn(own)[0]);
    const interval = withSpread(shareChange(later - both, earlier - both, games), parts, SHARE_CHANGES);
    return {
      before: earlier / games,
      after: later / games,
      delta: (later - earlier) / games,
      ...noise(interval, earlier + later > 2 * both),
    };
  };

  /** The share of the games that ended with one of these outcomes. Rules that lack the thing have no list. */
  const endedWith = (old: readonly string[] | undefined, fresh: readonly string[] | undefined): Difference => {
    const counts = cross(was.game.outcomes, is.game.outcomes, (a, b) => [old?.includes(a.id), fresh?.includes(b.id)]);
    const pairsOn = ({ endings }: PairedTotals, ...sides: number[]): number =>
      sum(endings, (pairs, at) => (sides.every((side) => counts[at]![side]) ? pairs : 0));
    return {
      ...shares((own) => [pairsOn(own, 0), pairsOn(own, 1), pairsOn(own, 0, 1)]),
      ...(!old && { only: "after" }),
      ...(!fresh && { only: "before" }),
    };
  };

  /** `first` is the place of the first of them among the measures. A score line is totalled over `players`. */
  const means = (part: "metrics" | "scoring" | "aims", first: number, players: number): Differences["metrics"] => {
    const earlier = new Map(Object.entries(before[part] ?? {}));
    const unpaired = { before: null, after: null, delta: null, low: null, high: null, withinNoise: false } as const;
    const now = Object.entries(after[part] ?? {}).map(([id, { mean }], offset): [string, Difference | Unpaired] => {
      const [former, at] = [earlier.get(id), first + offset];
      earlier.delete(id);
      if (!former) return [id, { ...unpaired, after: mean, only: "after" }];
      const old = { observed: observedIn(totals.before, measures[at]!), bounds: measureBounds(was)[measures[at]!]! };
      const fresh = { observed: observedIn(totals.after, at), bounds: measureBounds(is)[at]! };
      const { low, high } = meanChange(old, fresh, totals.squares[at]!);
      const delta = Number(fresh.observed.sum - old.observed.sum) / games / players;
      const parts = partsOf((own) => Number(own.after.sums[at]! - own.before.sums[measures[at]!]!), players);
      const interval = noise(withSpread({ low: low / players, high: high / players }, parts), totals.squares[at]! > 0n);
      return [id, { before: former.mean, after: mean, delta, ...interval }];
    });
    for (const [id, { mean }] of earlier) now.push([id, { ...unpaired, before: mean, only: "before" }]);
    return Object.fromEntries(now);
  };

  const among = ({ game }: Program, id: string): string[] | undefined =>
    game.outcomes.some((outcome) => outcome.id === id) ? [id] : undefined;
  const outcomes = [...is.game.outcomes, ...was.game.outcomes].map(
    ({ id }) => [id, endedWith(among(was, id), among(is, id))] as const,
  );
  const sidesIn = ({ game }: Program): NamedSide[] => namedSides(sidesOf(game), game.outcomes);
  const sides = pairSides(sidesIn(was), sidesIn(is)).map((pair): [string, SideDifference] => [
    pair.id,
    { ...endedWith(pair.before?.outcomes, pair.after?.outcomes), outcomes: outcomesOf(pair) },
  ]);
  const isEven = was.players === is.players;
  return {
    outcomes: Object.fromEntries(outcomes),
    sides: sides.length > 0 ? Object.fromEntries(sides) : undefined,
    seats: isEven
      ? totals.sharedWins.map((_, seat) =>
          shares((own) => [own.before.seats[seat]!, own.after.seats[seat]!, own.sharedWins[seat]!]),
        )
      : [],
    metrics: means("metrics", 0, 1),
    scoring: isEven ? means("scoring", is.game.metrics.length, is.players) : {},
    ...(isEven && (was.game.aim ?? is.game.aim) && { aims: Object.values(means("aims", firstAim(is), 1)) }),
    before,
    after,
  };
}
