import { broken, builtin, call, number, truth, valueOf } from "../../model/builders.ts";
import type { Builtin, Expression } from "../../model/program.ts";
import { describe, elementOf, isMany, listOf, NUMBER, orNone, PLAYER, TRUTH, type Type } from "../../model/types.ts";
import { type Name, type Span, textOf } from "../../source/spans.ts";
import type { Phrase } from "../../syntax/tree.ts";
import { fit, fitList, fitOrdered, quoted, reportUnordered } from "../context/coercion.ts";
import { type Scope } from "../context/scope.ts";
import { anyCopy, ownerOf, thisCopy, zoneOf } from "./card-functions.ts";
import { expect, expectList, infer, inferPair, listFrom } from "./expressions.ts";
import { bind, binderOf, everyOf, filtered } from "./lists.ts";

export interface Use {
  args: [Phrase, ...Phrase[]];
  scope: Scope;
  span: Span;
  hint?: Type;
}

/** A function of the language. The reference's table is checked against these entries. */
export interface BuiltinFunction {
  example: string;
  about: string;
  most: number;
  check(use: Use): Expression;
}

function ofList(name: Builtin, result: (list: Type) => Type, needsChance = false): BuiltinFunction["check"] {
  return ({ args, scope, span, hint }) => {
    const list = expectList(args[0], scope, hint);
    if (needsChance && !scope.permits("chance", span, "call on chance")) return broken(span);
    return builtin(name, [list], result(list.type), span);
  };
}

const oneOf = (list: Type): Type => orNone(elementOf(list));
const unchanged = (list: Type): Type => list;

function count({ args: [arg], scope, span, hint }: Use): Expression {
  const { checker } = scope;
  const counted = infer(arg, scope, hint);
  if (arg.is === "binary" && arg.operator === "in" && counted.type.is === "truth") {
    const [one, many] = [textOf(arg.left.span), textOf(arg.right.span)];
    const fix = `for its copies, write \`count(other in ${many} where other is ${one})\``;
    return checker.fail(arg.span, `${quoted(counted)} only says whether there is one`, fix);
  }
  if (arg.is === "each" && elementOf(counted.type).is === "truth") {
    const fix = "put the condition after `where`, as in `count(card in hand where card.points > 2)`";
    return checker.fail(arg.value.span, "this would be counted whether it is true or false", fix);
  }
  return builtin("count", [fitList(checker, counted)], NUMBER, span);
}

/** Some would take a pile's first card for its top one, and some for the one that came first. */
function ofEnd(name: "first" | "last"): BuiltinFunction["check"] {
  return ({ args: [arg], scope, span, hint }) => {
    const many = infer(arg, scope, hint);
    const zone = textOf(arg.span);
    if (many.type.is === "zone") {
      const fix = `write \`top of ${zone}\`, which arrived last, or \`bottom of ${zone}\``;
      return scope.checker.fail(span, `it is not clear which end of ${quoted(many)} is the ${name}`, fix);
    }
    const list = fitList(scope.checker, many);
    return builtin(name, [list], oneOf(list.type), span);
  };
}

export function scoreOf(player: Expression, { checker }: Scope, span: Span): Expression {
  if (checker.data.entries.has("scoring")) return call(checker.score, [player], span);
  if (checker.problems.isExcused("scoring")) return broken(span);
  const hint = checker.variables.has("score")
    ? `for the variable, write \`${textOf(player.span)}.score\``
    : "add `scoring`, with lines such as `coins: { points: player.coins }`, or declare a variable for the score";
  return checker.fail(span, "a score is the total of the lines under `scoring`, and the game has none", hint);
}

/** Words and players have an order too, so they have a smallest and a largest, but no sum. */
function ofSeveral(name: "sum" | "min" | "max"): BuiltinFunction["check"] {
  return ({ args, scope, span }) => {
    const list =
      args.length === 1
        ? expectList(args[0], scope)
        : listFrom(
            args.map((arg) => infer(arg, scope)),
            scope,
            span,
          );
    const item = elementOf(list.type);
    if (name !== "sum") reportUnordered(scope.checker, list);
    const type = name !== "sum" && ["item", "player", "unknown"].includes(item.is) ? item : NUMBER;
    return builtin(name, [fit(scope.checker, list, listOf(type))], type, span);
  };
}

