import type { Audience, Variable } from "../../model/game.ts";
import type { Routine } from "../../model/program.ts";
import { leadsTo, type Node } from "../../model/walk.ts";
import type { Checker } from "../context/checker.ts";
import { type Leak, Leaks } from "./leaks.ts";
import { SecretWalk } from "./secret-steps.ts";

const WHAT: Record<Leak["source"], string> = {
  choice: "a choice that others do not see",
  card: "a hidden card",
  variable: "a secret variable",
  chance: "something that is told in private",
};

function isPublic(node: Node): boolean {
  if (node.is === "choose") return !node.choice.secret;
  return (node.is === "say" || node.is === "show") && !node.audience;
}

function audienceFor({ variable, isOwn }: Leak): Audience {
  return isOwn && variable.per[0]?.is === "players" && variable.seenBy !== "nobody" ? "owner" : "nobody";
}

/**
 * Keeps secrets that the rules never show from reaching the whole table by default. A variable with no `seen_by` that
 * would give one away is hidden, with a warning, and a choice among hidden cards names the card only if it is shown next.
 */
export function settleAudiences({ game, problems }: Checker, routines: readonly Routine[]): void {
  const isNoticed = leadsTo(routines, isPublic);
  const leaks = new Leaks();
  const hidden = new Map<Variable, Leak>();
  // A variable that has been hidden is a secret in its turn.
  for (let isSettled = false; !isSettled; ) {
    const { size } = leaks;
    new SecretWalk(game, leaks, isNoticed).run();
    isSettled = leaks.size === size;
    for (const leak of isSettled ? leaks.leaks() : []) {
      const audience = audienceFor(leak);
      if (audience === leak.variable.seenBy) continue;
      leak.variable.seenBy = audience;
      hidden.set(leak.variable, leak);
      isSettled = false;
    }
  }
  for (const [{ id, seenBy }, { span, source }] of hidden)
    problems.warning(
      span,
      `\`${id}\` would give away ${WHAT[source]} here, so ${seenBy === "owner" ? "only its owner" : "nobody"} sees it`,
      `under \`variables\`, give \`${id}\` \`seen_by: ${seenBy}\`; if it is meant to show, \`seen_by: everyone\``,
    );
}
