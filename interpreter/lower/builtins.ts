import { type Builtin, type Expression, type ExpressionOf, noExtreme, noneOf, ringOf } from "../../dsl/model.ts";
import { NO_NUMBER } from "../../dsl/source.ts";
import { FACE, SOMEWHERE } from "../ir/cards.ts";
import { HEAD, maskOf, type Slot } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { collect, type ListView, listIn, rangeView, viewOf, viewOfSlot, walk } from "./lists.ts";
import { emitTakeOut, indexInto, neighbourIn, pickByChance, rotated, shuffled } from "./new-lists.ts";
import { endsView, lowerEnd, ownerTerm, PileTerms, zoneHolding } from "./piles.ts";
import { fault, present, within } from "./runtime-checks.ts";
import { choose, literal, load, operate } from "./terms.ts";
import { type Call, comparable, comparedBits, lowerValue, needed } from "./values.ts";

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

function itemAt(builder: Builder, { args: [list, place], span }: Call): Term {
  const pile = list.type.is === "zone" ? new PileTerms(builder, list) : undefined;
  const wanted = builder.keep(lowerValue(builder, place));
  const view = pile?.view(true, span) ?? viewOf(builder, list);
  const index = indexInto(view, wanted, list, place);
  return builder.keep(pile ? pile.fromEnd("bottom", index) : view.item(index));
}

function equalLists(builder: Builder, { args, span }: Call): Term {
  const [left, right] = args.map((list) => viewOfSlot(listIn(builder, list))) as [ListView, ListView];
  const face = (item: Term): Term => operate("&", item, maskOf(args[0].type));
  const result = builder.set(builder.scalar(), operate("is", left.length, right.length));
  builder.count(operate("min", left.length, right.length), span, (index) =>
    builder.set(result, operate("&", load(result), operate("is", face(left.item(index)), face(right.item(index))))),
  );
  return builder.final(result);
}

function random(builder: Builder, { args: [list], type, span }: Call): Term {
  const range = list.is === "range" ? rangeView(builder, list) : undefined;
  const from = range ? { low: range.item(literal(0)), count: range.length } : listIn(builder, list, false);
  const result = builder.set(builder.scalar(), noneOf(type));
  builder.when("count" in from ? from.count : load(from), () =>
    builder.set(result, pickByChance(builder, from, type, span)),
  );
  return builder.final(result);
}

function extreme(builder: Builder, { args: [list], type, span }: Call, name: "min" | "max"): Term {
  const face = (item: Term): Term => operate("&", item, maskOf(type));
  const best = fold(builder, list, NO_NUMBER, (total, item) =>
    operate(name, choose(operate("is", total, NO_NUMBER), face(item), total), face(item)),
  );
  return within(best, NO_NUMBER + 1, literal(-NO_NUMBER - 1), fault(span, ...noExtreme(name)));
}

/** `contains` and `position`. */
function find(builder: Builder, { name, args: [list, sought], isExact }: Call): Term {
  const wanted = builder.keep(comparable(builder, sought, isExact));
  const isWanted = (item: Term): Term => operate("is", operate("&", item, comparedBits(sought.type, isExact)), wanted);
  if (name === "contains") return search(builder, list, false, isWanted, yes, 0);
  if (list.is === "every" && sought.type.is !== "number") return wanted;
  const place = builder.set(builder.scalar(), 0);
  const counted = (item: Term): Term => (builder.set(place, operate("+", load(place), 1)), isWanted(item));
  return search(builder, list, true, counted, () => load(place), 0);
}

/** `next` and `previous`. */
function beside(builder: Builder, { name, args: [list, start], type, isExact }: Call): Term {
  const value = builder.keep(needed(builder, start, isExact));
  const ring = ringOf(type, builder.layout.players);
  const [edge, step, across] = name === "next" ? ([ring, 1, 1] as const) : ([1, -1, ring] as const);
  if (list.is === "every") return choose(operate("is", value, edge), literal(across), operate("+", value, step));
  return neighbourIn(builder, listIn(builder, list), value, type, step, isExact);
}

function winners(builder: Builder, { span }: Call): Slot {
  const { players } = builder.layout;
  return collect(builder, span, (push) => {
    for (let seat = 0; seat < players; seat++)
      builder.when(operate("&", load({ at: HEAD.winners, size: 1 }), 1 << seat), () => push(literal(seat + 1)));
    return players;
  });
}

/** A list made by changing a copy of the first operand. */
function reworked(change: (builder: Builder, list: Slot, call: Call) => void): BuiltinLowering {
  return {
    list: (builder, call, ordered) => {
      const list = listIn(builder, call.args[0], ordered);
      change(builder, list, call);
      return list;
    },
  };
}

/** How a builtin is worked out in play, whether it gives one value or a list. */
type BuiltinLowering =
  | { value(builder: Builder, call: Call): Term }
  | { list(builder: Builder, call: Call, ordered: boolean): ListView | Slot };

