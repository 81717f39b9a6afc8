import { callWith, give, glueRule, run, valueOf, when } from "../../model/builders.ts";
import type { Local, Routine, Statement } from "../../model/program.ts";
import { NOTHING, TRUTH } from "../../model/types.ts";
import { counted } from "../../source/wording.ts";
import type { HookDeclaration } from "../../syntax/tree.ts";
import { hookName } from "../../variants/hook-texts.ts";
import type { Checker, RoutineEntry } from "../context/checker.ts";
import { Scope } from "../context/scope.ts";
import { expect } from "../rules/expressions.ts";
import { checkHookBody } from "../rules/hook-body.ts";

/** A hook may rename the parameters of what it is hooked on; with no brackets it keeps their names. */
function parametersOf(checker: Checker, hook: HookDeclaration, base: Routine): Local[] {
  if (hook.parameters.length > 0 && hook.parameters.length !== base.parameters.length) {
    const heading =
      base.parameters.length > 0
        ? `${base.id}(${base.parameters.map((parameter) => parameter.id).join(", ")})`
        : base.id;
    checker.fail(
      hook.name.span,
      `\`${base.id}\` takes ${counted(base.parameters.length, "value")}, and this names ${hook.parameters.length}`,
      `write \`${hook.is} ${heading}\``,
    );
    checker.problems.skipped(hook.parameters.map((parameter) => parameter.name.text).join(" "));
  }
  const ids = base.parameters.map(({ id }) => id);
  const misplaced = hook.parameters.find(({ name }, index) => ids.includes(name.text) && ids[index] !== name.text);
  if (misplaced && hook.parameters.length === ids.length)
    checker.fail(
      misplaced.name.span,
      `\`${base.id}\` has \`${misplaced.name.text}\` in another place, and the places are what count`,
      `write \`${hook.is} ${base.id}(${ids.join(", ")})\``,
    );
  return base.parameters.map((parameter, index) => {
    const name = hook.parameters[index]?.name;
    return { id: name?.text ?? parameter.id, span: name?.span ?? parameter.span, type: parameter.type };
  });
}

/** `previous` is what an `instead of` takes the place of. */
function checkHook(
  checker: Checker,
  hook: HookDeclaration,
  { givesValue, routine: hooked }: RoutineEntry,
  previous: Routine,
): Routine {
  const id = checker.freshName(hookName(hook));
  const parameters = parametersOf(checker, hook, hooked);
  const gives = givesValue && hook.is !== "before";
  const result: Local | undefined =
    gives && hook.is === "after" ? { id: "result", span: hook.span, type: previous.result } : undefined;
  const routine = glueRule(id, hook.name.span, {
    is: hooked.is,
    parameters: result ? [...parameters, result] : parameters,
    result: gives ? previous.result : NOTHING,
  });
  if (hook.is === "before" && previous.is === "definition") {
    checker.fail(
      hook.span,
      `\`${hook.name.text}\` is a definition, so nothing happens before it`,
      "to change what it gives, use `instead of`, or `after` with `result`",
    );
    return routine;
  }
  const original = hook.is === "instead of" ? { routine: previous, parameters } : undefined;
  const scope = Scope.of(
    checker,
    { id, what: "a definition", gives: gives ? routine : undefined, original, hookNames: original ? [] : parameters },
    previous.is === "rule" ? "change" : "read",
    routine.parameters,
  );
  const condition = hook.when && expect(hook.when, scope.limited("chance", "the `when` of a hook"), TRUTH);
  const body = checkHookBody(hook, routine, scope);
  const fallback = original ? [(gives ? give : run)(callWith(previous, parameters, hook.span))] : [];
  routine.body = [...when(condition, body, fallback), ...(result ? [give(valueOf(result))] : [])];
  return routine;
}

/**
 * Makes a hooked routine run: each `before` in stacking order; then the last `instead of` whose condition holds, or else
 * the routine itself; then each `after` in stacking order. Callers keep the routine they have, which becomes the wrapper.
 */
export function attachHooks(checker: Checker, entry: RoutineEntry): void {
  const { routine, givesValue } = entry;
  const hooks = checker.rules.hooksOn.get(routine.id) ?? [];
  if (hooks.length === 0) return;
  const { span } = routine;
  const base = { ...routine };
  const parameters = base.parameters.map(({ id, type }): Local => ({ id, span, type }));
  const result: Local = { id: "result", span, type: routine.result };
  const [before, after]: [Statement[], Statement[]] = [[], []];
  let core = base;
  for (const hook of hooks) {
    checker.mention(hook.name, base);
    const checked = checkHook(checker, hook, entry, core);
    if (hook.is === "instead of") core = checked;
    else if (hook.is === "before") before.push(run(callWith(checked, parameters, hook.span)));
    else if (!givesValue) after.push(run(callWith(checked, parameters, hook.span)));
    else
      after.push({
        is: "set",
        target: valueOf(result),
        value: callWith(checked, [...parameters, result], hook.span),
        span,
      });
  }
  result.changes = true;
  const main = callWith(core, parameters, span);
  routine.parameters = parameters;
  routine.isGlue = true;
  routine.body = givesValue
    ? [...before, { is: "let", local: result, value: main, span }, ...after, give(valueOf(result))]
    : [...before, run(main), ...after];
}

export function reportUnattachedHooks(checker: Checker): void {
  for (const { name } of checker.rules.hooks) {
    if (checker.routines.has(name.text) || name.text.includes(".")) continue;
    checker.noSuch(name, "rule or definition", checker.routines.keys());
  }
}
