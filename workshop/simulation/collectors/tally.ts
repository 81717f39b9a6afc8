import { type BalanceExpectation } from "../../../dsl/model/game.ts";
import { sidesShown } from "../../../dsl/model/sides.ts";
import { HEAD, maskOf } from "../../../interpreter/ir/layout.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import type { Execution } from "../../../interpreter/runtime/execution.ts";
import { labelValue } from "../../../interpreter/runtime/results.ts";
import { addSearches, noSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import { boundsOf } from "../statistics/bounds.ts";
import {
  type Estimate,
  estimateOf,
  type Mean,
  meanOf,
  type Observed,
  type Share,
  shareOf,
} from "../statistics/intervals.ts";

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
  /** Only if a search bot had a decision to make. */
  searches?: SearchCounts;
}

/** Exact totals over ended games, so that the order in which they are added up makes no difference. */
export interface Totals {
  games: number;
  outcomes: number[];
  seats: number[];
  /** Of each metric, and then of each score line over all the players. */
  sums: bigint[];
  squares: bigint[];
  least: number[];
  most: number[];
  labels: Map<string, number>[];
  searches: SearchCounts;
}

export function noTotals({ game, players }: Program): Totals {
  const zeros = (): bigint[] => [...game.metrics, ...game.scoring].map(() => 0n);
  return {
    games: 0,
    outcomes: game.outcomes.map(() => 0),
    seats: Array.from({ length: players }, () => 0),
    sums: zeros(),
    squares: zeros(),
    least: zeros().map(() => Infinity),
    most: zeros().map(() => -Infinity),
    labels: game.labels.map(() => new Map<string, number>()),
    searches: noSearches(),
  };
}

function count(counts: Map<string, number>, value: string, games: number): void {
  counts.set(value, (counts.get(value) ?? 0) + games);
}

/** A metric, or past the metrics, a score line's total over the players. */
export function measured({ program: { game, layout, players }, state }: Execution, measure: number): number {
  const line = measure - game.metrics.length;
  if (line < 0) return state[layout.metrics.at + measure]!;
  let sum = 0;
  for (let seat = 0; seat < players; seat++) sum += state[layout.scores.at + seat * game.scoring.length + line]!;
  return sum;
}

/** Below this, a sum of squares is exact without a BigInt, and so is the sum of what was squared. */
export const EXACT = 2 ** 52;
const SMALL_LABELS = 64;

/** Counts ended games as fast as they can be played: nothing is allocated for a game. */
export class Tally {
  private readonly counted: Totals;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;
  private readonly labels: { mask: number; small: Float64Array; others: Map<number, number> }[];

  constructor(private readonly program: Program) {
    this.counted = noTotals(program);
    this.sums = new Float64Array(this.counted.sums.length);
    this.squares = new Float64Array(this.sums.length);
    this.labels = program.game.labels.map(({ routine }) => ({
      mask: maskOf(routine.result),
      small: new Float64Array(SMALL_LABELS),
      others: new Map(),
    }));
  }

  add(table: Execution): void {
    const { counted, sums, squares, labels } = this;
    const { state } = table;
    const { seats, least, most } = counted;
    const winners = state[HEAD.winners]!;
    counted.games++;
    counted.outcomes[state[HEAD.outcome]!]!++;
    for (let seat = 0; seat < seats.length; seat++) seats[seat]! += (winners >> seat) & 1;
    for (let measure = 0; measure < sums.length; measure++) {
      const value = measured(table, measure);
      if (value < least[measure]!) least[measure] = value;
      if (value > most[measure]!) most[measure] = value;
      if (squares[measure]! + value * value < EXACT) {
        sums[measure]! += value;
        squares[measure]! += value * value;
      } else {
        counted.sums[measure]! += BigInt(value);
        counted.squares[measure]! += BigInt(value) ** 2n;
      }
    }
    for (let label = 0; label < labels.length; label++) {
      const { mask, small, others } = labels[label]!;
      const value = state[table.program.layout.labels.at + label]! & mask;
      if (value >= 0 && value < SMALL_LABELS) small[value]!++;
      else others.set(value, (others.get(value) ?? 0) + 1);
    }
  }