function ranking(keep: "sorted" | "highest" | "lowest"): BuiltinFunction["check"] {
  return ({ args: [arg], scope, span }) => {
    const key = (value: Expression): Expression =>
      isMany(value.type) ? fitList(scope.checker, value) : fitOrdered(scope.checker, value);
    if (arg.is !== "selection" || arg.by.length === 0) {
      const source = expectList(arg, scope);
      reportUnordered(scope.checker, source);
      const local = { id: "item", span, type: elementOf(source.type) };
      return { is: "ranked", keep, local, source, key: valueOf(local), type: source.type, span };
    }
    const binder = binderOf(arg, scope);
    if (!binder) return broken(span);
    const bound = bind(binder, scope);
    const keys = arg.by.map((phrase) => key(infer(phrase, bound.inside)));
    // A stable sort by the last key first leaves the first key deciding.
    return (keep === "sorted" ? keys.toReversed() : keys).reduce(
      (source, each): Expression => ({
        is: "ranked",
        keep,
        local: bound.local,
        source,
        key: each,
        type: source.type,
        span,
      }),
      filtered(bound, span),
    );
  };
}

/** `f(x)` is `f(x, every one of x's type)`. */
function inOrder(name: "position" | "next" | "previous"): BuiltinFunction["check"] {
  return ({ args: [first, second], scope, span }) => {
    const { checker } = scope;
    const [item, given] = second ? inferPair(first, second, scope) : [infer(first, scope), undefined];
    const { type } = item;
    if (type.is === "unknown") return broken(span);
    if (type.is !== "player" && type.is !== "item" && !(given && name === "position")) {
      return checker.fail(
        item.span,
        `${quoted(item)} is ${describe(type)}, which comes in no fixed order`,
        `\`${name}\` takes a player, a word of a set or a row of a table`,
      );
    }
    const list = given
      ? fitList(checker, given)
      : everyOf(type.is === "item" ? { is: "kind", kind: type.kind } : { is: "players" }, span);
    const sought = fit(checker, item, elementOf(list.type));
    const found = builtin(name, [list, sought], name === "position" ? NUMBER : type, span);
    return list.is === "every" ? found : checker.cardTests.noted(found, sought, list);
  };
}

function any({ args: [arg], scope, span }: Use): Expression {
  const list = expectList(arg, scope);
  const local = { id: "item", span, type: elementOf(list.type) };
  if (arg.is === "each" && !["truth", "unknown"].includes(local.type.is))
    return fit(scope.checker, { ...list, type: local.type, span: arg.value.span }, TRUTH);
  const truths: Expression =
    local.type.is === "truth"
      ? list
      : { is: "each", local, source: list, value: truth(true, span), type: listOf(TRUTH), span };
  return builtin("any", [truths], TRUTH, span);
}

function all({ args: [arg], scope, span }: Use): Expression {
  if (arg.is === "selection")
    return scope.checker.fail(
      arg.span,
      "`all` needs the condition first",
      "write it like `all(player.ready for each player in living)`",
    );
  return builtin("all", [expect(arg, scope, listOf(TRUTH))], TRUTH, span);
}

function roll({ args: [sides], scope, span }: Use): Expression {
  const faces: Expression = {
    is: "range",
    low: number(1, span),
    high: expect(sides, scope, NUMBER),
    type: listOf(NUMBER),
    span,
  };
  if (!scope.permits("chance", span, "roll a die")) return broken(span);
  return builtin("present", [builtin("random", [faces], orNone(NUMBER), span)], NUMBER, span);
}

