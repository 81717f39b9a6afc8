import { type Expression, type ExpressionOf, elementOf, isCard, zonesMeantBy } from "../../dsl/model.ts";
import type { Span } from "../../dsl/source.ts";
import type { Slot } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { builtinList } from "./builtins.ts";
import { ranked } from "./new-lists.ts";
import { tooLong } from "./runtime-checks.ts";
import { isRising, literal, load, lookUp, operate, read } from "./terms.ts";
import { lowerCall, lowerValue, needed, variableIndex } from "./values.ts";

/** A list that can be read in place. `capacity` is the most it can ever hold. */
export interface ListView {
  length: Term;
  capacity: number;
  item: (index: Term) => Term;
  /** Where its items lie side by side in the state, if they do. */
  memory?: { base: Slot; offset: Term };
  /** Whether a step of the rules could change it. */
  mayChange?: boolean;
}

export function viewOfSlot(list: Slot): ListView {
  return {
    length: load(list),
    capacity: list.size - 1,
    item: (index) => read(list, operate("+", index, 1)),
    memory: { base: list, offset: literal(1) },
  };
}

function run(first: Term, length: Term, capacity: number): ListView {
  return { length, capacity, item: (index) => operate("+", index, first) };
}

export function rangeView(builder: Builder, { low, high, span }: ExpressionOf<"range">): ListView {
  const [first, last] = builder.inOrder(
    () => builder.keep(lowerValue(builder, low)),
    () => lowerValue(builder, high),
  );
  if (first.is === "constant" && last.is === "constant" && last.value - first.value < 2 ** 30) {
    const length = Math.max(0, last.value - first.value + 1);
    return run(first, literal(length), length);
  }
  const length: Term = {
    is: "calculate",
    operator: "+",
    left: { is: "calculate", operator: "-", left: last, right: first, span },
    right: literal(1),
    span,
  };
  return run(first, builder.keep(operate("max", length, 0)), builder.layout.defaultList);
}

/** A view if the list can be read in place, and otherwise a slot of its own. */
function lowerList(builder: Builder, expression: Expression, ordered: boolean): ListView | Slot {
  const { lowering } = builder;
  const { span } = expression;
  const each = (part: Expression, body: (item: Term) => void): number => walk(builder, part, { ordered }, body);
  if (expression.is === "range") return rangeView(builder, expression);
  if (expression.is === "every") {
    const { first, size } = lowering.constants.extent(expression.domain);
    return run(literal(first), literal(size), size);
  }
  const known = lowering.known(expression);
  if (Array.isArray(known))
    return {
      length: literal(known.length),
      capacity: known.length,
      item: (index) => lookUp(known, index, isRising(known)),
    };
  switch (expression.is) {
    case "local":
      return { ...viewOfSlot(builder.slotOf(expression.local)), mayChange: expression.local.changes };
    case "variable": {
      const [{ slot, stride }, index] = variableIndex(builder, expression);
      const start = builder.keep(operate("*", index, stride));
      const offset = operate("+", start, 1);
      return {
        length: read(slot, start, stride - 1),
        capacity: stride - 1,
        item: (at) => read(slot, operate("+", offset, at)),
        memory: { base: slot, offset },
        mayChange: true,
      };
    }
    case "column": {
      const { values, starts, lengths, longest, rises } = lowering.columnTable(expression.column);
      const row = builder.keep(needed(builder, expression.of));
      const start = builder.keep(lookUp(starts, row));
      return {
        length: builder.keep(lookUp(lengths, row)),
        capacity: longest,
        item: (index) => lookUp(values, operate("+", start, index), rises),
      };
    }
    case "call":
      return lowerCall(builder, expression) as Slot;
    case "builtin":
      return builtinList(builder, expression, ordered);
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
    case "broken":
    case "constant":
    case "param":
    case "zone":
    case "row at":
    case "arithmetic":
    case "compare":
    case "and":
    case "or":
    case "otherwise":
    case "not":
      throw new Error(`a checked game has no \`${expression.is}\` left where a list is needed`);
  }
}

/** `ordered` is false where the order makes no difference, which spares a shuffled pile from being put in order. */
export function viewOf(builder: Builder, expression: Expression, ordered = true): ListView {
  const list = lowerList(builder, expression, ordered);
  return "item" in list ? list : viewOfSlot(list);
}

/** The list in a slot of its own, which the caller may change. */
export function listIn(builder: Builder, expression: Expression, ordered = true): Slot {
  const list = lowerList(builder, expression, ordered);
  return "item" in list ? copied(builder, list, expression.span) : list;
}

export function copyInto(builder: Builder, list: Slot, view: ListView, span: Span): Slot {
  const fault = tooLong(list, span);
  if (view.memory) {
    builder.emit({ is: "copy", list, ...view.memory, length: view.length, fault });
  } else {
    builder.set(list, 0);
    builder.count(view.length, span, (index) => builder.emit({ is: "push", list, value: view.item(index), fault }));
  }
  return list;
}

export function copied(builder: Builder, view: ListView, span: Span): Slot {
  return copyInto(builder, builder.list(view.capacity), view, span);
}

export interface Walk {
  ordered: boolean;
  /** Breaking to this label ends the walk. */
  label?: number;
  /** One of each set of interchangeable cards is enough. */
  distinct?: boolean;
}

/** Emits `body` once, inside loops that run it for each item, with no list in between. Gives the most items there can be. */
export function walk(
  builder: Builder,
  expression: Expression,
  { ordered, label, distinct }: Walk,
  body: (item: Term) => void,
): number {
  const { span } = expression;
  if (expression.is !== "each" || builder.lowering.known(expression) !== undefined) {
    const view =
      distinct && isCard(elementOf(expression.type))
        ? distinctCards(builder, expression)
        : viewOf(builder, expression, ordered);
    builder.count(view.length, span, (index) => body(view.item(index)), label);
    return view.capacity;
  }
  const { local, source, where, value } = expression;
  // Working out an item may put a shuffled pile in order, so such a pile is gone through from a copy.
  const isLoose =
    !ordered &&
    !distinct &&
    source.is === "builtin" &&
    source.name === "cards" &&
    builder.lowering.game.shuffled.size > 0;
  let each = 1;
  const turn = (item: Term): void => {
    builder.set(builder.bind(local), item);
    builder.when(where ? lowerValue(builder, where) : literal(1), () => {
      if (value.type.is === "list") each = walk(builder, value, { ordered }, body);
      else body(lowerValue(builder, value));
    });
  };
  if (!isLoose) return walk(builder, source, { ordered, label, distinct }, turn) * each;
  const view = viewOfSlot(listIn(builder, source, false));
  builder.count(view.length, span, (index) => turn(view.item(index)), label);
  return view.capacity * each;
}

function distinctCards(builder: Builder, expression: Expression): ListView {
  const list = listIn(builder, expression, false);
  const zone = expression.is === "builtin" && expression.name === "cards" ? expression.args[0] : undefined;
  const copied =
    zone?.type.is === "zone" ? { kind: zone.type.kind, zones: zonesMeantBy(zone, builder.lowering.game) } : undefined;
  builder.emit({ is: "distinct", list, mask: "cards", copied });
  return viewOfSlot(list);
}

/** Builds a list from what `fill` pushes. `fill` gives the most it can push. */
export function collect(builder: Builder, span: Span, fill: (push: (item: Term) => void) => number): Slot {
  const list: Slot = { at: 0, size: 0 };
  const fault = tooLong(list, span);
  builder.set(list, 0);
  return builder.list(
    fill((value) => builder.emit({ is: "push", list, value, fault })),
    list,
  );
}
