import type { Arithmetic, Comparison } from "../../model/arithmetic.ts";
import { broken, builtin, constant, not, number, same, truth } from "../../model/builders.ts";
import type { Expression } from "../../model/program.ts";
import {
  canBeNone,
  describe,
  elementOf,
  isCard,
  isMany,
  itemOf,
  join,
  listOf,
  NONE,
  NUMBER,
  noneOf,
  PLAYER,
  TRUTH,
  type Type,
} from "../../model/types.ts";
import { LARGEST_NUMBER } from "../../source/limits.ts";
import { type Span, textOf } from "../../source/spans.ts";
import { didYouMean, nearest } from "../../source/wording.ts";
import type { Phrase, PhraseOf } from "../../syntax/tree.ts";
import { commonType, fit, fitList, fitSeveral, inPlay, quoted, reportUnordered } from "../context/coercion.ts";
import type { Scope } from "../context/scope.ts";
import { checkEach, checkSelection, everyOf } from "./lists.ts";
import { checkReference, needsContext } from "./references.ts";

/** `hint` is the type that would fit. It settles which `red` is meant, and improves suggestions; it is not enforced. */
export function infer(phrase: Phrase, scope: Scope, hint?: Type): Expression {
  const { span } = phrase;
  const { checker } = scope;
  switch (phrase.is) {
    case "broken":
      return broken(span);
    case "number":
      return phrase.value <= LARGEST_NUMBER
        ? number(phrase.value, span)
        : checker.fail(span, "this number is too large", `numbers go up to ${LARGEST_NUMBER.toLocaleString("en-US")}`);
    case "truth":
      return truth(phrase.value, span);
    case "none":
      return constant(0, NONE, span);
    case "nobody":
      return constant(0, PLAYER, span);
    case "everyone":
      return everyOf({ is: "players" }, span);
    case "text":
      return checker.fail(
        span,
        "a text cannot be used as a value",
        "write a name without quotes; texts are for `announce`, `tell` and `asking`",
      );
    case "name":
    case "member":
    case "call":
    case "index":
      return checkReference(phrase, scope, hint);
    case "list":
      return listFrom(
        phrase.items.map((item) => infer(item, scope, hint && elementOf(hint))),
        scope,
        span,
      );
    case "not":
      return not(expect(phrase.of, scope, TRUTH), span);
    case "negative":
      return {
        is: "arithmetic",
        operator: "-",
        left: number(0, span),
        right: expect(phrase.of, scope, NUMBER),
        type: NUMBER,
        span,
      };
    case "empty":
      return isEmpty(infer(phrase.of, scope), scope, span);
    case "binary":
      return binary(phrase, scope, hint);
    case "if": {
      const condition = expect(phrase.condition, scope, TRUTH);
      if (/^0\s*\+/.test(textOf(phrase.no.span))) reportUnclearEnd("else", phrase.no, scope);
      const [yes, no, type] = agreeing(phrase.yes, phrase.no, scope, hint);
      return { is: "if", condition, yes, no, type, span };
    }
    case "draw":
    case "top":
    case "bottom":
      return fromZone(phrase, scope);
    case "every":
    case "selection":
      return checkSelection(phrase, scope, hint);
    case "each":
      return checkEach(phrase, scope, hint);
  }
}

export function expect(phrase: Phrase, scope: Scope, type: Type): Expression {
  return fit(scope.checker, infer(phrase, scope, type), type);
}

export function expectList(phrase: Phrase, scope: Scope, hint?: Type): Expression {
  return fitList(scope.checker, infer(phrase, scope, hint));
}

export function expectSeveral(phrase: Phrase, scope: Scope, item: Type): Expression {
  return fitSeveral(scope.checker, infer(phrase, scope, item), item);
}

export function expectZone(phrase: Phrase, scope: Scope): Expression {
  const zone = infer(phrase, scope);
  if (zone.type.is === "zone" || zone.type.is === "unknown") return inPlay(zone);
  const own = [...scope.checker.zones.values()].find((each) => each.get()?.per[0]?.is === "players");
  const hint =
    own && zone.type.is === "player"
      ? `name one of the player's zones, as in \`${textOf(zone.span)}.${own.name.text}\``
      : "name one of the game's `zones`";
  return scope.checker.fail(zone.span, `${quoted(zone)} is ${describe(zone.type)}, but a zone is needed here`, hint);
}

