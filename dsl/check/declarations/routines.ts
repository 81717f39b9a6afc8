import { alwaysLeaves } from "../../model/exits.ts";
import type { Routine } from "../../model/program.ts";
import { elementOf, NOTHING, NUMBER, TRUTH, type Type, UNKNOWN } from "../../model/types.ts";
import { type Phrase, type RoutineDeclaration, sentencesIn, splitDescription } from "../../syntax/tree.ts";
import type { Checker, RoutineEntry } from "../context/checker.ts";
import { commonType, fit } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { declareParameters, typeNamed } from "../context/type-names.ts";
import { checkBlock } from "../rules/statements.ts";
import { checkDescription } from "../rules/texts.ts";
import { attachHooks } from "./hooks.ts";

/** What a phrase gives, where its form alone says so. It lets a rule use itself before its first `return` is checked. */
function evidentType(phrase: Phrase): Type | undefined {
  if (phrase.is === "if") return evidentType(phrase.yes) ?? evidentType(phrase.no);
  if (phrase.is === "number" || phrase.is === "negative") return NUMBER;
  if (phrase.is !== "binary") return ["truth", "not", "empty"].includes(phrase.is) ? TRUTH : undefined;
  if (phrase.operator === "+" || phrase.operator === "-") return evidentType(phrase.left);
  if (["*", "/", "mod"].includes(phrase.operator)) return NUMBER;
  return ["..", "otherwise", "starting with", "starting after"].includes(phrase.operator) ? undefined : TRUTH;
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
  const returned = sentencesIn(body).flatMap((sentence) => (sentence.is === "return" ? [sentence.value] : []));
  const givesValue = is === "define" || declaration.gives !== undefined || returned.length > 0;
  const entry: RoutineEntry = {
    declaration,
    routine,
    untyped: new Set(),
    givesValue,
    status: "uncalled",
    requireChecked: () => requireChecked(checker, entry),
  };
  routine.parameters = declareParameters(checker, declaration.parameters, entry.untyped);
  routine.result = declaration.gives
    ? typeNamed(checker, declaration.gives)
    : (returned.map(evidentType).find(Boolean) ?? NOTHING);
  checker.routines.set(name.text, entry);
  checker.declare(routine.is, name);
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
  const { description, steps } = splitDescription(declaration.body);
  // A removed rule has no body, and nothing to describe.
  if (declaration.body.length > 0)
    routine.description = checkDescription(description, checker, routine.id, routine.span);
  routine.body = checker.waivers.within(declaration, () => checkBlock(steps, scope));
  if (givesValue) settleResult(checker, entry, scope);
  entry.status = "checked";
  checker.later(() => attachHooks(checker, entry));
}

function requireChecked(checker: Checker, entry: RoutineEntry): void {
  if (entry.status !== "uncalled") return;
  entry.status = "queued";
  if (!entry.givesValue) checker.later(() => checkBody(checker, entry));
  else if (!checker.nested(entry.declaration.name, () => (checkBody(checker, entry), true)))
    entry.routine.result = UNKNOWN;
}
