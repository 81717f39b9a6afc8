import { capitalised, counted } from "../../../dsl/source.ts";
import type { RunCounts } from "../../simulation/runner/collected.ts";
import { isBrokenInvariant } from "../../simulation/runner/invariants.ts";
import { rateOf } from "../../simulation/statistics/intervals.ts";
import type { Check, Finding } from "./checks.ts";

function checkOf(message: string): Check {
  if (isBrokenInvariant(message)) return "invariant";
  return /never ends|goes on too long|never finishes/.test(message) ? "endless" : "error";
}

/** One finding for each place at which the rules went wrong. */
export function faultsIn({ games, failures }: RunCounts): Finding[] {
  return failures.map(({ diagnostic: { message, hint, file, line, column }, count, example }) => ({
    check: checkOf(message),
    subject: /`([^`]+)`/.exec(message)?.[1] ?? "",
    message: `${capitalised(message)}.`,
    evidence: `In ${count.toLocaleString("en-US")} of ${counted(games, "game")}. ${capitalised(hint)}.`,
    figure: rateOf(count, games),
    place: { file, line, column },
    example,
  }));
}
