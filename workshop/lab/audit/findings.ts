import type { GameRecord } from "../../../interpreter/record.ts";
import type { RulePlace } from "../../../interpreter/trace.ts";
import type { Seating } from "../../balance/survey.ts";
import { type Mean, type Share, shareOf } from "../../intervals.ts";
import type { Lab } from "../measure.ts";
import type { Scan } from "./scan.ts";

/** What the audit looks for, gravest first, with a heading for each. */
export const CHECKS = {
  endless: "Games that never end",
  error: "Errors in play",
  invariant: "Broken invariants",
  stall: "Games that stall",
  deal: "Deals that decide the game",
  seat: "A seat's advantage",
  skill: "Figures that depend on skill",
  unusable: "Cards never usable",
  unreached: "Rules, rows and outcomes never reached",
  count: "Counts that never matter",
} as const;

export type Check = keyof typeof CHECKS;

export interface Finding {
  check: Check;
  /** The ids that it is about, with spaces between. */
  subject: string;
  /** With names in backticks. */
  message: string;
  /** The figure behind it, in words. */
  evidence: string;
  /** The same as a share or a mean of `of` games or players, with its 95% interval. */
  figure: (Share | Mean) & { of: number };
  place?: RulePlace;
  /** Which game of the run shows it. */
  example?: number;
  record?: GameRecord;
}

/** What one check makes of the games. */
export interface Opinion {
  findings: Finding[];
  unjudged?: { check: Check; reason: string }[];
}

/** What every check is handed. */
export interface Case extends Lab {
  seating: Seating;
  scan: Scan;
}

export function figureOf(count: number, of: number): Share & { of: number } {
  return { of, ...shareOf(count, of) };
}

/** The chance that one check raises a false alarm, however many comparisons it makes. Three checks can, so 1% in all. */
const FALSE_ALARMS = 0.01 / 3;

/** How many standard errors a difference must be, among so many comparisons. The bound errs towards silence. */
export function strictZ(comparisons: number): number {
  return Math.sqrt(2 * Math.log(Math.max(1, comparisons) / FALSE_ALARMS));
}
