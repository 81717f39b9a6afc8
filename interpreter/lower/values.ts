import { type Expression, type ExpressionOf, type Extent, isMark, noneOf, type Type } from "../../dsl/model.ts";
import { LARGEST_NUMBER, type Span, textOf } from "../../dsl/source.ts";
import { PHYSICAL } from "../ir/cards.ts";
import { maskOf, type Slot, type VariableLayout } from "../ir/layout.ts";
import type { Operand, Procedure, Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { builtinValue } from "./builtins.ts";
import { listIn } from "./lists.ts";
import { fault, present, tooLong, within } from "./runtime-checks.ts";
import { choose, copyTerm, literal, load, lookUp, operate, read } from "./terms.ts";

/** A use of a builtin. The checker has seen that it has the operands that it needs. */
export type Call = Omit<ExpressionOf<"builtin">, "args"> & { args: [Expression, Expression, Expression] };

/** With `isExact`, which copy a card is counts too. */
export function comparedBits(type: Type, isExact = false): number {
  return isExact ? PHYSICAL : maskOf(type);
}

/** The part of a value that counts when it is compared or used as an index. */
export function comparable(builder: Builder, expression: Expression, isExact = false): Term {
  return operate("&", lowerValue(builder, expression), comparedBits(expression.type, isExact));
}

export function needed(builder: Builder, expression: Expression, isExact = false): Term {
  return present(builder, comparable(builder, expression, isExact), expression);
}

/** Which of a variable's or zone's values is meant, from 0. */
function flatIndex(builder: Builder, index: readonly Expression[], extents: readonly Extent[]): Term {
  const parts = builder.inOrder(
    ...index.map((expression, axis) => (): Term => {
      const { first, size } = extents[axis] as Extent;
      if (expression.type.is !== "number") return operate("-", needed(builder, expression), 1);
      const explain = (value: number): [string, string] => [
        `\`${textOf(expression.span)}\` is ${value} here, which is outside ${first}..${first + size - 1}`,
        "test that it is in range first",
      ];
      const outside = { span: expression.span, explain };
      return operate("-", within(lowerValue(builder, expression), first, literal(first + size - 1), outside), first);
    }),
  );
  return parts.reduce(
    (outer, part, axis) => operate("+", operate("*", outer, extents[axis]?.size ?? 1), part),
    literal(0),
  );
}

export function variableIndex(builder: Builder, { variable, index }: ExpressionOf<"variable">): [VariableLayout, Term] {
  const layout = builder.layout.variables.get(variable) as VariableLayout;
  const [card] = index;
  if (!card || !isMark(variable)) return [layout, flatIndex(builder, index, layout.extents)];
  const copy = copyTerm(present(builder, lowerValue(builder, card), card));
  const reason = fault(
    card.span,
    `\`${textOf(card.span)}\` is only a card's name here, so it has no \`${variable.id}\``,
    "use a card that was taken from a zone",
  );
  return [layout, within(copy, 1, literal(LARGEST_NUMBER), reason)];
}

export function lowerOperands(builder: Builder, args: readonly Expression[]): Operand[] {
  const lists = new Map<number, Slot>();
  const terms = builder.inOrder(
    ...args.map((arg, index) => (): Term => {
      if (arg.type.is !== "list") return lowerValue(builder, arg);
      lists.set(index, listIn(builder, arg));
      return literal(0);
    }),
  );
  return terms.map(
    (term, index): Operand => (lists.has(index) ? { is: "list", list: lists.get(index) as Slot } : term),
  );
}

/** The holes of a text. They are worked out whether or not anyone is watching, so that errors do not depend on that. */
export function lowerHoles(builder: Builder, args: readonly Expression[]): Operand[] {
  return lowerOperands(builder, args).map((operand) => (operand.is === "list" ? operand : builder.keep(operand)));
}

export function emitCall(builder: Builder, procedure: Procedure, args: Operand[], span: Span): Slot | undefined {
  const { result: type } = procedure.routine;
  const list = type.is === "list" ? builder.list(builder.lowering.resultCapacity(procedure)) : undefined;
  const result = type.is === "nothing" ? undefined : (list ?? builder.scalar());
  const overflow = tooLong({ at: 0, size: builder.layout.defaultList + 1 }, span);
  builder.calls.add(procedure);
  builder.emit({ is: "call", procedure, args, result, point: builder.point(), fault: overflow });
  return result;
}

export function lowerCall(builder: Builder, { routine, args, span }: ExpressionOf<"call">): Slot | undefined {
  return emitCall(builder, builder.lowering.procedureFor(routine), lowerOperands(builder, args), span);
}

/** Only the branch that is taken may take its steps. */
function branch(builder: Builder, condition: Term, first: () => Term, second: () => Term): Term {
  const [[body, yes], [otherwise, no]] = [builder.capture(first), builder.capture(second)];
  if (body.length === 0 && otherwise.length === 0) return choose(condition, yes, no);
  const slot = builder.scalar();
  builder.emit({
    is: "if",
    condition,
    body: [...body, { is: "set", slot, value: yes }],
    otherwise: [...otherwise, { is: "set", slot, value: no }],
  });
  return builder.final(slot);
}

function rowAt(builder: Builder, { kind, args }: ExpressionOf<"row at">): Term {
  const values = builder
    .inOrder(...args.map((arg) => (): Term => comparable(builder, arg)))
    .map((value) => builder.keep(value));
  let [inside, row] = [literal(1), literal(0)];
  for (const [axis, { first, size }] of kind.axes.entries()) {
    const value = values[axis] as Term;
    inside = operate("&", inside, operate("&", operate(">=", value, first), operate("<", value, first + size)));
    row = operate("+", operate("*", row, size), operate("-", value, first));
  }
  return choose(inside, operate("+", row, 1), literal(0));
}

/** A term for any expression that is not a list. A zone's value is its place. */
export function lowerValue(builder: Builder, expression: Expression): Term {
  const { lowering, layout } = builder;
  const known = lowering.known(expression);
  if (typeof known === "number") return literal(known);
  const value = (part: Expression) => (): Term => lowerValue(builder, part);
  switch (expression.is) {
    case "local":
      return load(builder.slotOf(expression.local));
    case "variable": {
      const [{ slot }, index] = variableIndex(builder, expression);
      return read(slot, index);
    }
    case "zone": {
      const { firstPlace = 0, extents = [] } = layout.zones.get(expression.zone) ?? {};
      return operate("+", flatIndex(builder, expression.index, extents), firstPlace);
    }
    case "column":
      return lookUp(lowering.columnTable(expression.column).values, needed(builder, expression.of));
    case "row at":
      return rowAt(builder, expression);
    case "call":
      return builder.final(lowerCall(builder, expression) as Slot);
    case "builtin":
      return builtinValue(builder, expression);
    case "arithmetic": {
      const [left, right] = builder.inOrder(value(expression.left), value(expression.right));
      return { is: "calculate", operator: expression.operator, left, right, span: expression.span };
    }
    case "compare": {
      const side = expression.operator.startsWith("is") || expression.left.type.is === "number" ? comparable : needed;
      const [left, right] = builder.inOrder(
        () => side(builder, expression.left, expression.isExact),
        () => side(builder, expression.right, expression.isExact),
      );
      return operate(expression.operator, left, right);
    }
    case "and":
      return branch(builder, lowerValue(builder, expression.left), value(expression.right), () => literal(0));
    case "or":
      return branch(builder, lowerValue(builder, expression.left), () => literal(1), value(expression.right));
    case "otherwise": {
      const left = builder.keep(lowerValue(builder, expression.left));
      return branch(builder, operate("is", left, noneOf(expression.left.type)), value(expression.right), () => left);
    }
    case "not":
      return operate("is", lowerValue(builder, expression.of), 0);
    case "if":
      return branch(builder, lowerValue(builder, expression.condition), value(expression.yes), value(expression.no));
    case "broken":
    case "constant":
    case "param":
    case "list":
    case "range":
    case "every":
    case "each":
    case "ranked":
      throw new Error(`a checked game has no \`${expression.is}\` left where one value is needed`);
  }
}
