import type { Span } from "../source/spans.ts";
import type { Builtin } from "./builtins.ts";
import type { Described, Kind } from "./game.ts";
import type { Expression, ExpressionOf, Local, Routine, Statement } from "./program.ts";
import { blankOf, listOf, NOTHING, NUMBER, TRUTH, type Type, UNKNOWN } from "./types.ts";

/** Makers of checked code, for the shorthands that the checker writes out. */
export function constant(value: number, type: Type, span: Span): Expression {
  return { is: "constant", value, type, span };
}

export function number(value: number, span: Span): Expression {
  return constant(value, NUMBER, span);
}

export function truth(value: boolean, span: Span): Expression {
  return constant(Number(value), TRUTH, span);
}

export function blank(type: Type, span: Span): Expression {
  return type.is === "list" ? { is: "list", items: [], type, span } : constant(blankOf(type), type, span);
}

export function builtin(name: Builtin, args: Expression[], type: Type, span: Span): Expression {
  return { is: "builtin", name, args, type, span };
}

export function not(of: Expression, span = of.span): Expression {
  return { is: "not", of, type: TRUTH, span };
}

export function both(left: Expression | undefined, right: Expression): Expression {
  return left ? { is: "and", left, right, type: TRUTH, span: left.span } : right;
}

export function same(left: Expression, right: Expression, span: Span): Expression {
  return { is: "compare", operator: "is", left, right, type: TRUTH, span };
}

export function call(routine: Routine, args: Expression[], span: Span): ExpressionOf<"call"> {
  return { is: "call", routine, args, type: routine.result, span };
}

export function callWith(routine: Routine, locals: readonly Local[], span: Span): ExpressionOf<"call"> {
  return call(
    routine,
    locals.map((local) => valueOf(local, span)),
    span,
  );
}

/** A step that works a value out once, and the way to read it afterwards. */
export function held(value: Expression): [Statement, Expression] {
  const local: Local = { id: "held", span: value.span, type: value.type };
  return [{ is: "let", local, value, span: value.span }, valueOf(local)];
}

export function run(value: ExpressionOf<"call">): Statement {
  return { is: "do", value, span: value.span };
}

export function give(value: Expression): Statement {
  return { is: "return", value, span: value.span };
}

export function when(condition: Expression | undefined, body: Statement[], otherwise: Statement[] = []): Statement[] {
  return condition ? [{ is: "if", condition, body, otherwise, span: condition.span }] : body;
}

export function repeated(times: Expression, body: Statement[], span: Span): Statement {
  const source: Expression = { is: "range", low: number(1, span), high: times, type: listOf(NUMBER), span };
  return { is: "for", local: { id: "turn", span, type: NUMBER }, source, body, span };
}

/** A rule that the language makes to hold the designer's code together. */
export function glueRule(id: string, span: Span, rest: Partial<Routine> = {}): Routine {
  return { is: "rule", isGlue: true, id, span, parameters: [], result: NOTHING, body: [], ...rest };
}

export function formulaRoutine(id: string, value: Expression, parameters: Local[] = []): Routine {
  return { is: "definition", id, span: value.span, parameters, result: value.type, body: [give(value)] };
}

export function valueOf(local: Local, span = local.span): Expression & { is: "local" } {
  return { is: "local", local, type: local.type, span };
}

export function broken(span: Span): Expression {
  return { is: "broken", type: UNKNOWN, span };
}

/** Words that some formulas can speak of, though the game has no such set. */
export function unlistedSet(id: string, span: Span, words: readonly Described[]): Kind {
  const kind: Kind = { is: "set", id, span, members: [], byId: new Map(), axes: [] };
  kind.members = words.map((word, index) => ({ ...word, kind, value: index + 1 }));
  kind.byId = new Map(kind.members.map((member) => [member.id, member]));
  return kind;
}
