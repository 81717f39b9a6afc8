import { type Execution, HEAD, labelValue, maskOf, type Program } from "../../../interpreter/runtime.ts";
import type { Collection, Collector } from "./collector.ts";

/** Exact totals over ended games, so that the order in which they are added up makes no difference. */
export interface Totals {
  games: number;
  outcomes: number[];
  seats: number[];
  /** Of each metric, then of each score line over all the players, and then of each seat's `aim`, if there is one. */
  sums: bigint[];
  squares: bigint[];
  least: number[];
  most: number[];
  labels: Map<string, number>[];
}

/** The place of the first seat's aim among the measures. */
export function firstAim({ game }: Program): number {
  return game.metrics.length + game.scoring.length;
}

function noTotals(program: Program): Totals {
  const { game, layout, players } = program;
  const zeros = (): bigint[] => Array.from({ length: firstAim(program) + layout.aims.size }, () => 0n);
  return {
    games: 0,
    outcomes: game.outcomes.map(() => 0),
    seats: Array.from({ length: players }, () => 0),
    sums: zeros(),
    squares: zeros(),
    least: zeros().map(() => Infinity),
    most: zeros().map(() => -Infinity),
    labels: game.labels.map(() => new Map<string, number>()),
  };
}

function count(counts: Map<string, number>, value: string, games: number): void {
  counts.set(value, (counts.get(value) ?? 0) + games);
}

/** A metric, or past the metrics, a score line's total over the players, or past those, a seat's aim. */
export function measured({ program: { game, layout, players }, state }: Execution, measure: number): number {
  const line = measure - game.metrics.length;
  if (line < 0) return state[layout.metrics.at + measure]!;
  if (line >= game.scoring.length) return state[layout.aims.at + line - game.scoring.length]!;
  let sum = 0;
  for (let seat = 0; seat < players; seat++) sum += state[layout.scores.at + seat * game.scoring.length + line]!;
  return sum;
}

/** Below this, a sum of squares is exact without a BigInt, and so is the sum of what was squared. */
export const EXACT = 2 ** 52;
const SMALL_LABELS = 64;

/** Counts ended games as fast as they can be played: nothing is allocated for a game. */
export class Tally implements Collection<Totals> {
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

  result(): Totals {
    const { counted, sums, squares } = this;
    const labels = this.labels.map(({ small, others }, index) => {
      const counts = new Map<string, number>();
      for (const [value, games] of [...small.entries(), ...others])
        if (games > 0) count(counts, labelValue(this.program.game.labels[index]!, value), games);
      return counts;
    });
    return {
      ...counted,
      sums: counted.sums.map((sum, measure) => sum + BigInt(sums[measure]!)),
      squares: counted.squares.map((sum, measure) => sum + BigInt(squares[measure]!)),
      labels,
    };
  }
}

export function addTotals(totals: Totals, more: Totals): void {
  totals.games += more.games;
  for (const part of ["outcomes", "seats"] as const)
    more[part].forEach((games, index) => (totals[part][index]! += games));
  for (const part of ["sums", "squares"] as const) more[part].forEach((sum, index) => (totals[part][index]! += sum));
  more.least.forEach((value, index) => (totals.least[index] = Math.min(totals.least[index]!, value)));
  more.most.forEach((value, index) => (totals.most[index] = Math.max(totals.most[index]!, value)));
  more.labels.forEach((counts, index) => counts.forEach((games, value) => count(totals.labels[index]!, value, games)));
}

export const tally: Collector<true, Totals> = { start: ({ program }) => new Tally(program), merge: addTotals };