  totals(searches = noSearches()): Totals {
    const { counted, sums, squares } = this;
    const labels = this.labels.map(({ small, others }, index) => {
      const counts = new Map<string, number>();
      for (const [value, games] of [...small.entries(), ...others])
        if (games > 0) count(counts, labelValue(this.program.game.labels[index]!, value), games);
      return counts;
    });
    return {
      games: counted.games,
      outcomes: [...counted.outcomes],
      seats: [...counted.seats],
      sums: counted.sums.map((sum, measure) => sum + BigInt(sums[measure]!)),
      squares: counted.squares.map((sum, measure) => sum + BigInt(squares[measure]!)),
      least: [...counted.least],
      most: [...counted.most],
      labels,
      searches,
    };
  }
}

export function addTotals(totals: Totals, more: Totals): void {
  totals.games += more.games;
  addSearches(totals.searches, more.searches);
  for (const part of ["outcomes", "seats"] as const)
    more[part].forEach((games, index) => (totals[part][index]! += games));
  for (const part of ["sums", "squares"] as const) more[part].forEach((sum, index) => (totals[part][index]! += sum));
  more.least.forEach((value, index) => (totals.least[index] = Math.min(totals.least[index]!, value)));
  more.most.forEach((value, index) => (totals.most[index] = Math.max(totals.most[index]!, value)));
  more.labels.forEach((counts, index) => counts.forEach((games, value) => count(totals.labels[index]!, value, games)));
}

export function observedIn({ games, sums, squares, least, most }: Totals, measure: number): Observed {
  return { games, sum: sums[measure]!, squares: squares[measure]!, least: least[measure]!, most: most[measure]! };
}

export function figuresOf(program: Program, totals: Totals): Figures {
  const { game, players } = program;
  const { games } = totals;
  const byId = <Figure>(named: readonly { id: string }[], figure: (index: number) => Figure): Record<string, Figure> =>
    Object.fromEntries(named.map(({ id }, index) => [id, figure(index)]));
  const average = (index: number, divisor: number): Mean =>
    meanOf(observedIn(totals, index), boundsOf(program)[index]!, divisor);
  const sides = sidesShown(game);
  const sideShare = (index: number): SideShare => {
    const { outcomes } = sides[index]!;
    const wins = outcomes.reduce((sum, at) => sum + totals.outcomes[at]!, 0);
    return { ...shareOf(wins, games), outcomes: outcomes.map((at) => game.outcomes[at]!.id) };
  };
  return {
    games,
    outcomes: byId(game.outcomes, (index) => shareOf(totals.outcomes[index]!, games)),
    ...(sides.length > 0 && { sides: byId(sides, sideShare) }),
    seats: totals.seats.map((wins) => shareOf(wins, games)),
    metrics: byId(game.metrics, (index) => average(index, 1)),
    labels: byId(game.labels, (index) =>
      Object.fromEntries([...totals.labels[index]!].sort(([a], [b]) => (a < b ? -1 : 1))),
    ),
    ...(game.scoring.length > 0 && {
      scoring: byId(game.scoring, (line) => average(game.metrics.length + line, players)),
    }),
    ...(totals.searches.decisions > 0 && { searches: { ...totals.searches } }),
  };
}

/** The figure that an expectation or a target speaks of. `each player` has to be asked about seat by seat. */
export function estimateFor(subject: BalanceExpectation["subject"], figures: Figures): Estimate {
  const { seats, metrics, outcomes, sides } = figures;
  if (subject.is === "seat") return estimateOf(seats[subject.seat ?? 0]!);
  return estimateOf({ metric: metrics, outcome: outcomes, side: sides }[subject.is]![subject.id]!);
}
