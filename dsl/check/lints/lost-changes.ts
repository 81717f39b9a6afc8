import type { Local } from "../../model/program.ts";
import type { Span } from "../../source/spans.ts";
import { Checker } from "../context/checker.ts";
import { Scope } from "../context/scope.ts";

/**
 * A parameter or a loop's name holds a copy, so changing it changes nothing else. That is a mistake if nothing reads it
 * afterwards. Text is checked from the top down, so a change is noted here and struck out by the next read.
 */
export function noteChange(local: Local, span: Span, scope: Scope): void {
  const { hookNames, id } = scope.frame;
  if (hookNames?.includes(local)) {
    const hint = "to change what the rule is given, write `instead of` and `original(…)`; for a choice, `return` it";
    scope.checker.problems.warning(span, `this changes \`${local.id}\` only inside \`${id}\``, hint);
  } else if (scope.find(local.id) && !scope.isLet(local.id) && !scope.repeatsSince(local.id)) {
    if (local.id !== "result" && !local.shared) scope.checker.unreadChanges.set(local, span);
  }
}

export function reportLostChanges({ problems, unreadChanges }: Checker): void {
  for (const [{ id }, span] of problems.hasErrors ? [] : unreadChanges)
    problems.warning(
      span,
      `\`${id}\` is only a copy here, and nothing reads it after this change`,
      "change the variable itself, as in `player.coins += 1` or `dice[place] = 6`",
    );
}
