import { isTruthWord, plainValue } from "../../data/yaml/canonical.ts";
import { broken, builtin, call, callWith, constant, truth } from "../../model/builders.ts";
import type { Member, Stored, Variable, Zone } from "../../model/game.ts";
import type { Expression } from "../../model/program.ts";
import { describe, elementOf, isMany, itemOf, join, NUMBER, type Type, typeOfDomain } from "../../model/types.ts";
import { type Name, type Span, textOf } from "../../source/spans.ts";
import { quotedList } from "../../source/wording.ts";
import type { Phrase, PhraseOf } from "../../syntax/tree.ts";
import type { Checker } from "../context/checker.ts";
import { fit, inPlay, quoted } from "../context/coercion.ts";
import type { Scope } from "../context/scope.ts";
import { isDomainName } from "../context/type-names.ts";
import { type Argument, checkArguments, checkCall, readColumn } from "./calls.ts";
import { expect, infer } from "./expressions.ts";
import { checkFunction, FUNCTIONS, scoreOf } from "./functions.ts";
import { everyOf } from "./lists.ts";
import { unknownMember, unknownName } from "./unknown-names.ts";

/** `receiver.name(args)[index]`, of which only the name must be there. */
interface Reference {
  receiver?: Expression;
  name: Name;
  args?: Phrase[];
  index: Phrase[];
  /** Up to the index, and with it. */
  headSpan: Span;
  span: Span;
}

export function isGlobalName(checker: Checker, name: string): boolean {
  return name === "players" || checker.variables.has(name) || checker.zones.has(name) || checker.routines.has(name);
}

/** Whether a phrase is a bare word that only its surroundings can settle, or explain as a misspelling. */
export function needsContext(phrase: Phrase, scope: Scope): boolean {
  if (phrase.is === "list") return phrase.items.some((item) => needsContext(item, scope));
  return phrase.is === "name" && !scope.find(phrase.name.text) && !isGlobalName(scope.checker, phrase.name.text);
}

export function checkReference(
  phrase: PhraseOf<"name" | "member" | "call" | "index">,
  scope: Scope,
  hint?: Type,
): Expression {
  const { span } = phrase;
  let head: Phrase = phrase;
  const index: Phrase[] = [];
  for (; head.is === "index"; head = head.of) index.unshift(...head.args);
  const [named, args] = head.is === "call" ? [head.callee, head.args] : [head, undefined];
  if (named.is !== "name" && named.is !== "member") {
    if (args)
      return scope.checker.fail(
        named.span,
        "this is not a rule or a definition, so it takes no `( )`",
        "to multiply, write `*`",
      );
    return indexed(infer(named, scope), index, scope, span);
  }
  const reference: Reference = { name: named.name, args, index, headSpan: head.span, span };
  if (named.is === "name") return bareName(reference, scope, hint);
  const qualified = named.of.is === "name" ? qualifiedName(named.of.name, reference, scope) : undefined;
  return qualified
    ? indexed(qualified, index, scope, span)
    : member(infer(named.of, scope, ownerOf(named, scope)), reference, scope);
}

/** In `soldier.count`, of the kinds that have a `soldier`, the one that has a `count`. */
function ownerOf({ of, name }: PhraseOf<"member">, scope: Scope): Type | undefined {
  const { checker } = scope;
  const [per] = findStored(checker, name.text)?.stored?.per ?? [];
  const owners = (of.is === "name" && needsContext(of, scope) ? (checker.members.get(of.name.text) ?? []) : []).filter(
    ({ kind }) => checker.sheets.get(kind)?.columns.has(name.text) || (per?.is === "kind" && per.kind === kind),
  );
  return owners.length === 1 && owners[0] ? itemOf(owners[0].kind) : undefined;
}

/** A row that `one_per` made from a word has that word's id, and gives way to it. */
function membersCalled(checker: Checker, id: string): Member[] {
  const all = checker.members.get(id) ?? [];
  return all.filter(
    ({ kind }) => !kind.axes.some(({ type }) => type.is === "item" && all.some((other) => other.kind === type.kind)),
  );
}