export function listFrom(values: Expression[], scope: Scope, span: Span): Expression {
  const nested = values.find((value) => isMany(value.type));
  if (nested)
    return scope.checker.fail(nested.span, "a list cannot hold another list", "to join two lists, write `one + other`");
  const common = commonType(values.map((value) => value.type)) ?? NONE;
  const of = common.is === "number" ? NUMBER : common;
  return {
    is: "list",
    items: of.is === "none" ? [] : values.map((value) => fit(scope.checker, value, of)),
    type: listOf(of),
    span,
  };
}

/** Checks two phrases that should be of one type, the clearer one first, so that it can settle the other. */
export function inferPair(left: Phrase, right: Phrase, scope: Scope, hint?: Type): [Expression, Expression] {
  const guide = (known: Expression): Type | undefined => (known.type.is === "none" ? hint : known.type);
  if (hint === undefined && needsContext(left, scope)) {
    const second = infer(right, scope);
    return [infer(left, scope, guide(second)), second];
  }
  const first = infer(left, scope, hint);
  return [first, infer(right, scope, guide(first))];
}

function agreeing(left: Phrase, right: Phrase, scope: Scope, hint?: Type): [Expression, Expression, Type] {
  const [first, second] = inferPair(left, right, scope, hint);
  const type = join(first.type, second.type) ?? first.type;
  if (type.is === "none") return [first, second, type];
  return [fit(scope.checker, first, type), fit(scope.checker, second, type), type];
}

function isEmpty(of: Expression, scope: Scope, span: Span): Expression {
  const { type } = of;
  if (isMany(type)) return same(builtin("count", [fitList(scope.checker, of)], NUMBER, span), number(0, span), span);
  if (!canBeNone(type))
    return scope.checker.fail(
      of.span,
      `${quoted(of)} is ${describe(type)}, which cannot be empty`,
      "compare it with a value instead",
    );
  const word = type.is === "item" ? type.kind.byId.get("empty") : undefined;
  return same(of, constant(word?.value ?? noneOf(type), type, span), span);
}

function fromZone(phrase: PhraseOf<"draw" | "top" | "bottom">, scope: Scope): Expression {
  const { span } = phrase;
  const zone = expectZone(phrase.of, scope);
  const count = phrase.count && expect(phrase.count, scope, NUMBER);
  if (zone.type.is !== "zone" || (phrase.is === "draw" && !scope.permits("change", span, "draw a card")))
    return broken(span);
  const card = itemOf(zone.type.kind);
  return count
    ? builtin(phrase.is === "top" ? "tops" : "bottoms", [zone, count], listOf(card), span)
    : builtin(phrase.is, [zone], card, span);
}

function binary(phrase: PhraseOf<"binary">, scope: Scope, hint?: Type): Expression {
  const { operator, span } = phrase;
  switch (operator) {
    case "and":
    case "or":
      return conditions(operator, phrase, scope, hint);
    case "..":
      return {
        is: "range",
        low: expect(phrase.left, scope, NUMBER),
        high: expect(phrase.right, scope, NUMBER),
        type: listOf(NUMBER),
        span,
      };
    case "in":
      return membership(phrase, scope);
    case "not in":
      return not(membership(phrase, scope));
    case "starting with":
    case "starting after": {
      const list = expectList(phrase.left, scope, hint);
      const item = elementOf(list.type);
      if (["player", "item", "unknown"].includes(item.is)) {
        const start = expect(phrase.right, scope, item);
        return scope.checker.cardTests.noted(builtin(operator, [list, start], list.type, span), start, list);
      }
      return scope.checker.fail(
        list.span,
        `${quoted(list)} is ${describe(list.type)}, which cannot be gone round`,
        `\`${operator}\` takes players, words or rows`,
      );
    }
    case "otherwise": {
      if (isUnbracketed(phrase.right)) return reportUnclearEnd("otherwise", phrase.right, scope);
      const [left, right] = inferPair(phrase.left, phrase.right, scope, hint);
      if (!canBeNone(left.type))
        return scope.checker.fail(
          left.span,
          `${quoted(left)} is never none, so \`otherwise\` would never apply`,
          isUnbracketed(phrase.left)
            ? "put brackets round the part that may be none: `(bid otherwise 0)`"
            : "delete the `otherwise`",
        );
      const type = right.type.is === "number" && left.type.is === "number" ? right.type : left.type;
      return { is: "otherwise", left, right: fit(scope.checker, right, type), type, span };
    }
    case "+":
    case "-":
    case "*":
    case "/":
    case "mod":
      return arithmetic(operator, infer(phrase.left, scope, hint), phrase.right, scope, span);
    case "is":
    case "is not":
    case "<":
    case "<=":
    case ">":
    case ">=":
      return comparison(operator, phrase, scope);
  }
}

