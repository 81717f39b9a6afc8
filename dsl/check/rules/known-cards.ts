import { both, builtin, constant, give, not, number, same, valueOf, when } from "../../model/builders.ts";
import type { Builtin } from "../../model/builtins.ts";
import { isMark, isSeenWithFace } from "../../model/game.ts";
import type { Expression, ExpressionOf, Local, Routine, Statement } from "../../model/program.ts";
import { elementOf, listOf, NUMBER, noneOf, TRUTH, type Type } from "../../model/types.ts";
import { callsIn, nodesIn, reachedFrom } from "../../model/walk.ts";
import type { Span } from "../../source/spans.ts";
import { namesHiddenCards } from "../lints/bot-secrets.ts";

/**
 * Rewrites a bot's formula for a seat's view, in whose piles some cards are unknown:
 *
 *     king in rival.hand           king in (card in rival.hand where card is not none)
 *     top of deck                  placed(top of deck)
 *     (top of deck).points > 5     placed(top of deck) is not none and placed(top of deck).points > 5
 *
 * What needs a card that is missing has no value. The nearest test round it is then false, the nearest list leaves it out,
 * and a definition gives none.
 */

/** A formula that may be worked out only if `known` holds. */
interface Reading {
  value: Expression;
  known?: Expression;
}

type Call = ExpressionOf<"builtin">;

/** Those that look at the faces in a zone, when they are given one. */
const LOOKS_AT_FACES: ReadonlySet<Builtin> = new Set(["cards", "top", "bottom", "tops", "bottoms", "at"]);

function allOf(...tests: (Expression | undefined)[]): Expression | undefined {
  return tests.reduce((all, test) => (test ? both(all, test) : all), undefined);
}

function none(type: Type, span: Span): Expression {
  return type.is === "list" ? { is: "list", items: [], type, span } : constant(noneOf(type), type, span);
}

function isThere(value: Expression): Expression | undefined {
  return value.is === "constant" ? undefined : not(same(value, none(value.type, value.span), value.span));
}

function atLeast(left: Expression, right: Expression): Expression {
  return { is: "compare", operator: ">=", left, right, type: TRUTH, span: left.span };
}

function sizeOf(list: Expression): Expression {
  const { type, span } = list;
  return builtin(
    "count",
    [type.is === "zone" ? builtin("cards", [list], listOf(elementOf(type)), span) : list],
    NUMBER,
    span,
  );
}

function choice(condition: Expression | undefined, yes: Expression, no: Expression): Expression {
  return condition ? { is: "if", condition, yes, no, type: yes.type, span: yes.span } : yes;
}

function placed(card: Expression): Expression {
  return builtin("placed", [card], card.type, card.span);
}

function filtered(source: Expression, local: Local, where: Expression | undefined): Expression {
  return where
    ? { is: "each", local, source, where, value: valueOf(local), type: source.type, span: source.span }
    : source;
}

/** A builtin that looks at the faces in a zone that may hold unknown cards. */
function isLook(expression: Expression | undefined): expression is Call {
  if (expression?.is !== "builtin" || !LOOKS_AT_FACES.has(expression.name)) return false;
  const [zone] = expression.args;
  return zone?.type.is === "zone" && !(zone.is === "zone" && zone.zone.seenBy === "everyone");
}

/** The card whose mark this reads, if that is a mark that shows on a card that is face down. */
function bearerOf(node: Statement | Expression): Expression | undefined {
  return node.is === "variable" && isMark(node.variable) && !isSeenWithFace(node.variable) ? node.index[0] : undefined;
}

function readsOnlyBacks(local: Local, formulas: (Expression | undefined)[]): boolean {
  const nodes = nodesIn(formulas.filter((formula) => formula !== undefined));
  const isIt = (node: Statement | Expression | undefined): boolean => node?.is === "local" && node.local === local;
  return nodes.filter(isIt).length === nodes.map(bearerOf).filter(isIt).length;
}

/** What a builtin needs of its operands. */
function needsOf({ name, args: [first, second], span }: Call): Expression | undefined {
  if (!first) return undefined;
  if (name === "present" || name === "zone of") return isThere(first);
  if (name === "min" || name === "max") return atLeast(sizeOf(first), number(1, span));
  if (!second) return undefined;
  if (name === "at") return allOf(atLeast(second, number(1, span)), atLeast(sizeOf(first), second));
  return ["next", "previous", "starting after", "starting with"].includes(name) ? isThere(second) : undefined;
}

