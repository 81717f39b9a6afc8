import { counted } from "../../../dsl/source.ts";
import type { Finding, Unjudged } from "../report/section.ts";
import type { Audit, Check } from "./checks.ts";
import { type AuditContext, cannotJudge, FEWEST_FOR_NEVER } from "./findings.ts";

/** Why finding nothing at this table says nothing. A fault that was not met is not thereby absent, if the games were few. */
export function silencesAt({ game, scan: { games, endings } }: AuditContext, checks: readonly Check[]): Unjudged[] {
  if (endings.length === 0) return cannotJudge(checks, "No game came to a sound end.").unjudged!;
  if (games >= FEWEST_FOR_NEVER) return [];
  const faults: Check[] = game.rules.invariants.length > 0 ? ["endless", "error", "invariant"] : ["endless", "error"];
  const reason = `None in ${counted(games, "game")}, and it takes ${FEWEST_FOR_NEVER} to say "never".`;
  return cannotJudge(faults, reason).unjudged!;
}

/** Sorts each check into found, not judged or clean. A silence counts only for a check of which nothing else is said. */
export function verdictsOn(
  checks: readonly string[],
  findings: readonly Finding[],
  doubts: readonly Unjudged[],
  silences: readonly Unjudged[],
): Pick<Audit, "findings" | "unjudged" | "clean"> {
  const inOrder = (a: { check: string }, b: { check: string }): number =>
    checks.indexOf(a.check) - checks.indexOf(b.check);
  const unjudged = [...doubts];
  const isSpokenOf = (check: string): boolean => [...findings, ...unjudged].some((each) => each.check === check);
  for (const silence of silences) if (!isSpokenOf(silence.check)) unjudged.push(silence);
  return {
    findings: findings.toSorted(inOrder),
    unjudged: unjudged.toSorted(inOrder),
    clean: checks.filter((check) => !isSpokenOf(check)),
  };
}