function isUnbracketed(phrase: Phrase): boolean {
  return phrase.is === "binary" && phrase.operator !== "otherwise" && phrase.span.end === phrase.right.span.end;
}

/** `bid otherwise 0 + coins` adds the coins only when there is no bid. */
function reportUnclearEnd(word: "else" | "otherwise", rest: Phrase, scope: Scope): Expression {
  const whole = word === "else" ? "(if … then … else 0) + 1" : "(bid otherwise 0) + 1";
  const hint = `put brackets round what belongs together, as in \`${whole}\` or \`${word} (${textOf(rest.span)})\``;
  return scope.checker.fail(rest.span, `it is not clear how much of this belongs to the \`${word}\``, hint);
}

function conditions(operator: "and" | "or", phrase: PhraseOf<"binary">, scope: Scope, hint?: Type): Expression {
  const { span } = phrase;
  const first = infer(phrase.left, scope, TRUTH);
  if (isMany(first.type) && hint && hint.is !== "truth")
    return scope.checker.fail(span, `\`${operator}\` joins conditions, and these are lists`, "join them with `+`");
  const left = fit(scope.checker, first, TRUTH);
  return { is: operator, left, right: secondCondition(phrase, scope), type: TRUTH, span };
}

/** `card is kill or cure` is English, but not a formula. */
function secondCondition({ left, right, operator }: PhraseOf<"binary">, scope: Scope): Expression {
  const isBareWord = right.is === "name" && !scope.find(right.name.text) && scope.checker.members.has(right.name.text);
  if ((isBareWord || right.is === "number") && operator === "or" && left.is === "binary" && left.operator === "is") {
    const list = `[${textOf(left.right.span)}, ${textOf(right.span)}]`;
    return scope.checker.fail(
      right.span,
      "`or` joins two whole conditions, and this is only a value",
      `write \`${textOf(left.left.span)} in ${list}\``,
    );
  }
  return expect(right, scope, TRUTH);
}

/** Sums of numbers; for lists, `+` joins, and `-` takes out one of each. */
export function arithmetic(
  operator: Arithmetic,
  left: Expression,
  second: Phrase,
  scope: Scope,
  span: Span,
): Expression {
  const { checker } = scope;
  const right = infer(second, scope, isMany(left.type) ? elementOf(left.type) : undefined);
  if (left.type.is === "unknown") return broken(span);
  const item = elementOf(left.type).is === "none" ? elementOf(right.type) : elementOf(left.type);
  const isCounting = right.type.is === "number" && item.is !== "number";
  if (isMany(left.type) && (operator === "+" || operator === "-") && !isCounting) {
    const [list, more] = [fit(checker, left, listOf(item)), fitSeveral(checker, right, item)];
    if (operator === "+") return builtin("join", [list, more], listOf(item), span);
    return checker.cardTests.noted(builtin("without", [list, more], listOf(item), span), more, list);
  }
  return {
    is: "arithmetic",
    operator,
    left: fit(checker, left, NUMBER),
    right: fit(checker, right, NUMBER),
    type: NUMBER,
    span,
  };
}

