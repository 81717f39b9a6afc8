import { sum } from "d3-array";
import { type Seating } from "../../bots/seating.ts";
import type { Ending } from "../../simulation/collectors/endings.ts";
import type { Collected } from "../../simulation/runner/collected.ts";
import type { Job } from "../../simulation/runner/job.ts";
import type { Part } from "../../simulation/statistics/spread.ts";
import type { Lab, Measurement } from "../experiments/measure.ts";
import type { Audit, Check, Finding } from "./checks.ts";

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
  findings?: Finding[];
  unjudged?: Audit["unjudged"];
}

export function cannotJudge(checks: readonly Check[], reason: string): CheckResult {
  return { unjudged: checks.map((check) => ({ check, reason })) };
}

export function stoppedBefore(check: Check): CheckResult {
  return cannotJudge([check], "The audit was stopped first.");
}

export type TrainedSeating = Seating & Pick<Job, "trainings">;

/** What every check is handed. */
export interface AuditContext extends Lab {
  seating: TrainedSeating;
  scan: Scan;
  /** What `measure` would give for the games of the scan, if none of those failed. */
  measured: Measurement;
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

/** The chance that one check raises a false alarm, however many comparisons it makes. Three checks can, so 1% in all. */
const FALSE_ALARMS = 0.01 / 3;

/** How many standard errors a difference must be, among so many comparisons. The bound errs towards silence. */
export function strictZ(comparisons: number): number {
  return Math.sqrt(2 * Math.log(Math.max(1, comparisons) / FALSE_ALARMS));
}
