import { broken, builtin, call, number, truth, valueOf } from "../../model/builders.ts";
import type { Builtin } from "../../model/builtins.ts";
import type { Expression } from "../../model/program.ts";
import { describe, elementOf, isMany, listOf, NUMBER, orNone, PLAYER, TRUTH, type Type } from "../../model/types.ts";
import { type Name, type Span, textOf } from "../../source/spans.ts";
import type { Phrase } from "../../syntax/tree.ts";
import { fit, fitList, fitOrdered, quoted, reportUnordered } from "../context/coercion.ts";
import type { Scope } from "../context/scope.ts";
import { anyCopy, ownerOf, thisCopy, zoneOf } from "./card-functions.ts";
import { expect, expectList, infer, inferPair, listFrom } from "./expressions.ts";
import { bind, binderOf, everyOf, filtered } from "./lists.ts";

export interface Use {
  args: [Phrase, ...Phrase[]];
  scope: Scope;
  span: Span;
  hint?: Type;
}

/** A function that a designer can call. Completion, hover, highlighting and the manual's table are made from these. */
export interface LanguageFunction {
  /** What goes in its brackets, in each way of calling it. That settles how many values it may be given. */
  takes: string[];
  example: string;
  about: string;
  /** Checks the types, and gives the meaning as a formula. If no formula will do, add a builtin in model/builtins.ts. */
  check(use: Use): Expression;
}

