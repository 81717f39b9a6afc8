import { type Expression, type ExpressionOf, elementOf, ringOf, type Type } from "../../dsl/model.ts";
import { NO_NUMBER, type Span, textOf } from "../../dsl/source.ts";
import { FACE, PHYSICAL } from "../ir/cards.ts";
import { maskOf, type Slot } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { collect, type ListView, listIn, viewOf, viewOfSlot } from "./lists.ts";
import { within } from "./runtime-checks.ts";
import { choose, literal, load, operate } from "./terms.ts";
import { type Call, comparable, comparedBits, needed } from "./values.ts";

/** A key that is a list is compared item by item, by ranking once for each place in it. A shorter list is lower. */
export function ranked(
  builder: Builder,
  { source, local, key, keep, span }: ExpressionOf<"ranked">,
  ordered: boolean,
): Slot {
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
      const item = operate("&", items.item(place), maskOf(key.type));
      return choose(operate("<", place, items.length), item, literal(NO_NUMBER));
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

export function neighbourIn(
  builder: Builder,
  list: Slot,
  value: Term,
  type: Type,
  step: 1 | -1,
  isExact = false,
): Term {
  const mask = comparedBits(type, isExact);
  return builder.keep({ is: "neighbour", list, value, step, ring: ringOf(type, builder.layout.players), mask });
}

/** The list going round from a value, or from the one after it. */
export function rotated(builder: Builder, { name, args, isExact }: Call, ordered: boolean): Slot {
  const [source, start] = args;
  const list = listIn(builder, source, ordered);
  const value = builder.keep(needed(builder, start, isExact));
  const mask = comparedBits(start.type, isExact);
  builder.emit({ is: "rotate", list, value: neighbourIn(builder, list, value, start.type, 1, isExact), mask });
  if (name === "starting with") builder.emit({ is: "rotate", list, value, mask });
  return list;
}

export function shuffled(builder: Builder, { args: [source], type, span }: Call): Slot {
  const list = listIn(builder, source, false);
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
export function emitTakeOut(builder: Builder, list: Slot, item: Term, mask: number): void {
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
