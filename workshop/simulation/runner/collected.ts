import type { Diagnostic, RulesError } from "../../../dsl/source.ts";
import { addSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import { type CollectorName, type CollectorResults, collectorsIn, type Specs } from "../collectors/registry.ts";
import { addToBar, type Bar } from "../statistics/histogram.ts";

/** The games in which the rules went wrong at one place. The diagnostic is the earliest game's. */
export interface Failure extends Bar {
  diagnostic: Diagnostic;
}

/** What is noted of any games, whichever collectors are wanted. */
export interface RunCounts {
  /** Failed ones too. */
  games: number;
  /** The earliest first. */
  failures: Failure[];
  searches: SearchCounts;
  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  notice?: string;
}

/** What some games in a row came to, as plain data. */
export type Collected<Wanted extends Specs = Specs> = RunCounts & CollectorResults<Wanted>;

export function firstError({ diagnostics }: RulesError): Diagnostic {
  return diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0]!;
}

export function addFailure(failures: Failure[], later: Failure): void {
  const { file, line, column } = later.diagnostic;
  const known = failures.find(({ diagnostic: at }) => at.file === file && at.line === line && at.column === column);
  if (known) addToBar(known, later.count, later.example);
  else failures.push(later);
}

/** Adds the games that come straight after. `later` is of no use afterwards. */
export function mergeCollected(specs: Specs, collected: AnyCollected, later: AnyCollected): void {
  collected.games += later.games;
  collected.notice ??= later.notice;
  addSearches(collected.searches, later.searches);
  for (const failure of later.failures) addFailure(collected.failures, failure);
  for (const [name, collector] of collectorsIn(specs)) collector.merge(collected[name], later[name]);
}

type AnyCollected = RunCounts & Partial<Record<CollectorName, unknown>>;