function indexed(value: Expression, index: Phrase[], scope: Scope, span: Span): Expression {
  return index.reduce((of, place) => {
    if (of.type.is === "unknown") return broken(span);
    if (!isMany(of.type))
      return scope.checker.fail(
        place.span,
        `${quoted(of)} is ${describe(of.type)}, so it has no places to pick from`,
        "delete the square brackets",
      );
    return builtin("at", [inPlay(of), expect(place, scope, NUMBER)], elementOf(of.type), span);
  }, value);
}

/** `params.goal`, and `suit.hearts` where a bare `hearts` would be unclear. */
function qualifiedName(owner: Name, { name, headSpan }: Reference, scope: Scope): Expression | undefined {
  const { checker } = scope;
  if (scope.find(owner.text)) return undefined;
  if (owner.text === "params") {
    const pending = checker.params.get(name.text);
    if (!pending) return checker.noSuch(name, "parameter", checker.params.keys());
    const param = pending.get();
    if (param) checker.mention(name, param);
    return param ? { is: "param", param, type: param.value.type, span: headSpan } : broken(headSpan);
  }
  const found = checker.kinds.get(owner.text)?.byId.get(name.text);
  if (found) checker.mention(name, found);
  return found && constant(found.value, itemOf(found.kind), headSpan);
}

function findStored(checker: Checker, name: string): { stored: Variable | Zone | undefined } | undefined {
  const pending = checker.variables.get(name) ?? checker.zones.get(name);
  return pending && { stored: pending.get() };
}

function usage({ id, per, indexes }: Stored): string {
  const names = indexes.map((local) => local.id);
  const rest = (from: number): string => (names.length > from ? `[${names.slice(from).join(", ")}]` : "");
  return per[0]?.is === "range" ? `${id}${rest(0)}` : `${names[0]}.${id}${rest(1)}`;
}

function storedValue(stored: Variable | Zone, reference: Reference, scope: Scope): Expression {
  const { checker } = scope;
  const { receiver, name, args, span } = reference;
  checker.mention(name, stored);
  const given: Argument[] = receiver ? [{ value: receiver }, ...reference.index] : reference.index;
  if (args || given.length < stored.per.length) {
    if (checker.problems.isExcused(name.text)) return broken(span);
    const names = quotedList(
      stored.indexes.map((local) => local.id),
      "and",
    );
    if (stored.per.length === 0)
      return checker.fail(
        span,
        `\`${name.text}\` is not a rule or a definition, so it takes no \`( )\``,
        "delete the brackets",
      );
    return checker.fail(
      span,
      `there is one \`${name.text}\` for each ${names}, and this does not say which`,
      `write \`${usage(stored)}\``,
    );
  }
  const index = stored.indexes.map(({ type }, axis) => {
    const each = given[axis] as Argument;
    return "is" in each ? expect(each, scope, type) : fit(checker, each.value, type);
  });
  const rest = reference.index.slice(stored.per.length - (receiver ? 1 : 0));
  const own = rest.length > 0 ? reference.headSpan : span;
  const value: Expression =
    "holds" in stored
      ? { is: "zone", zone: stored, index, type: { is: "zone", kind: stored.holds }, span: own }
      : { is: "variable", variable: stored, index, type: stored.type, span: own };
  return indexed(value, rest, scope, span);
}