const [yes, no, itself] = [(): Term => literal(1), (): Term => literal(0), (item: Term): Term => item];
const isFalse = (item: Term): Term => operate("is", item, 0);

// The other files of this folder import this one in turn, so their functions may be read only once a game is lowered.
const PILE_END: BuiltinLowering = { value: (builder, call) => lowerEnd(builder, call) };
const PILE_ENDS: BuiltinLowering = { list: (builder, call) => endsView(builder, call) };
const ROTATED: BuiltinLowering = { list: (builder, call, ordered) => rotated(builder, call, ordered) };

const LOWERINGS: Record<Builtin, BuiltinLowering> = {
  count: {
    value: (builder, { args: [list] }) =>
      list.is === "each"
        ? fold(builder, list, 0, (total) => operate("+", total, 1))
        : viewOf(builder, list, false).length,
  },
  sum: {
    value: (builder, { args: [list], span }) =>
      fold(builder, list, 0, (left, right) => ({ is: "calculate", operator: "+", left, right, span })),
  },
  any: { value: (builder, { args: [list] }) => search(builder, list, false, itself, yes, 0) },
  all: { value: (builder, { args: [list] }) => search(builder, list, false, isFalse, no, 1) },
  min: { value: (builder, call) => extreme(builder, call, "min") },
  max: { value: (builder, call) => extreme(builder, call, "max") },
  abs: {
    value: (builder, { args: [number] }) => {
      const value = builder.keep(lowerValue(builder, number));
      return operate("max", value, operate("-", literal(0), value));
    },
  },
  first: { value: (builder, { args: [list], type }) => search(builder, list, true, yes, itself, noneOf(type)) },
  last: {
    value: (builder, { args: [list], type }) => {
      const view = viewOf(builder, list);
      return builder.keep(choose(view.length, view.item(operate("-", view.length, 1)), literal(noneOf(type))));
    },
  },
  at: { value: itemAt },
  contains: { value: find },
  position: { value: find },
  next: { value: beside },
  previous: { value: beside },
  equal: { value: equalLists },
  join: {
    list: (builder, { args: [first, second], span }, ordered) =>
      collect(
        builder,
        span,
        (push) => walk(builder, first, { ordered }, push) + walk(builder, second, { ordered }, push),
      ),
  },
  without: reworked((builder, list, { args: [, others], type, isExact }) =>
    walk(builder, others, { ordered: false }, (value) =>
      emitTakeOut(builder, list, value, comparedBits(type, isExact)),
    ),
  ),
  distinct: reworked((builder, list, { type, isExact }) =>
    builder.emit({ is: "distinct", list, mask: comparedBits(type, isExact) }),
  ),
  reversed: reworked((builder, list) => builder.emit({ is: "reverse", list })),
  "starting after": ROTATED,
  "starting with": ROTATED,
  face: { value: (builder, { args: [card] }) => comparable(builder, card) },
  present: { value: (builder, { args: [value] }) => present(builder, lowerValue(builder, value), value) },
  changed: reworked((builder, list, { args: [source, place, value] }) => {
    const index = builder.keep(indexInto(viewOfSlot(list), lowerValue(builder, place), source, place));
    builder.emit({ is: "put", list, index, value: lowerValue(builder, value) });
  }),
  cards: { list: (builder, { args: [zone], span }, ordered) => new PileTerms(builder, zone).view(ordered, span) },
  top: PILE_END,
  bottom: PILE_END,
  tops: PILE_ENDS,
  bottoms: PILE_ENDS,
  placed: {
    value: (builder, { args: [card] }) => {
      const value = builder.keep(lowerValue(builder, card));
      const face = choose(operate("&", value, SOMEWHERE), literal(0), operate("&", value, FACE));
      return choose(face, value, literal(0));
    },
  },
  "zone of": {
    value: (builder, { args: [card], type }) =>
      zoneHolding(builder, present(builder, lowerValue(builder, card), card), type),
  },
  "owner of": { value: (builder, { args: [zone] }) => ownerTerm(builder, lowerValue(builder, zone)) },
  outcome: { value: () => operate("+", load({ at: HEAD.outcome, size: 1 }), 1) },
  winners: { list: winners },
  random: { value: random },
  shuffled: { list: (builder, call) => shuffled(builder, call) },
  dealt: PILE_END,
  draw: PILE_END,
};

export function builtinValue(builder: Builder, call: ExpressionOf<"builtin">): Term {
  const lowering = LOWERINGS[call.name];
  if ("value" in lowering) return lowering.value(builder, call as Call);
  throw new Error(`a checked game has no \`${call.name}\` where one value is needed`);
}

export function builtinList(builder: Builder, call: ExpressionOf<"builtin">, ordered: boolean): ListView | Slot {
  const lowering = LOWERINGS[call.name];
  if ("list" in lowering) return lowering.list(builder, call as Call, ordered);
  throw new Error(`a checked game has no \`${call.name}\` where a list is needed`);
}
