import { broken, valueOf } from "../../model/builders.ts";
import type { Domain } from "../../model/game.ts";
import type { Expression, Local } from "../../model/program.ts";
import { elementOf, isMany, itemOf, listOf, NUMBER, TRUTH, type Type, typeOfDomain } from "../../model/types.ts";
import type { Span } from "../../source/spans.ts";
import type { Binder, Phrase, PhraseOf } from "../../syntax/tree.ts";
import { fit, fitList } from "../context/coercion.ts";
import type { Scope } from "../context/scope.ts";
import { domainNamed } from "../context/type-names.ts";
import { reportMemberShadowing } from "../lints/shadowing.ts";
import { expect, expectList, infer } from "./expressions.ts";

export function everyOf(domain: Domain, span: Span): Expression {
  return { is: "every", domain, type: listOf(typeOfDomain(domain)), span };
}

/** The list that a binder runs through. `keyword` is what its source would follow. */
export function sourceOf({ name, source }: Binder, scope: Scope, keyword: "in" | "from", hint?: Type): Expression {
  const named = scope.checker.kinds.get(name.text);
  if (source) {
    const list = expectList(source, scope, hint ?? (named && itemOf(named)));
    reportMemberShadowing(name, elementOf(list.type), scope);
    return list;
  }
  const domain = domainNamed(scope.checker, name, `say where it comes from: \`${name.text} ${keyword} …\``);
  return domain ? everyOf(domain, name.span) : broken(name.span);
}

export interface Bound {
  local: Local;
  source: Expression;
  where?: Expression;
  /** The scope in which the name is known. */
  inside: Scope;
}

export function bind(binder: Binder, scope: Scope, hint?: Type): Bound {
  const source = sourceOf(binder, scope, "in", hint);
  const inside = scope.limited("chance", "a list formula");
  const local = inside.declare(binder.name, elementOf(source.type));
  return { local, source, where: binder.where && expect(binder.where, inside, TRUTH), inside };
}

export function filtered({ local, source, where }: Omit<Bound, "inside">, span: Span): Expression {
  return where
    ? { is: "each", local, source, where, value: valueOf(local), type: source.type, span }
    : { ...source, span };
}

/** Reads the left of a `where` or `by` as a binder. */
export function binderOf(phrase: PhraseOf<"selection" | "every">, scope: Scope): Binder | undefined {
  const [subject, where]: [Phrase, Phrase?] = phrase.is === "every" ? [phrase] : [phrase.subject, phrase.where];
  if (subject.is === "binary" && subject.operator === "in" && subject.left.is === "name")
    return { name: subject.left.name, source: subject.right, where };
  const isList =
    subject.is === "name" &&
    (subject.name.text === "players" ||
      scope.checker.zones.has(subject.name.text) ||
      scope.checker.routines.has(subject.name.text)) &&
    !scope.checker.kinds.has(subject.name.text);
  if (subject.is === "every" || (subject.is === "name" && !isList)) return { name: subject.name, where };
  scope.checker.fail(
    subject.span,
    "this does not name the one that is being tested",
    "write it like `card in deck where …`, or `every player where …`",
  );
  return undefined;
}

export function checkSelection(phrase: PhraseOf<"selection" | "every">, scope: Scope, hint?: Type): Expression {
  const key = phrase.is === "selection" ? phrase.by[0] : undefined;
  if (key)
    return scope.checker.fail(
      key.span,
      "`by` belongs inside `sorted`, `highest` or `lowest`",
      "write it like `highest(player by player.score)`",
    );
  const binder = binderOf(phrase, scope);
  return binder ? filtered(bind(binder, scope, hint), phrase.span) : broken(phrase.span);
}

export function checkEach({ value, binders, span }: PhraseOf<"each">, scope: Scope, hint?: Type): Expression {
  const [binder, ...rest] = binders;
  if (!binder) {
    const item = infer(value, scope, hint && elementOf(hint));
    if (item.type.is === "nothing")
      return scope.checker.fail(
        item.span,
        "this gives no value to list",
        "to take a step for each, write `for each …:` on a line of its own",
      );
    return isMany(item.type)
      ? fitList(scope.checker, item)
      : item.type.is === "number"
        ? fit(scope.checker, item, NUMBER)
        : item;
  }
  const { local, source, where, inside } = bind(binder, scope);
  const inner = checkEach({ is: "each", value, binders: rest, span }, inside, hint);
  return { is: "each", local, source, where, value: inner, type: listOf(elementOf(inner.type)), span };
}
