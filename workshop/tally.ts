import { HEAD } from "../interpreter/layout.ts";
import type { Program } from "../interpreter/lowered.ts";
import { labelValue } from "../interpreter/results.ts";
import type { Table } from "../interpreter/table.ts";
import { type Mean, meanOf, type Share, shareOf } from "./intervals.ts";

export interface Figures {
  games: number;
  /** Every declared outcome. */
  outcomes: Record<string, Share>;
  /** The games in which each seat was among the winners. */
  seats: Share[];
  metrics: Record<string, Mean>;
  labels: Record<string, Record<string, number>>;
  /** The points of one player on each line. Only in a game with `scoring`. */
  scoring?: Record<string, Mean>;
}

/** Exact totals over ended games, so that the order in which they are added up makes no difference. */
export interface Totals {
  games: number;
  outcomes: number[];
  seats: number[];
  /** Of each metric, and then of each score line over all the players. */
  sums: bigint[];
  squares: bigint[];
  labels: Map<string, number>[];
}

export function noTotals({ game, players }: Program): Totals {
  const zeros = (): bigint[] => [...game.metrics, ...game.scoring].map(() => 0n);
  return {
    games: 0,
    outcomes: game.outcomes.map(() => 0),
    seats: Array.from({ length: players }, () => 0),
    sums: zeros(),
    squares: zeros(),
    labels: game.labels.map(() => new Map<string, number>()),
  };
}

function count(counts: Map<string, number>, value: string, games: number): void {
  counts.set(value, (counts.get(value) ?? 0) + games);
}

export function addGame(totals: Totals, { program: { game, layout }, state }: Table): void {
  const { seats } = totals;
  totals.games++;
  totals.outcomes[state[HEAD.outcome]!]!++;
  for (const seat of seats.keys()) if (state[HEAD.winners]! & (1 << seat)) seats[seat]!++;
  const lines = game.scoring.length;
  const values = [
    ...game.metrics.map((_, index) => state[layout.metrics.at + index]!),
    ...game.scoring.map((_, line) =>
      seats.reduce((sum, _, seat) => sum + state[layout.scores.at + seat * lines + line]!, 0),
    ),
  ];
  for (const [index, value] of values.entries()) {
    totals.sums[index]! += BigInt(value);
    totals.squares[index]! += BigInt(value) ** 2n;
  }
  game.labels.forEach((label, index) =>
    count(totals.labels[index]!, labelValue(label, state[layout.labels.at + index]!), 1),
  );
}

export function addTotals(totals: Totals, more: Totals): void {
  totals.games += more.games;
  for (const part of ["outcomes", "seats"] as const)
    more[part].forEach((games, index) => (totals[part][index]! += games));
  for (const part of ["sums", "squares"] as const) more[part].forEach((sum, index) => (totals[part][index]! += sum));
  more.labels.forEach((counts, index) => counts.forEach((games, value) => count(totals.labels[index]!, value, games)));
}

export function figuresOf({ game, players }: Program, totals: Totals): Figures {
  const { games } = totals;
  const byId = <Figure>(named: readonly { id: string }[], figure: (index: number) => Figure): Record<string, Figure> =>
    Object.fromEntries(named.map(({ id }, index) => [id, figure(index)]));
  const average = (index: number, divisor: number): Mean => {
    const { mean, low, high } = meanOf(totals.sums[index]!, totals.squares[index]!, games);
    return { mean: mean / divisor, low: low / divisor, high: high / divisor };
  };
  return {
    games,
    outcomes: byId(game.outcomes, (index) => shareOf(totals.outcomes[index]!, games)),
    seats: totals.seats.map((wins) => shareOf(wins, games)),
    metrics: byId(game.metrics, (index) => average(index, 1)),
    labels: byId(game.labels, (index) =>
      Object.fromEntries([...totals.labels[index]!].sort(([a], [b]) => (a < b ? -1 : 1))),
    ),
    ...(game.scoring.length > 0 && {
      scoring: byId(game.scoring, (line) => average(game.metrics.length + line, players)),
    }),
  };
}
