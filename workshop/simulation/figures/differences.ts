import { sidesOf } from "../../../dsl/model/sides.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import { type PairedTotals, pairMeasures } from "../collectors/paired-tally.ts";
import { measureBounds } from "../statistics/bounds.ts";
import type { Interval, Mean } from "../statistics/intervals.ts";
import { type Measured, meanChange, shareChange } from "../statistics/paired-intervals.ts";
import { namedSides, outcomesOf, pairSides } from "../statistics/side-pairs.ts";
import { type Figures, figuresOf, observedIn } from "./figures.ts";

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

/** A metric or score line that one side lacks. */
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
  before: Figures;
  after: Figures;
}

type Programs = readonly [before: Program, after: Program];

/** `isSame` says that the rules are known not to differ. Only then can an interval have no width. */
export function differencesOf(programs: Programs, totals: PairedTotals, isSame: boolean): Differences {
  return new Pairs(programs, totals, isSame).differences();
}

class Pairs {
  constructor(
    private readonly programs: Programs,
    private readonly totals: PairedTotals,
    private readonly isSame: boolean,
  ) {}

  differences(): Differences {
    const { programs, totals } = this;
    const [before, after] = [figuresOf(programs[0], totals.before), figuresOf(programs[1], totals.after)];
    const { game, players } = programs[1];
    const isEven = players === programs[0].players;
    const seatChange = (both: number, seat: number): Difference =>
      this.shares(totals.before.seats[seat]!, totals.after.seats[seat]!, both);
    return {
      outcomes: this.outcomes(),
      sides: this.sides(),
      seats: isEven ? totals.sharedWins.map(seatChange) : [],
      metrics: this.means(before.metrics, after.metrics, 0, 1),
      scoring: isEven ? this.means(before.scoring ?? {}, after.scoring ?? {}, game.metrics.length, players) : {},
      before,
      after,
    };
  }

  private difference(before: number, after: number, delta: number, interval: Interval, differs: boolean): Difference {
    const { low, high } = this.isSame && !differs ? { low: 0, high: 0 } : interval;
    return { before, after, delta, low, high, withinNoise: low <= 0 && high >= 0 };
  }

  private shares(before: number, after: number, both: number): Difference {
    const games = this.totals.after.games;
    const interval = shareChange(after - both, before - both, games);
    return this.difference(
      before / games,
      after / games,
      (after - before) / games,
      interval,
      before + after > 2 * both,
    );
  }

  /** The share of the games that ended with one of these outcomes. Rules that lack the thing have no list. */
  private endedWith(was: readonly string[] | undefined, is: readonly string[] | undefined): Difference {
    const [earlier, later] = [this.programs[0].game.outcomes, this.programs[1].game.outcomes];
    let [before, after, both] = [0, 0, 0];
    for (const [at, games] of this.totals.endings.entries()) {
      const didCount = was?.includes(earlier[Math.floor(at / later.length)]!.id);
      const doesCount = is?.includes(later[at % later.length]!.id);
      if (didCount) before += games;
      if (doesCount) after += games;
      if (didCount && doesCount) both += games;
    }
    return { ...this.shares(before, after, both), ...(!was && { only: "after" }), ...(!is && { only: "before" }) };
  }

  private outcomes(): Record<string, Difference> {
    const [was = [], is = []] = this.programs.map(({ game }) => game.outcomes.map(({ id }) => id));
    const among = (ids: string[], id: string): string[] | undefined => (ids.includes(id) ? [id] : undefined);
    return Object.fromEntries([...is, ...was].map((id) => [id, this.endedWith(among(was, id), among(is, id))]));
  }

  private sides(): Differences["sides"] {
    const [was = [], is = []] = this.programs.map(({ game }) => namedSides(sidesOf(game), game.outcomes));
    const sides = pairSides(was, is).map((pair): [string, SideDifference] => [
      pair.id,
      { ...this.endedWith(pair.before?.outcomes, pair.after?.outcomes), outcomes: outcomesOf(pair) },
    ]);
    return sides.length > 0 ? Object.fromEntries(sides) : undefined;
  }

  /** `first` is the place of the first of them among the measures. A score line is totalled over `players`. */
  private means(
    before: Record<string, Mean>,
    after: Record<string, Mean>,
    first: number,
    players: number,
  ): Differences["metrics"] {
    const { totals, programs } = this;
    const { games } = totals.after;
    const measures = pairMeasures(programs[0].game, programs[1].game);
    const earlier = new Map(Object.entries(before));
    const unpaired = { before: null, after: null, delta: null, low: null, high: null, withinNoise: false } as const;
    const measured = (side: 0 | 1, index: number): Measured => ({
      observed: observedIn(side === 0 ? totals.before : totals.after, index),
      bounds: measureBounds(programs[side])[index]!,
    });
    const now = Object.entries(after).map(([id, is], offset): [string, Difference | Unpaired] => {
      const [was, index] = [earlier.get(id), first + offset];
      earlier.delete(id);
      if (!was) return [id, { ...unpaired, after: is.mean, only: "after" }];
      const [old, fresh, squares] = [measured(0, measures[index]!), measured(1, index), totals.squares[index]!];
      const { low, high } = meanChange(old, fresh, squares);
      const delta = Number(fresh.observed.sum - old.observed.sum) / games / players;
      return [
        id,
        this.difference(was.mean, is.mean, delta, { low: low / players, high: high / players }, squares > 0n),
      ];
    });
    const gone = [...earlier].map(([id, { mean }]): [string, Unpaired] => [
      id,
      { ...unpaired, before: mean, only: "before" },
    ]);
    return Object.fromEntries([...now, ...gone]);
  }
}
