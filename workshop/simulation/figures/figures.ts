import { type BalanceExpectation, sidesShown } from "../../../dsl/model.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import type { SearchCounts } from "../../bots/search/search-counts.ts";
import { firstAim, type Totals } from "../collectors/tally.ts";
import { measureBounds } from "../statistics/bounds.ts";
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
  /** What the games were worth to each seat. Only in a game with an `aim`. */
  aims?: Mean[];
  /** Only if a search bot had a decision to make. */
  searches?: SearchCounts;
}

export function observedIn({ games, sums, squares, least, most }: Totals, measure: number): Observed {
  return { games, sum: sums[measure]!, squares: squares[measure]!, least: least[measure]!, most: most[measure]! };
}

export function figuresOf(program: Program, totals: Totals, searches?: SearchCounts): Figures {
  const { game, players } = program;
  const { games } = totals;
  const byId = <Figure>(named: readonly { id: string }[], figure: (index: number) => Figure): Record<string, Figure> =>
    Object.fromEntries(named.map(({ id }, index) => [id, figure(index)]));
  const average = (index: number, divisor: number): Mean =>
    meanOf(observedIn(totals, index), measureBounds(program)[index]!, divisor);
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
    ...(game.aim && { aims: totals.seats.map((_, seat) => average(firstAim(program) + seat, 1)) }),
    ...(searches && searches.decisions > 0 && { searches }),
  };
}

/** The figure that an expectation or a target speaks of. `each player` has to be asked about seat by seat. */
export function estimateFor(subject: BalanceExpectation["subject"], figures: Figures): Estimate {
  const { seats, metrics, outcomes, sides } = figures;
  if (subject.is === "seat") return estimateOf(seats[subject.seat ?? 0]!);
  return estimateOf({ metric: metrics, outcome: outcomes, side: sides }[subject.is]![subject.id]!);
}
