import type { Diagnostic, RulesError } from "../../../dsl/source.ts";
import { addSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import type { TrainingVerdict } from "../../bots/trainings.ts";
import {
  type CollectorName,
  type CollectorResults,
  collectorsIn,
  type Specs,
  type SpecsByTraining,
  specsByTraining,
} from "../collectors/registry.ts";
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

/** What the games of one training came to, and how that training went, under the rules and under the baseline. */
export type TrainingResults<Wanted extends Specs = Specs> = CollectorResults<SpecsByTraining<Wanted>> & {
  verdict?: TrainingVerdict;
  baselineVerdict?: TrainingVerdict;
};

/** What some games in a row came to, as plain data. It has `trainings` only if some bot is learnt. */
export type Collected<Wanted extends Specs = Specs> = RunCounts &
  CollectorResults<Wanted> & { trainings?: TrainingResults<Wanted>[] };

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
  mergeResults(specs, collected, later);
  collected.trainings?.forEach((own, at) => mergeResults(specsByTraining(specs), own, later.trainings![at]!));
}

function mergeResults(specs: Specs, results: AnyResults, later: AnyResults): void {
  for (const [name, collector] of collectorsIn(specs)) collector.merge(results[name], later[name]);
}

type AnyResults = Partial<Record<CollectorName, unknown>>;
type AnyCollected = RunCounts & AnyResults & { trainings?: object[] };