function membership({ left, right, span }: PhraseOf<"binary">, scope: Scope): Expression {
  const [item, many] = inferPair(left, right, scope);
  // A column is a list only once some row lists several, and rules must not break when that changes.
  const list =
    many.is === "column" ? fitSeveral(scope.checker, many, elementOf(many.type)) : fitList(scope.checker, many);
  const of = elementOf(list.type);
  const sought = of.is === "none" ? item : fit(scope.checker, item, of);
  return scope.checker.cardTests.noted(builtin("contains", [list, sought], TRUTH, span), sought, list);
}

function comparison(operator: Comparison, phrase: PhraseOf<"binary">, scope: Scope): Expression {
  const { checker } = scope;
  const { span } = phrase;
  const word = phrase.right.is === "name" && needsContext(phrase.right, scope) ? phrase.right.name : undefined;
  if (word && !checker.members.has(word.text) && nearest(word.text, ["empty"])) {
    return checker.unknown(word, `nothing here is called \`${word.text}\``, () => didYouMean("empty"));
  }
  const [left, right] = inferPair(phrase.left, phrase.right, scope);
  if (left.type.is === "unknown" || right.type.is === "unknown") return broken(span);
  if (left.is === "local" && right.is === "local" && left.local === right.local && scope.hides(left.local.id)) {
    const hint = "a name means the nearest thing of that name, so call the two apart: `other in players where …`";
    return checker.fail(span, `this compares \`${left.local.id}\` with itself`, hint);
  }
  const ordering = operator !== "is" && operator !== "is not";
  const common = join(left.type, right.type);
  const isOfPlaces = !ordering && common?.is === "zone" && common.optional;
  const many = isOfPlaces ? undefined : [left, right].find((side) => isMany(side.type));
  if (many && !ordering && common && isMany(left.type) && isMany(right.type)) {
    const lists = [left, right].map((side) => fit(checker, side, listOf(elementOf(common))));
    const equal = builtin("equal", lists, TRUTH, span);
    return operator === "is" ? equal : not(equal);
  }
  if (many && !ordering) {
    const hint = [left, right].some((side) => side.type.is === "number")
      ? `for how many there are, write \`count(${textOf(many.span)})\``
      : "test it with `in` or `is empty`";
    return checker.fail(
      many.span,
      `${quoted(many)} is ${describe(many.type)}, so \`is\` can compare it only with another such list`,
      hint,
    );
  }
  if (!common && !many) {
    return checker.fail(
      right.span,
      `${quoted(left)} is ${describe(left.type)}, so it cannot be compared with ${describe(right.type)}`,
      `compare it with ${describe(left.type)}`,
    );
  }
  if (ordering) reportUnordered(checker, left);
  const type = !common || (ordering && common.is !== "item" && common.is !== "player") ? NUMBER : common;
  if (type.is === "none") return truth(operator === "is", span);
  const sides = { left: fit(checker, left, type), right: fit(checker, right, type) };
  const compared: Expression = { is: "compare", operator, ...sides, type: TRUTH, span };
  return ordering ? compared : checker.cardTests.noted(compared, sides.right, sides.left);
}

/** One card, or a list of them. */
export function expectCards(phrase: Phrase, scope: Scope, hint?: Type): Expression {
  const cards = infer(phrase, scope, hint);
  if (cards.type.is !== "unknown" && !isCard(elementOf(cards.type))) {
    const fix =
      cards.type.is === "number"
        ? "for a number of cards, write `deal 2 from deck to …`"
        : "name a card, a list of cards or a zone; anything else is made known with `announce` or `tell`";
    return scope.checker.fail(
      cards.span,
      `${quoted(cards)} is ${describe(cards.type)}, but cards are needed here`,
      fix,
    );
  }
  return isMany(cards.type) ? fitList(scope.checker, cards) : cards;
}

/** Who is told or shown something. `everyone` takes in onlookers too, so it is not just the list of players. */
export function audienceOf(phrase: Phrase | undefined, scope: Scope): Expression | undefined {
  return phrase && phrase.is !== "everyone" ? expectSeveral(phrase, scope, PLAYER) : undefined;
}
