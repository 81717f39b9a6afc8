import { capitalised, counted } from "../../../dsl/source.ts";
import type { PlayError } from "../../../interpreter/match.ts";
import { firstError, type RunCounts } from "../../simulation/runner/collected.ts";
import { isBrokenInvariant } from "../../simulation/runner/invariants.ts";
import { rateOf } from "../../simulation/statistics/intervals.ts";
import { type Finding, WEIGHT } from "../report/section.ts";
import type { Check, Sighting } from "./checks.ts";

function checkOf(message: string): Check {
  if (isBrokenInvariant(message)) return "invariant";
  return /never ends|goes on too long|never finishes/.test(message) ? "endless" : "error";
}

/** One finding for each place at which the rules went wrong. */
export function faultsIn({ games, failures }: Pick<RunCounts, "games" | "failures">): Sighting[] {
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

/** A training stops at the first game that goes wrong, so that is all that is known of it. */
export function faultInTraining(error: PlayError): Finding {
  const diagnostic = firstError(error);
  const [{ example: _, ...fault }] = faultsIn({ games: 1, failures: [{ diagnostic, count: 1, example: 0 }] }) as [
    Sighting,
  ];
  const evidence = `The learnt bots met it while they trained. ${capitalised(diagnostic.hint)}.`;
  return { ...fault, evidence, weight: WEIGHT.fault, record: error.record };
}
