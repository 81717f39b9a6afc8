import type { RuleTexts } from "../../../dsl/source/files.ts";
import type { AuditOptions } from "../../../workshop/lab/audit/audit.ts";
import type { Audit } from "../../../workshop/lab/audit/checks.ts";
import type { Sweep, SweepOptions } from "../../../workshop/lab/sweep/sweep.ts";
import type { TuneOptions, Tuning } from "../../../workshop/lab/tune/tune.ts";

export interface Studies {
  audit: { options: AuditOptions; result: Audit };
  sweep: { options: SweepOptions; result: Sweep };
  tune: { options: TuneOptions; result: Tuning };
}

export type StudyName = keyof Studies;

/** A worker is sent one of these, and is ended once it has answered. */
export type StudyRequest = {
  [Name in StudyName]: { name: Name; options: Studies[Name]["options"]; rules: RuleTexts };
}[StudyName];

export type StudyNews<Result> =
  { is: "running"; done: number; doing: string } | { is: "done"; result: Result } | { is: "failed"; reason: string };