class Rewriter {
  /** With `mayLack`, it may give none for want of a card. */
  private readonly copies = new Map<Routine, { routine: Routine; mayLack: boolean }>();
  /** The locals that go through every card of a pile, known or not. */
  private readonly backs = new Set<Local>();

  read(expression: Expression): Reading {
    const { value, known } = this.unsettled(expression);
    return value.type.is === "truth" ? { value: both(known, value) } : { value, known };
  }

  /** Rewrites the parts, and then makes the whole of them. `needs` says what more must hold of it. */
  private from<Whole extends Expression>(
    parts: readonly Expression[],
    make: (parts: Expression[]) => Whole,
    needs: (whole: Whole) => (Expression | undefined)[] = () => [],
  ): { value: Whole; known?: Expression } {
    const readings = parts.map((part) => this.read(part));
    const value = make(readings.map((reading) => reading.value));
    return { value, known: allOf(...readings.map(({ known }) => known), ...needs(value)) };
  }

  /** With its unknown cards left as they are. */
  private raw(call: Call): { value: Call; known?: Expression } {
    return this.from(
      call.args,
      (args) => ({ ...call, args }),
      (whole) => [needsOf(whole)],
    );
  }

  private builtin(call: Call): Reading {
    const [list] = call.args;
    if (call.name === "count" && list && (list.is === "each" || (isLook(list) && list.name === "cards"))) {
      const { value, known } = list.is === "each" ? this.each(list, true) : this.raw(list);
      return { value: { ...call, args: [value] }, known };
    }
    const { value, known } = this.raw(call);
    if (!isLook(value)) return { value, known };
    if (value.type.is !== "list") return { value: placed(value), known };
    const local: Local = { id: "card", span: value.span, type: value.type.of };
    return {
      value: filtered(value, local, isThere(value.name === "cards" ? valueOf(local) : placed(valueOf(local)))),
      known,
    };
  }

  /** Where nothing is asked of the cards but what shows on their backs, the unknown ones count too. */
  private each(each: ExpressionOf<"each">, isCounted = false): Reading {
    const { local, source, where, value } = each;
    const given = isCounted && value.is === "local" ? undefined : value;
    const takesAll = isLook(source) && readsOnlyBacks(local, [where, given]);
    if (takesAll) this.backs.add(local);
    const [list, item] = [takesAll ? this.raw(source) : this.read(source), this.read(value)];
    const test = allOf(where && this.read(where).value, item.known);
    return { value: { ...each, source: list.value, where: test, value: item.value }, known: list.known };
  }

  private mark(mark: ExpressionOf<"variable">, card: Expression): Reading {
    if (card.is === "local" && this.backs.has(card.local)) return { value: mark };
    if (!bearerOf(mark) || !isLook(card))
      return this.from(
        [card],
        (index) => ({ ...mark, index }),
        ({ index }) => index.map((each) => isThere(placed(each))),
      );
    const { value, known } = this.raw(card);
    const isFilled = value.args.slice(0, 1).map((zone) => atLeast(sizeOf(zone), number(1, mark.span)));
    return { value: { ...mark, index: [value] }, known: allOf(known, ...isFilled) };
  }