function ofList(name: Builtin, result: (list: Type) => Type, needsChance = false): LanguageFunction["check"] {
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
function ofEnd(name: "first" | "last"): LanguageFunction["check"] {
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
function ofSeveral(name: "sum" | "min" | "max"): LanguageFunction["check"] {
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

function ranking(keep: "sorted" | "highest" | "lowest"): LanguageFunction["check"] {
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
function inOrder(name: "position" | "next" | "previous"): LanguageFunction["check"] {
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

function roundedDown({ args: [arg], scope }: Use): Expression {
  const value = expect(arg, scope, NUMBER);
  return value.is === "arithmetic" ? { ...value, isRoundedDown: true } : value;
}

export const FUNCTIONS = new Map(
  Object.entries<LanguageFunction>({
    count: {
      takes: ["list"],
      example: "count(player.hand)",
      about: "How many there are.",
      check: count,
    },
    sum: {
      takes: ["list", "a, b, …"],
      example: "sum(card.points for each card in deck)",
      about: "The total of a list of numbers, or of several numbers.",
      check: ofSeveral("sum"),
    },
    min: {
      takes: ["list", "a, b, …"],
      example: "min(3, count(deck))",
      about: "The smallest of a list, or of several numbers or words.",
      check: ofSeveral("min"),
    },
    max: {
      takes: ["list", "a, b, …"],
      example: "max(player.coins for each player)",
      about: "The largest of a list, or of several numbers or words.",
      check: ofSeveral("max"),
    },
    abs: {
      takes: ["number"],
      example: "abs(player.coins - 5)",
      about: "The number without its minus sign.",
      check: ({ args, scope, span }) => builtin("abs", [expect(args[0], scope, NUMBER)], NUMBER, span),
    },
    rounded_down: {
      takes: ["division"],
      example: "rounded_down(player.coins / 3)",
      about: "The same number. Write it round a division in a metric, to say that you mean to lose the fraction.",
      check: roundedDown,
    },
    any: {
      takes: ["list"],
      example: "any(card in deck where card.points > 2)",
      about: "True if the list has at least one item. For a list of conditions, true if at least one is true.",
      check: any,
    },
    all: {
      takes: ["conditions"],
      example: "all(player.coins > 0 for each player)",
      about: "True if every condition in the list is true.",
      check: all,
    },
    first: {
      takes: ["list"],
      example: "first(player where player.coins is 0)",
      about: "The first item, or none if the list is empty. For a zone, write `top of` or `bottom of`.",
      check: ofEnd("first"),
    },
    last: {
      takes: ["list"],
      example: "last(players)",
      about: "The last item, or none if the list is empty.",
      check: ofEnd("last"),
    },
    position: {
      takes: ["item, list", "item"],
      example: "position(player, players)",
      about:
        "The item's place in the list, counting from 1, or 0 if it is not there. With no list, a player's seat or a word's place in its set.",
      check: inOrder("position"),
    },
    next: {
      takes: ["item, list", "item"],
      example: "next(player, players)",
      about:
        "The item after it, going round from the last to the first. It works even if the item has just left the list. With no list, the next seat or word.",
      check: inOrder("next"),
    },
    previous: {
      takes: ["item, list", "item"],
      example: "previous(player)",
      about: "The item before it. It works like `next`.",
      check: inOrder("previous"),
    },
    sorted: {
      takes: ["list"],
      example: "sorted(player by player.coins then count(player.hand))",
      about: "The list from lowest to highest. Ties keep their order.",
      check: ranking("sorted"),
    },
    highest: {
      takes: ["list"],
      example: "highest(player by player.coins)",
      about: "A list of all those tied for highest. It is a list even if there is only one.",
      check: ranking("highest"),
    },
    lowest: {
      takes: ["list"],
      example: "lowest(card in deck by card.points)",
      about: "A list of all those tied for lowest.",
      check: ranking("lowest"),
    },
    reversed: {
      takes: ["list"],
      example: "reversed(players)",
      about: "The list backwards.",
      check: ofList("reversed", unchanged),
    },
    distinct: {
      takes: ["list"],
      example: "distinct(player.hand)",
      about: "The list without repeats.",
      check: ofList("distinct", unchanged),
    },
    this_copy: {
      takes: ["card"],
      example: "this_copy(top of deck) in player.hand",
      about: "In a comparison, matches only that very card, and not its other copies.",
      check: thisCopy,
    },
    any_copy: {
      takes: ["card"],
      example: "any_copy(top of deck) in player.hand",
      about: "The card's name, which in a comparison matches every copy of it.",
      check: anyCopy,
    },
    zone_of: {
      takes: ["card"],
      example: "zone_of(top of deck)",
      about: "The zone that the card is in, or none if it is out of play.",
      check: zoneOf,
    },
    owner_of: {
      takes: ["zone", "card"],
      example: "owner_of(player.hand)",
      about: "The player who owns the zone, or the zone that the card is in. For a shared zone, nobody.",
      check: ownerOf,
    },
    random: {
      takes: ["list"],
      example: "random(players)",
      about: "One item picked by chance, or none if the list is empty. A card stays where it is.",
      check: ofList("random", oneOf, true),
    },
    shuffled: {
      takes: ["list"],
      example: "shuffled(players)",
      about: "The list in a random order.",
      check: ofList("shuffled", unchanged, true),
    },
    roll: {
      takes: ["sides"],
      example: "roll(6)",
      about: "A roll of a die with that many sides.",
      check: roll,
    },
    score: {
      takes: ["player"],
      example: "score(player)",
      about: "The player's total on the lines under `scoring`. You can also write `player.score`.",
      check: ({ args, scope, span }) => scoreOf(expect(args[0], scope, PLAYER), scope, span),
    },
  }),
);

/** The ways to call a function, such as `next(item, list)` and `next(item)`. */
export function signaturesOf(name: string, { takes }: LanguageFunction): string[] {
  return takes.map((values) => `${name}(${values})`);
}

const MOST_VALUES = 99;

export function checkFunction(
  name: Name,
  found: LanguageFunction,
  args: Phrase[],
  scope: Scope,
  span: Span,
  hint?: Type,
): Expression {
  const [first, ...rest] = args;
  const counts = found.takes.map((values) => (values.endsWith("…") ? MOST_VALUES : values.split(",").length));
  const isTooMany = args.length > Math.max(...counts);
  if (first && !isTooMany && args.length >= Math.min(...counts))
    return found.check({ args: [first, ...rest], scope, span, hint });
  return scope.checker.fail(
    span,
    `\`${name.text}\` is given too ${isTooMany ? "many" : "few"} values`,
    `write it like \`${found.example}\``,
  );
}