export const BUILTINS = new Map<string, BuiltinFunction>(
  Object.entries<BuiltinFunction>({
    count: {
      example: "count(player.hand)",
      about: "How many there are.",
      most: 1,
      check: count,
    },
    sum: {
      example: "sum(card.points for each card in deck)",
      about: "The total of a list of numbers, or of several numbers.",
      most: 99,
      check: ofSeveral("sum"),
    },
    min: {
      example: "min(3, count(deck))",
      about: "The smallest of a list, or of several numbers or words.",
      most: 99,
      check: ofSeveral("min"),
    },
    max: {
      example: "max(player.coins for each player)",
      about: "The largest of a list, or of several numbers or words.",
      most: 99,
      check: ofSeveral("max"),
    },
    abs: {
      example: "abs(player.coins - 5)",
      about: "A number without its minus sign.",
      most: 1,
      check: ({ args, scope, span }) => builtin("abs", [expect(args[0], scope, NUMBER)], NUMBER, span),
    },
    rounded_down: {
      example: "rounded_down(player.coins / 3)",
      about: "The same as the division. In a metric, it says that losing the fraction is meant.",
      most: 1,
      check: ({ args, scope }) => {
        const value = expect(args[0], scope, NUMBER);
        return value.is === "arithmetic" ? { ...value, isRoundedDown: true } : value;
      },
    },
    any: {
      example: "any(card in deck where card.points > 2)",
      about: "Whether there is at least one; of a list of truths, whether one is true.",
      most: 1,
      check: any,
    },
    all: {
      example: "all(player.coins > 0 for each player)",
      about: "Whether every one of a list of truths is true.",
      most: 1,
      check: all,
    },
    first: {
      example: "first(player where player.coins is 0)",
      about: "The first of a list, or none. For a zone, write `top of` or `bottom of`.",
      most: 1,
      check: ofEnd("first"),
    },
    last: { example: "last(players)", about: "The last of a list, or none.", most: 1, check: ofEnd("last") },
    position: {
      example: "position(player, players)",
      about: "Its place in the list from 1, or 0. With no list, its seat or its place in its set.",
      most: 2,
      check: inOrder("position"),
    },
    next: {
      example: "next(player, players)",
      about:
        "The one after it in the list, going round, even if it has just left the list. With no list, the next seat or word.",
      most: 2,
      check: inOrder("next"),
    },
    previous: {
      example: "previous(player)",
      about: "Like `next`, the other way round.",
      most: 2,
      check: inOrder("previous"),
    },
    sorted: {
      example: "sorted(player by player.coins then count(player.hand))",
      about: "The list from lowest to highest. Ties keep their order.",
      most: 1,
      check: ranking("sorted"),
    },
    highest: {
      example: "highest(player by player.coins)",
      about: "The list of all those tied for highest.",
      most: 1,
      check: ranking("highest"),
    },
    lowest: {
      example: "lowest(card in deck by card.points)",
      about: "The list of all those tied for lowest.",
      most: 1,
      check: ranking("lowest"),
    },
    reversed: {
      example: "reversed(players)",
      about: "The list backwards.",
      most: 1,
      check: ofList("reversed", unchanged),
    },
    distinct: {
      example: "distinct(player.hand)",
      about: "The list without repeats.",
      most: 1,
      check: ofList("distinct", unchanged),
    },
    this_copy: {
      example: "this_copy(top of deck) in player.hand",
      about: "That very card, to compare with others.",
      most: 1,
      check: thisCopy,
    },
    any_copy: {
      example: "any_copy(top of deck) in player.hand",
      about: "Any card like it, which is the card's name.",
      most: 1,
      check: anyCopy,
    },
    zone_of: {
      example: "zone_of(top of deck)",
      about: "The zone that a card is in, or none.",
      most: 1,
      check: zoneOf,
    },
    owner_of: {
      example: "owner_of(player.hand)",
      about: "The player whose zone it is, or nobody. Of a card, the player whose zone it is in.",
      most: 1,
      check: ownerOf,
    },
    random: {
      example: "random(players)",
      about: "One of the list by chance, or none. A card stays where it is.",
      most: 1,
      check: ofList("random", oneOf, true),
    },
    shuffled: {
      example: "shuffled(players)",
      about: "The list in a random order.",
      most: 1,
      check: ofList("shuffled", unchanged, true),
    },
    roll: { example: "roll(6)", about: "A die with that many sides.", most: 1, check: roll },
    score: {
      example: "score(player)",
      about: "The player's total on the lines under `scoring`. It is also `player.score`.",
      most: 1,
      check: ({ args, scope, span }) => scoreOf(expect(args[0], scope, PLAYER), scope, span),
    },
  }),
);

export function checkBuiltin(
  name: Name,
  found: BuiltinFunction,
  args: Phrase[],
  scope: Scope,
  span: Span,
  hint?: Type,
): Expression {
  const [first, ...rest] = args;
  if (first && args.length <= found.most) return found.check({ args: [first, ...rest], scope, span, hint });
  return scope.checker.fail(
    span,
    `\`${name.text}\` is given too ${first ? "many" : "few"} values`,
    `write it like \`${found.example}\``,
  );
}
