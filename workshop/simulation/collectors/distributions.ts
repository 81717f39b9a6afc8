import type { Diagnostic } from "../../../dsl/source/diagnostic.ts";
import { addSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import { addHistogram, addToBar, type Bar, type Histogram } from "../statistics/histogram.ts";

/** The games in which the rules went wrong at one place. The diagnostic is the earliest game's. */
export interface Failure extends Bar {
  diagnostic: Diagnostic;
}

/** How the games of a run are spread over everything that is charted, with an example of each. Plain data, of bounded size. */
export interface Spread {
  /** Failed ones too. */
  games: number;
  outcomes: Bar[];
  /** The games in which each seat was among the winners. */
  seats: Bar[];
  /** In decisions. */
  length: Histogram;
  metrics: Histogram[];
  labels: Histogram[];
  /** The points on each score line, of all the players together. */
  lines: Histogram[];
  /** The winner's points less the best of the others', and 0 for a shared win. Games that nobody wins have none. */
  margin: Histogram;
  failures: Failure[];
  searches: SearchCounts;
}

export function addFailure({ failures }: Pick<Spread, "failures">, more: Failure): void {
  const { file, line, column } = more.diagnostic;
  const known = failures.find(({ diagnostic: at }) => at.file === file && at.line === line && at.column === column);
  if (!known) {
    failures.push({ ...more });
    return;
  }
  if (more.example < known.example) known.diagnostic = more.diagnostic;
  addToBar(known, more.count, more.example);
}

export function addSpread(spread: Spread, more: Spread): void {
  spread.games += more.games;
  addSearches(spread.searches, more.searches);
  for (const part of ["outcomes", "seats"] as const)
    more[part].forEach(({ count, example }, index) => addToBar(spread[part][index]!, count, example));
  for (const part of ["metrics", "labels", "lines"] as const)
    more[part].forEach((histogram, index) => addHistogram(spread[part][index]!, histogram));
  for (const part of ["length", "margin"] as const) addHistogram(spread[part], more[part]);
  for (const failure of more.failures) addFailure(spread, failure);
}

/** How each game ended, by its index, so that two runs can be compared game by game. */
export interface Endings {
  /** The outcome's place from 1, or `UNPLAYED` or `FAILED`. */
  outcomes: Int32Array;
  /** A bit for each seat. */
  winners: Int32Array;
}

export function noEndings(games: number): Endings {
  return { outcomes: new Int32Array(games), winners: new Int32Array(games) };
}

export const UNPLAYED = 0;
export const FAILED = -1;