  private unsettled(expression: Expression): Reading {
    const { span } = expression;
    const areThere = (values: Expression[]): (Expression | undefined)[] =>
      values.filter(({ type }) => type.is !== "number").map(isThere);
    switch (expression.is) {
      case "broken":
      case "constant":
      case "local":
      case "param":
      case "every":
        return { value: expression };
      case "variable":
      case "zone": {
        const [card] = expression.index;
        if (card && expression.is === "variable" && isMark(expression.variable)) return this.mark(expression, card);
        return this.from(
          expression.index,
          (index) => ({ ...expression, index }),
          ({ index }) => areThere(index),
        );
      }
      case "column":
        return this.from(
          [expression.of],
          ([of]) => ({ ...expression, of: of! }),
          ({ of }) => [isThere(of)],
        );
      case "not":
        return this.from([expression.of], ([of]) => ({ ...expression, of: of! }));
      case "row at":
        return this.from(expression.args, (args) => ({ ...expression, args }));
      case "call": {
        const { routine, mayLack } = this.copyOf(expression.routine);
        const isNeeded = mayLack && routine.result.is === "number" && !routine.result.optional;
        return this.from(
          expression.args,
          (args) => ({ ...expression, routine, args }),
          (call) => (isNeeded ? [isThere(call)] : []),
        );
      }
      case "builtin":
        return this.builtin(expression);
      case "arithmetic":
      case "compare":
      case "and":
      case "or":
        return this.from(
          [expression.left, expression.right],
          ([left, right]) => ({ ...expression, left: left!, right: right! }),
          (whole) => {
            if (whole.is === "compare")
              return whole.operator.startsWith("is") ? [] : areThere([whole.left, whole.right]);
            const divides = whole.is === "arithmetic" && (whole.operator === "/" || whole.operator === "mod");
            return divides && whole.right.is !== "constant" ? [not(same(whole.right, number(0, span), span))] : [];
          },
        );
      case "otherwise": {
        const [left, right] = [this.read(expression.left), this.read(expression.right)];
        const first = choice(left.known, left.value, none(left.value.type, span));
        const known = right.known && choice(isThere(first), constant(1, TRUTH, span), right.known);
        return { value: { ...expression, left: first, right: right.value }, known };
      }
      case "if": {
        const condition = this.read(expression.condition).value;
        const [yes, no, always] = [this.read(expression.yes), this.read(expression.no), constant(1, TRUTH, span)];
        const known = (yes.known ?? no.known) && choice(condition, yes.known ?? always, no.known ?? always);
        return { value: { ...expression, condition, yes: yes.value, no: no.value }, known };
      }
      case "list":
        return this.from(expression.items, (items) => ({ ...expression, items }));
      case "range":
        return this.from([expression.low, expression.high], ([low, high]) => ({
          ...expression,
          low: low!,
          high: high!,
        }));
      case "each":
        return this.each(expression);
      case "ranked": {
        const [list, key] = [this.read(expression.source), this.read(expression.key)];
        const source = filtered(list.value, expression.local, key.known);
        return { value: { ...expression, source, key: key.value }, known: list.known };
      }
    }
  }

  private copyOf(original: Routine): { routine: Routine; mayLack: boolean } {
    const made = this.copies.get(original);
    if (made) return made;
    // A definition that uses itself meets its copy before that is whole, and must then expect the worst.
    const copy = { routine: { ...original }, mayLack: true };
    this.copies.set(original, copy);
    let mayLack = false;
    const guarded = (formula: Expression, step: (value: Expression) => Statement): Statement[] => {
      const { value, known } = this.read(formula);
      mayLack ||= known !== undefined;
      return [...(known ? when(not(known), [give(none(original.result, formula.span))]) : []), step(value)];
    };
    copy.routine.body = this.block(original.body, guarded);
    copy.mayLack = mayLack;
    return copy;
  }

  private block(
    steps: readonly Statement[],
    guarded: (formula: Expression, step: (value: Expression) => Statement) => Statement[],
  ): Statement[] {
    const block = (body: readonly Statement[]): Statement[] => this.block(body, guarded);
    return steps.flatMap((step): Statement[] => {
      switch (step.is) {
        case "let":
        case "set":
        case "return":
          return step.value ? guarded(step.value, (value) => ({ ...step, value })) : [step];
        case "if":
          return guarded(step.condition, (condition) => ({
            ...step,
            condition,
            body: block(step.body),
            otherwise: block(step.otherwise),
          }));
        case "while":
          return guarded(step.condition, (condition) => ({ ...step, condition, body: block(step.body) }));
        case "for":
          return guarded(step.source, (source) => ({ ...step, source, body: block(step.body) }));
        case "cases":
          return guarded(step.on, (on) => ({
            ...step,
            on,
            cases: step.cases.map(({ values, body }) => ({ values, body: block(body) })),
          }));
        case "broken":
        case "break":
        case "fail":
        case "note":
          return [step];
        // A `before` hook on a definition, which can change nothing.
        case "do":
          return [];
        case "end":
        case "move":
        case "shuffle":
        case "show":
        case "say":
        case "choose":
          throw new Error(`a definition has no \`${step.is}\` step`);
      }
    });
  }
}

/** Whether it may look into the zone that some card is in, which no name in it says. */
function looksWhereACardLies(formula: Expression): boolean {
  const nodes = nodesIn([formula, ...reachedFrom(callsIn([formula])).flatMap(({ body }) => body)]);
  return (
    nodes.some((node) => node.is === "builtin" && node.name === "zone of") &&
    nodes.some((node) => node.is === "builtin" && isLook(node) && node.args[0]?.is !== "zone")
  );
}

/** `fallback` is what it gives if it has no value. A formula that can meet no unknown card is left as it is. */
export function onKnownCards(formula: Expression, me: Local, fallback: number): Expression {
  if (!namesHiddenCards(formula, me) && !looksWhereACardLies(formula)) return formula;
  const { value, known } = new Rewriter().read(formula);
  return choice(known, value, constant(fallback, value.type, value.span));
}