function bareName(reference: Reference, scope: Scope, hint?: Type): Expression {
  const { checker } = scope;
  const { name, args, index, headSpan, span } = reference;
  const { text } = name;
  const finish = (value: Expression): Expression => indexed(value, index, scope, span);
  const local = args ? undefined : scope.find(text);
  if (local) checker.mention(name, local.is === "local" ? local.local : { ...local, id: text });
  if (local?.is === "local") checker.unreadChanges.delete(local.local);
  if (local) return finish({ ...local, span: headSpan });
  const hinted = hint && !args && index.length === 0 ? elementOf(hint) : undefined;
  const expected = hinted?.is === "item" ? hinted.kind.byId.get(text) : undefined;
  const { original } = scope.frame;
  if (text === "original" && original) {
    for (const parameter of original.parameters) checker.unreadChanges.delete(parameter);
    if (!args) return finish(callWith(original.routine, original.parameters, headSpan));
    const values = checkArguments(name, original.routine.parameters, new Set(), args, scope, headSpan);
    return finish(values ? call(original.routine, values, headSpan) : broken(headSpan));
  }
  const entry = checker.routines.get(text);
  const isShadowed =
    expected !== undefined || (!args && checker.members.has(text) && (entry?.declaration.parameters.length ?? 0) > 0);
  if (entry && !isShadowed) return finish(checkCall(entry, name, args ?? [], scope, headSpan));
  const found = args && FUNCTIONS.get(text);
  if (args && found) return finish(checkFunction(name, found, args, scope, headSpan, hint));
  const grid = checker.kinds.get(text);
  if (args && grid && grid.axes.length > 0) {
    const axes = grid.axes.map(({ id, type }) => ({ id, type, span }));
    const values = checkArguments(name, axes, new Set(), args, scope, headSpan);
    return values ? { is: "row at", kind: grid, args: values, type: itemOf(grid), span } : broken(span);
  }
  const storage = expected ? undefined : findStored(checker, text);
  if (storage) return storage.stored ? storedValue(storage.stored, reference, scope) : broken(span);
  if (text === "players" && !args) return finish(everyOf({ is: "players" }, headSpan));
  const candidates = args ? [] : expected ? [expected] : membersCalled(checker, text);
  const [only] = candidates;
  if (only && candidates.length === 1) {
    checker.mention(name, only);
    return finish(constant(only.value, itemOf(only.kind), headSpan));
  }
  if (only) {
    if (hint?.is === "unknown") return broken(span);
    return checker.fail(
      name.span,
      `\`${text}\` could be ${candidates.map((each) => describe(itemOf(each.kind))).join(" or ")}`,
      `say which: ${quotedList(
        candidates.map(({ kind }) => `${kind.id}.${text}`),
        "or",
      )}`,
    );
  }
  if (!args && isTruthWord(text)) return truth(plainValue(text) === true, span);
  return unknownName(name, scope, { hint: hinted, isCall: args !== undefined, isDomain: isDomainName(checker, text) });
}

function member(receiver: Expression, partial: Reference, scope: Scope): Expression {
  const { checker } = scope;
  const reference = { ...partial, receiver };
  const { name, args, index, headSpan, span } = reference;
  const { type } = receiver;
  if (type.is === "unknown") return broken(span);
  const sheet = type.is === "item" ? checker.sheets.get(type.kind) : undefined;
  if (sheet?.columns.has(name.text))
    return indexed(readColumn(sheet, receiver, name, args, scope, headSpan), index, scope, span);
  const storage = findStored(checker, name.text);
  if (storage && !storage.stored) return broken(span);
  const [first] = storage?.stored?.per ?? [];
  if (storage?.stored && first && join(typeOfDomain(first), type)) return storedValue(storage.stored, reference, scope);
  const entry = checker.routines.get(name.text);
  if (entry?.declaration.is === "define" && entry.routine.parameters.length > 0) {
    return indexed(checkCall(entry, name, [{ value: receiver }, ...(args ?? [])], scope, headSpan), index, scope, span);
  }
  if (storage?.stored && !isMany(type)) {
    const { stored } = storage;
    const [fact, fix] = first
      ? [`belongs to each ${stored.indexes[0]?.id}`, usage(stored)]
      : ["belongs to the whole game", stored.id];
    return checker.fail(
      name.span,
      `\`${name.text}\` ${fact}, and \`${textOf(receiver.span)}\` is ${describe(type)}`,
      `write \`${fix}\`, or change its \`per\``,
    );
  }
  if (name.text === "score" && type.is === "player" && !args && checker.data.entries.has("scoring"))
    return indexed(scoreOf(receiver, scope, headSpan), index, scope, span);
  return unknownMember(receiver, name, scope);
}
