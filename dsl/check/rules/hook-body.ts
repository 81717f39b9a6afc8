import { alwaysLeaves } from "../../model/exits.ts";
import type { Routine, Statement } from "../../model/program.ts";
import { type HookDeclaration, type Sentence, splitDescription } from "../../syntax/tree.ts";
import { fit } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { checkBlock } from "./statements.ts";
import { checkDescription } from "./texts.ts";

/** A `stop` that has nothing left to skip. */
function finalStop(steps: readonly Sentence[]): Sentence | undefined {
  const last = steps.at(-1);
  if (last?.is === "if") return finalStop(last.body) ?? finalStop(last.otherwise);
  return last?.is === "stop" ? last : undefined;
}

export function checkHookBody(hook: HookDeclaration, routine: Routine, scope: Scope): Statement[] {
  const { checker, frame } = scope;
  const { id } = routine;
  const { description, steps } = splitDescription(hook.body);
  routine.description = checkDescription(description, checker, id, hook.name.span);
  const body: Statement[] = [{ is: "note", id, span: hook.name.span }, ...checkBlock(steps, scope)];
  for (const each of frame.returns) each.value &&= fit(checker, each.value, routine.result);
  const last = hook.is === "before" ? finalStop(steps) : undefined;
  if (last)
    checker.problems.warning(
      last.span,
      `\`stop\` leaves only this hook, and \`${hook.name.text}\` still happens`,
      "to keep it from happening, write `instead of`, with the condition after `when`",
    );
  if (frame.gives && hook.is === "instead of" && !alwaysLeaves(body)) {
    const hint = `end it with a \`return\`${frame.original ? "; `return original` gives what it would have been" : ""}`;
    checker.fail(hook.name.span, `this can reach its end without giving a value for \`${hook.name.text}\``, hint);
  }
  return body;
}
