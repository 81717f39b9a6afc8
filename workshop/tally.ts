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

class Total {
  private sum = 0n;
  private squares = 0n;

  add(value: number): void {
    const exact = BigInt(value);
    this.sum += exact;
    this.squares += exact * exact;
  }

  mean(games: number, divisor = 1): Mean {
    const { mean, low, high } = meanOf(this.sum, this.squares, games);
    return { mean: mean / divisor, low: low / divisor, high: high / divisor };
  }
}

/** Exact totals over ended games, in memory that does not grow with their number. */
export class Tally {
  games = 0;
  private readonly outcomes: number[];
  private readonly seats: number[];
  private readonly metrics: Total[];
  private readonly lines: Total[];
  private readonly labels: Map<string, number>[];

  constructor(private readonly program: Program) {
    const { game, players } = program;
    this.outcomes = game.outcomes.map(() => 0);
    this.seats = Array.from({ length: players }, () => 0);
    this.metrics = game.metrics.map(() => new Total());
    this.lines = game.scoring.map(() => new Total());
    this.labels = game.labels.map(() => new Map<string, number>());
  }

  add({ state }: Table): void {
    const { game, layout } = this.program;
    this.games++;
    this.outcomes[state[HEAD.outcome]!]!++;
    for (const seat of this.seats.keys()) if (state[HEAD.winners]! & (1 << seat)) this.seats[seat]!++;
    this.metrics.forEach((total, index) => total.add(state[layout.metrics.at + index]!));
    this.lines.forEach((total, line) =>
      total.add(
        this.seats.reduce((sum, _, seat) => sum + state[layout.scores.at + seat * this.lines.length + line]!, 0),
      ),
    );
    this.labels.forEach((counts, index) => {
      const value = labelValue(game.labels[index]!, state[layout.labels.at + index]!);
      counts.set(value, (counts.get(value) ?? 0) + 1);
    });
  }

  figures(): Figures {
    const { games } = this;
    const { game, players } = this.program;
    const byId = <Figure>(
      named: readonly { id: string }[],
      figure: (index: number) => Figure,
    ): Record<string, Figure> => Object.fromEntries(named.map(({ id }, index) => [id, figure(index)]));
    return {
      games,
      outcomes: byId(game.outcomes, (index) => shareOf(this.outcomes[index]!, games)),
      seats: this.seats.map((count) => shareOf(count, games)),
      metrics: byId(game.metrics, (index) => this.metrics[index]!.mean(games)),
      labels: byId(game.labels, (index) =>
        Object.fromEntries([...this.labels[index]!].sort(([a], [b]) => (a < b ? -1 : 1))),
      ),
      ...(game.scoring.length > 0 && {
        scoring: byId(game.scoring, (index) => this.lines[index]!.mean(games, players)),
      }),
    };
  }
}
