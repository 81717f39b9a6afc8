import type { Expression, ExpressionOf } from "../../dsl/model/program.ts";
import { noneOf } from "../../dsl/model/types.ts";
import { NO_NUMBER } from "../../dsl/source/limits.ts";
import { PHYSICAL } from "../ir/cards.ts";
import { HEAD, maskOf } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { type ListView, listIn, rangeView, viewOf, viewOfSlot, walk } from "./lists.ts";
import { indexInto, neighbourIn, pickByChance, ringOf } from "./new-lists.ts";
import { lowerEnd, ownerOf, PileTerms, zoneHolding } from "./piles.ts";
import { fault, present, within } from "./runtime-checks.ts";
import { choose, literal, load, operate } from "./terms.ts";
import { comparable, lowerValue, needed } from "./values.ts";

type Call = ExpressionOf<"builtin">;

/** Folds a list into one value, in no particular order. */
function fold(builder: Builder, list: Expression, start: number, next: (total: Term, item: Term) => Term): Term {
  const total = builder.set(builder.scalar(), start);
  walk(builder, list, { ordered: false }, (item) => builder.set(total, next(load(total), item)));
  return builder.final(total);
}

/** Goes through a list until `test` holds, and gives `found` for that item, or else `otherwise`. */
function search(
  builder: Builder,
  list: Expression,
  ordered: boolean,
  test: (item: Term) => Term,
  found: (item: Term) => Term,
  otherwise: number,
): Term {
  const result = builder.set(builder.scalar(), otherwise);
  const label = builder.label();
  walk(builder, list, { ordered, label }, (item) =>
    builder.when(test(item), () => {
      builder.set(result, found(item));
      builder.emit({ is: "break", label });
    }),
  );
  return builder.final(result);
}

function itemAt(builder: Builder, { args, span }: Call): Term {
  const [list, place] = args as [Expression, Expression];
  const pile = list.type.is === "zone" ? new PileTerms(builder, list) : undefined;
  const wanted = builder.keep(lowerValue(builder, place));
  const view = pile?.view(true, span) ?? viewOf(builder, list);
  const index = indexInto(view, wanted, list, place);
  return builder.keep(pile ? pile.fromEnd("bottom", index) : view.item(index));
}

function equalLists(builder: Builder, { args, span }: Call): Term {
  const [left, right] = args.map((list) => viewOfSlot(listIn(builder, list))) as [ListView, ListView];
  const face = (item: Term): Term => operate("&", item, maskOf((args[0] as Expression).type));
  const result = builder.set(builder.scalar(), operate("is", left.length, right.length));
  builder.count(operate("min", left.length, right.length), span, (index) =>
    builder.set(result, operate("&", load(result), operate("is", face(left.item(index)), face(right.item(index))))),
  );
  return builder.final(result);
}

function random(builder: Builder, { args, type, span }: Call): Term {
  const list = args[0] as Expression;
  const range = list.is === "range" ? rangeView(builder, list) : undefined;
  const from = range ? { low: range.item(literal(0)), count: range.length } : listIn(builder, list, false);
  const result = builder.set(builder.scalar(), noneOf(type));
  builder.when("count" in from ? from.count : load(from), () =>
    builder.set(result, pickByChance(builder, from, type, span)),
  );
  return builder.final(result);
}

/** The built-ins that give one value. Those that give lists are in lists.ts. */
export function lowerBuiltin(builder: Builder, call: Call): Term {
  const { name, type, span, isExact } = call;
  const [first, second] = call.args as [Expression, Expression];
  const yes = (): Term => literal(1);
  switch (name) {
    case "count":
      return first.is === "each"
        ? fold(builder, first, 0, (total) => operate("+", total, 1))
        : viewOf(builder, first, false).length;
    case "sum":
      return fold(builder, first, 0, (left, right) => ({ is: "calculate", operator: "+", left, right, span }));
    case "min":
    case "max": {
      const face = (item: Term): Term => operate("&", item, maskOf(type));
      const best = fold(builder, first, NO_NUMBER, (total, item) =>
        operate(name, choose(operate("is", total, NO_NUMBER), face(item), total), face(item)),
      );
      return within(
        best,
        NO_NUMBER + 1,
        literal(-NO_NUMBER - 1),
        fault(span, `there is no ${name} of an empty list`, "test the list with `is empty` first"),
      );
    }
    case "abs": {
      const value = builder.keep(lowerValue(builder, first));
      return operate("max", value, operate("-", literal(0), value));
    }
    case "any":
      return search(builder, first, false, (item) => item, yes, 0);
    case "all":
      return search(
        builder,
        first,
        false,
        (item) => operate("is", item, 0),
        () => literal(0),
        1,
      );
    case "first":
      return search(builder, first, true, yes, (item) => item, noneOf(type));
    case "last": {
      const view = viewOf(builder, first);
      return builder.keep(choose(view.length, view.item(operate("-", view.length, 1)), literal(noneOf(type))));
    }
    case "contains":
    case "position": {
      const wanted = builder.keep(comparable(builder, second, isExact));
      const matches = (item: Term): Term =>
        operate("is", operate("&", item, isExact ? PHYSICAL : maskOf(second.type)), wanted);
      if (name === "contains") return search(builder, first, false, matches, yes, 0);
      if (first.is === "every" && second.type.is !== "number") return wanted;
      const place = builder.set(builder.scalar(), 0);
      return search(
        builder,
        first,
        true,
        (item) => (builder.set(place, operate("+", load(place), 1)), matches(item)),
        () => load(place),
        0,
      );
    }
    case "next":
    case "previous": {
      const value = builder.keep(needed(builder, second, isExact));
      const ring = ringOf(builder, type);
      const [edge, step, across] = name === "next" ? ([ring, 1, 1] as const) : ([1, -1, ring] as const);
      if (first.is === "every") return choose(operate("is", value, edge), literal(across), operate("+", value, step));
      return neighbourIn(builder, listIn(builder, first), value, type, step, isExact);
    }
    case "equal":
      return equalLists(builder, call);
    case "at":
      return itemAt(builder, call);
    case "random":
      return random(builder, call);
    case "top":
    case "bottom":
    case "dealt":
    case "draw":
      return lowerEnd(builder, call);
    case "face":
      return comparable(builder, first);
    case "zone of":
      return zoneHolding(builder, present(lowerValue(builder, first), first), type);
    case "owner of":
      return ownerOf(builder, lowerValue(builder, first));
    case "outcome":
      return operate("+", load({ at: HEAD.outcome, size: 1 }), 1);
    case "present":
      return present(lowerValue(builder, first), first);
    default:
      throw new Error(`a checked game has no \`${name}\` where one value is needed`);
  }
}
