import { sum } from "d3-array";
import type { Ending } from "../../simulation/collectors/endings.ts";
import type { Collected } from "../../simulation/runner/collected.ts";
import type { Part } from "../../simulation/statistics/spread.ts";
import type { Lab, Measurement } from "../experiments/measure.ts";
import type { TrainedSeating, Unjudged } from "../report/section.ts";
import type { Check, Sighting } from "./checks.ts";

/** All that the audit notes of its games. The picks are for the checks that go through some of them again. */
export const SCANNED = {
  tally: true,
  endings: true,
  coverage: true,
  cardUse: true,
  cardWins: true,
  picks: 100_000,
} as const;

export type Scan = Collected<typeof SCANNED>;

/** What one check makes of the games. */
export interface CheckResult {
  findings?: Sighting[];
  unjudged?: Unjudged<Check>[];
}

export function cannotJudge(checks: readonly Check[], reason: string): CheckResult {
  return { unjudged: checks.map((check) => ({ check, reason })) };
}

export const STOPPED = "The audit was stopped first.";

export function stoppedBefore(check: Check): CheckResult {
  return cannotJudge([check], STOPPED);
}

/** What every check is handed. */
export interface AuditContext extends Lab {
  seating: TrainedSeating;
  scan: Scan;
  /** What `measure` would give for the games of the scan, if none of those failed. */
  measured: Measurement;
  /** Where the rules went wrong in those games. */
  faults: CheckResult;
}

/** The sum of `value` over each training's share of some games, if the bots are learnt. */
export function partsOf(
  { trainings }: Scan,
  games: readonly Ending[],
  value: (ending: Ending) => number,
): Part[] | undefined {
  return trainings?.map((_, training) => {
    const own = games.filter(({ index }) => index % trainings.length === training);
    return { total: sum(own, value), of: own.length };
  });
}

/** With fewer games, "never" would be said of too much that is merely uncommon. */
export const FEWEST_FOR_NEVER = 500;

/** The chance that one check raises a false alarm, however many comparisons it makes. Three can at one table, so 1% in all. */
export const FALSE_ALARMS = 0.01 / 3;
