import type { Expression, ExpressionOf } from "../../dsl/model/program.ts";
import { elementOf, type Type } from "../../dsl/model/types.ts";
import { NO_NUMBER } from "../../dsl/source/limits.ts";
import { type Span, textOf } from "../../dsl/source/spans.ts";
import { FACE, PHYSICAL } from "../ir/cards.ts";
import { maskOf } from "../ir/layout.ts";
import type { Slot, Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { collect, type ListView, listIn, viewOf, viewOfSlot, walk } from "./lists.ts";
import { within } from "./runtime-checks.ts";
import { choose, literal, load, operate } from "./terms.ts";
import { comparable, lowerValue, needed } from "./values.ts";

/** Makes a list that cannot be read in place. */
export function built(builder: Builder, expression: Expression, ordered: boolean): Slot {
  const { span } = expression;
  const each = (part: Expression, body: (item: Term) => void): number => walk(builder, part, { ordered }, body);
  switch (expression.is) {
    case "list":
      return collect(builder, span, (push) => {
        for (const item of expression.items) push(lowerValue(builder, item));
        return expression.items.length;
      });
    case "each":
      return collect(builder, span, (push) => each(expression, push));
    case "if":
      return collect(builder, span, (push) => {
        let most = 0;
        const side = (part: Expression) => (): void => void (most = Math.max(most, each(part, push)));
        builder.when(lowerValue(builder, expression.condition), side(expression.yes), side(expression.no));
        return most;
      });
    case "ranked":
      return ranked(builder, expression, ordered);
    case "builtin":
      return reworked(builder, expression, ordered);
    default:
      throw new Error(`a checked game has no \`${expression.is}\` where a list is needed`);
  }
}

/** A key that is a list is compared item by item, by ranking once for each place in it. A shorter list is lower. */
function ranked(builder: Builder, { source, local, key, keep, span }: ExpressionOf<"ranked">, ordered: boolean): Slot {
  const list = listIn(builder, source, ordered);
  const view = viewOfSlot(list);
  const rankBy = (keyOf: () => Term): void => {
    const keys = collect(builder, span, (push) => {
      builder.count(view.length, span, (index) => {
        builder.set(builder.bind(local), view.item(index));
        push(keyOf());
      });
      return view.capacity;
    });
    builder.emit({ is: "rank", list, keys, keep });
  };
  if (key.type.is !== "list") {
    rankBy(() => comparable(builder, key));
    return list;
  }
  const longest = builder.set(builder.scalar(), 0);
  builder.count(view.length, span, (index) => {
    builder.set(builder.bind(local), view.item(index));
    builder.set(longest, operate("max", load(longest), viewOf(builder, key).length));
  });
  builder.count(load(longest), span, (turn) =>
    rankBy(() => {
      const items = viewOf(builder, key);
      const place = keep === "sorted" ? operate("-", operate("-", load(longest), 1), turn) : turn;
      return choose(
        operate("<", place, items.length),
        operate("&", items.item(place), maskOf(key.type)),
        literal(NO_NUMBER),
      );
    }),
  );
  return list;
}

/** The index, from 0, of a place that a designer counted from 1. */
export function indexInto(view: ListView, wanted: Term, list: Expression, place: Expression): Term {
  const explain = (value: number): [string, string] => [
    `\`${textOf(list.span)}\` has no place ${value} here`,
    "places count from 1; test against its `count` first",
  ];
  return operate("-", within(wanted, 1, view.length, { span: place.span, explain }), 1);
}

/** How many players, words or rows there are to go round. */
export function ringOf(builder: Builder, type: Type): number {
  return type.is === "item" ? type.kind.members.length : builder.layout.players;
}

export function neighbourIn(
  builder: Builder,
  list: Slot,
  value: Term,
  type: Type,
  step: 1 | -1,
  isExact = false,
): Term {
  const mask = isExact ? PHYSICAL : maskOf(type);
  return builder.keep({ is: "neighbour", list, value, step, ring: ringOf(builder, type), mask });
}

function rotate(builder: Builder, list: Slot, start: Expression, isIncluded: boolean, isExact = false): void {
  const value = builder.keep(needed(builder, start, isExact));
  const mask = isExact ? PHYSICAL : maskOf(start.type);
  builder.emit({ is: "rotate", list, value: neighbourIn(builder, list, value, start.type, 1, isExact), mask });
  if (isIncluded) builder.emit({ is: "rotate", list, value, mask });
}

function reworked(
  builder: Builder,
  { name, args, type, span, isExact }: ExpressionOf<"builtin">,
  ordered: boolean,
): Slot {
  const [first, second, third] = args as [Expression, Expression, Expression];
  const mask = isExact ? PHYSICAL : maskOf(type);
  if (name === "join")
    return collect(
      builder,
      span,
      (push) => walk(builder, first, { ordered }, push) + walk(builder, second, { ordered }, push),
    );
  const list = listIn(builder, first, ordered && name !== "shuffled");
  if (name === "starting with" || name === "starting after")
    rotate(builder, list, second, name === "starting with", isExact);
  if (name === "changed") {
    const index = builder.keep(indexInto(viewOfSlot(list), lowerValue(builder, second), first, second));
    builder.emit({ is: "put", list, index, value: lowerValue(builder, third) });
  }
  if (name === "reversed") builder.emit({ is: "reverse", list });
  if (name === "distinct") builder.emit({ is: "distinct", list, mask });
  if (name === "without") walk(builder, second, { ordered: false }, (value) => takeOut(builder, list, value, mask));
  if (name !== "shuffled") return list;
  return collect(builder, span, (push) => {
    builder.count(builder.keep(load(list)), span, () => {
      const value = pickByChance(builder, list, elementOf(type), span);
      push(value);
      builder.emit({ is: "take out", list, value, mask: -1 });
    });
    return list.size - 1;
  });
}

/** Of several cards with one face, the one to go is the very card that is named, if it is there. */
function takeOut(builder: Builder, list: Slot, item: Term, mask: number): void {
  if (mask !== FACE) return builder.emit({ is: "take out", list, value: item, mask });
  const [value, length] = [builder.keep(item), builder.keep(load(list))];
  builder.emit({ is: "take out", list, value, mask: PHYSICAL });
  builder.when(operate("is", load(list), length), () => builder.emit({ is: "take out", list, value, mask }));
}

export function pickByChance(builder: Builder, from: Slot | { low: Term; count: Term }, type: Type, span: Span): Term {
  const site = builder.lowering.chanceSite({ name: builder.procedure.routine.id, type, span });
  const result = builder.scalar();
  builder.emit({ is: "chance", site, from, result, point: builder.pause() });
  return builder.final(result);
}
