import { broken, builtin, held, repeated, valueOf } from "../../model/builders.ts";
import type { Expression, Local, Statement } from "../../model/program.ts";
import { describe, elementOf, NUMBER } from "../../model/types.ts";
import type { Span } from "../../source/spans.ts";
import type { SentenceOf } from "../../syntax/tree.ts";
import { fit, fitList, inPlay, quoted } from "../context/coercion.ts";
import { refuse, type Scope } from "../context/scope.ts";
import { noteChange } from "../lints/lost-changes.ts";
import { takenFrom } from "./card-steps.ts";
import { arithmetic, expectSeveral, infer } from "./expressions.ts";

/** `newValue` is given the target, with its indexes worked out once. */
export function checkChange(
  found: Expression,
  scope: Scope,
  span: Span,
  newValue: (old: Expression) => Expression,
): Statement[] {
  const [list, place] = found.is === "builtin" && found.name === "at" ? found.args : [];
  if (place && list?.type.is === "list") {
    const { of } = list.type;
    const local: Local = { id: "place", span: place.span, type: NUMBER };
    const changed = (old: Expression): Expression => {
      const value = fit(scope.checker, newValue(builtin("at", [old, valueOf(local)], of, found.span)), of);
      return builtin("changed", [old, valueOf(local), value], list.type, span);
    };
    return [{ is: "let", local, value: place, span }, ...checkChange(list, scope, span, changed)];
  }
  if (found.is !== "local" && found.is !== "variable") {
    newValue(broken(span));
    if (found.type.is === "unknown") return [{ is: "broken", span }];
    const hint =
      found.type.is === "zone"
        ? "use `move` to change what is in a zone"
        : "only a variable, or a name given by `let`, can change during play";
    return refuse(scope, found.span, `${quoted(found)} cannot be given a new value`, hint);
  }
  const before: Statement[] = [];
  let target = found;
  if (found.is === "local") {
    found.local.changes = true;
  } else {
    if (!scope.permits("change", span, `change \`${found.variable.id}\``)) return [];
    const index = found.index.map((value) => {
      if (value.is === "constant" || value.is === "local") return value;
      const local: Local = { id: "index", span: value.span, type: value.type };
      before.push({ is: "let", local, value, span });
      return valueOf(local);
    });
    target = { ...found, index };
  }
  const value = fit(scope.checker, newValue(target), target.type);
  if (target.is === "local") noteChange(target.local, span, scope);
  return [...before, { is: "set", target, value, span }];
}

export function checkAddOrRemove(sentence: SentenceOf<"add" | "remove">, scope: Scope): Statement[] {
  const { is, value, span } = sentence;
  const target = inPlay(infer(sentence.target, scope));
  if (target.is === "local" && target.type.is === "zone" && scope.isLet(target.local.id)) {
    const hint = "name the zone to change it; for a list without some cards, write `let others = deck - card`";
    return refuse(scope, target.span, `${quoted(target)} is the zone itself, and not a copy of its cards`, hint);
  }
  if (target.type.is === "zone" && is === "remove") {
    const phrase = takenFrom(value, sentence.target, target.type);
    const cards = expectSeveral(phrase, scope, elementOf(target.type));
    const from = phrase === value ? target : undefined;
    return scope.permits("change", span, "move cards") ? [{ is: "move", cards, from, place: "top", span }] : [];
  }
  if (target.type.is === "zone")
    return refuse(scope, span, "cards are moved to a zone, not added", "write `move` in place of `add`");
  if (!["list", "number", "unknown"].includes(target.type.is)) {
    return refuse(
      scope,
      target.span,
      `${quoted(target)} is ${describe(target.type)}, but a list or a number is needed here`,
      "to give it a new value, write `=`",
    );
  }
  return checkChange(target, scope, span, (old) => arithmetic(is === "add" ? "+" : "-", old, value, scope, span));
}

/** Two zones trade cards by moves from one end to the other, so that seats can follow the cards they know. */
export function checkSwap(sentence: SentenceOf<"swap">, scope: Scope): Statement[] {
  const { checker } = scope;
  const { span } = sentence;
  const one = inPlay(infer(sentence.one, scope));
  const other = infer(sentence.other, scope, one.type);
  const [[holdFirst, first], [holdSecond, second]] = [held(one), held(fit(checker, other, one.type))];
  if (one.type.is !== "zone") {
    return [
      holdFirst,
      holdSecond,
      ...checkChange(one, scope, span, () => second),
      ...checkChange(other, scope, span, () => first),
    ];
  }
  if (!scope.permits("change", span, "move cards")) return [];
  const [holdSize, size] = held(builtin("count", [fitList(checker, first)], NUMBER, span));
  const gather: Statement = { is: "move", cards: fitList(checker, second), to: first, place: "top", span };
  const handBack: Statement = {
    is: "move",
    cards: builtin("bottom", [first], elementOf(one.type), span),
    to: second,
    place: "top",
    span,
  };
  return [holdFirst, holdSecond, holdSize, gather, repeated(size, [handBack], span)];
}
