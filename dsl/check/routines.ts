import type { Routine, Statement } from "../program.ts";
import type { RoutineDeclaration, Sentence } from "../syntax/tree.ts";
import { elementOf, NOTHING, UNKNOWN } from "../types.ts";
import type { Checker, RoutineEntry } from "./checker.ts";
import { commonType, fit } from "./fitting.ts";
import { attachHooks } from "./hooks.ts";
import { Scope } from "./scope.ts";
import { checkBlock } from "./statements.ts";
import { checkDescription } from "./texts.ts";
import { declareParameters, typeNamed } from "./type-names.ts";

function hasReturn(body: readonly Sentence[]): boolean {
  return body.some(
    (sentence) =>
      sentence.is === "return" ||
      ("body" in sentence && hasReturn(sentence.body)) ||
      (sentence.is === "if" && hasReturn(sentence.otherwise)) ||
      (sentence.is === "choose" && (sentence.menu ?? []).some((option) => hasReturn(option.body))),
  );
}

export function declareRoutine(checker: Checker, declaration: RoutineDeclaration): void {
  const { name, is, body } = declaration;
  const routine: Routine = {
    is: is === "rule" ? "rule" : "definition",
    id: name.text,
    span: name.span,
    parameters: [],
    result: NOTHING,
    body: [],
  };
  const givesValue = is === "define" || declaration.gives !== undefined || hasReturn(body);
  const entry: RoutineEntry = { declaration, routine, untyped: new Set(), givesValue, status: "uncalled" };
  routine.parameters = declareParameters(checker, declaration.parameters, entry.untyped);
  if (declaration.gives) routine.result = typeNamed(checker, declaration.gives);
  checker.routines.set(name.text, entry);
  checker.declare(routine.is, name);
}

function breaksOut(body: readonly Statement[]): boolean {
  return body.some(
    (statement) =>
      statement.is === "break" ||
      (statement.is === "if" && (breaksOut(statement.body) || breaksOut(statement.otherwise))) ||
      (statement.is === "choose" && statement.words.some((word) => breaksOut(word.body))),
  );
}

/** Whether no path runs off the end of the block. */
export function alwaysLeaves(body: readonly Statement[]): boolean {
  return body.some((statement) => {
    if (statement.is === "if") return alwaysLeaves(statement.body) && alwaysLeaves(statement.otherwise);
    if (statement.is === "while")
      return statement.condition.is === "constant" && statement.condition.value === 1 && !breaksOut(statement.body);
    if (statement.is === "choose")
      return !statement.values && !statement.together && statement.words.every((word) => alwaysLeaves(word.body));
    return ["return", "end", "broken"].includes(statement.is);
  });
}

function settleResult(checker: Checker, { routine, declaration }: RoutineEntry, scope: Scope): void {
  const { returns } = scope.frame;
  if (!alwaysLeaves(routine.body)) {
    checker.fail(
      routine.span,
      `\`${routine.id}\` can reach its end without giving a value`,
      "end it with a `return` that covers every other case",
    );
  }
  if (!declaration.gives) routine.result = commonType(returns.flatMap((each) => each.value?.type ?? [])) ?? UNKNOWN;
  if (elementOf(routine.result).is === "none") {
    routine.result = checker.fail(
      routine.span,
      `nothing says what \`${routine.id}\` gives`,
      `say so in its heading, as in \`${routine.id} gives player\``,
    ).type;
  }
  for (const each of returns) each.value &&= fit(checker, each.value, routine.result);
}

function checkBody(checker: Checker, entry: RoutineEntry): void {
  const { routine, declaration, givesValue } = entry;
  entry.status = "checking";
  const isRule = routine.is === "rule";
  const scope = Scope.of(
    checker,
    { id: routine.id, what: "a definition", gives: givesValue ? routine : undefined },
    isRule ? "change" : "read",
    routine.parameters,
  );
  const [first, ...rest] = declaration.body;
  if (first?.is === "description") routine.description = checkDescription(first.text, checker, routine.id);
  routine.body = checkBlock(first?.is === "description" ? rest : declaration.body, scope);
  if (givesValue) settleResult(checker, entry, scope);
  entry.status = "checked";
  checker.later(() => attachHooks(checker, entry));
}

/** Checks a routine now if a caller needs to know what it gives, and otherwise later, which keeps the stack shallow. */
export function requireChecked(checker: Checker, entry: RoutineEntry): void {
  if (entry.status !== "uncalled") return;
  entry.status = "queued";
  if (!entry.givesValue) checker.later(() => checkBody(checker, entry));
  else if (!checker.nested(entry.declaration.name, () => (checkBody(checker, entry), true)))
    entry.routine.result = UNKNOWN;
}
