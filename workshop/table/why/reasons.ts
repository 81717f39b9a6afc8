import { type Expression, type ExpressionOf, elementOf, type Type } from "../../../dsl/model.ts";
import { type Span, textOf } from "../../../dsl/source.ts";
import { FACE, maskOf } from "../../../interpreter/runtime.ts";
import { type RulePlace, rulePlace, type Speaker } from "../../../interpreter/view.ts";
import { type Answer, answerOf } from "./definitions.ts";
import { type Names, type Position, withName } from "./position.ts";

/** A piece of the designer's text, and what it came to. It reads as `quote`, then `says`. */
export interface Reason extends RulePlace {
  quote: string;
  says: string;
  because: Reason[];
}

const DEEPEST = 12;
const MOST_ITEMS_TRIED = 24;
const MOST_ITEMS_TOLD = 3;
const MOST_VALUES_NAMED = 10;

function reason(span: Span, says: string, because: Reason[] = []): Reason {
  return { quote: textOf(span).trim(), says, because, ...rulePlace(span) };
}

function isSameText(a: Span, b: Span): boolean {
  return a.file === b.file && a.start === b.start && a.end === b.end;
}

/** What a reason comes down to, leaving aside which values it was about. */
function gistOf({ quote, because }: Reason): string {
  return `${quote}(${because.map(gistOf).join()})`;
}

/** Takes formulas apart, down to the parts that settled them. */
export class Reasons {
  private depth = 0;

  constructor(
    private readonly position: Position,
    private readonly speaker: Speaker,
    private readonly bans: readonly Expression[],
  ) {}

  /** Why a condition came out as it did. */
  ofTruth(condition: Expression, names: Names, held: boolean): Reason[] {
    const { span } = condition;
    const verdict = held ? "holds" : "does not hold";
    const isCause = (side: Expression): boolean => this.position.holds(side, names) === held;
    switch (condition.is) {
      case "constant":
        return [];
      case "and":
      case "or": {
        const sides = [condition.left, condition.right];
        const needsBoth = held === (condition.is === "and");
        return (needsBoth ? sides : sides.filter(isCause).slice(0, 1)).flatMap((side) =>
          this.ofTruth(side, names, held),
        );
      }
      case "not": {
        const inner = this.ofTruth(condition.of, names, !held);
        if (this.bans.includes(condition)) return [reason(span, "forbids it", inner)];
        const [only, another] = inner;
        // In `a not in b` the two share their words; and `not x` says enough without "x holds" under it.
        const isSaidOnce = only && !another && only.quote === textOf(condition.of.span).trim();
        return [reason(span, verdict, isSaidOnce ? only.because : inner)];
      }
      case "if": {
        const isYes = this.position.holds(condition.condition, names) ?? false;
        const taken = this.ofTruth(isYes ? condition.yes : condition.no, names, held);
        return [...this.ofTruth(condition.condition, names, isYes), ...taken];
      }
      case "call":
        return this.inside(condition, names, verdict, ({ expression, names: inner, passed }) => {
          const own = this.ofTruth(expression, inner, held);
          if (own.length > 0) return own;
          const guards = passed
            .slice(-MOST_ITEMS_TOLD)
            .flatMap((each) => this.ofTruth(each.expression, each.names, each.held));
          return guards.length > 0 || isSameText(expression.span, condition.routine.span)
            ? guards
            : [reason(expression.span, "is its answer", guards)];
        });
      case "local": {
        const { from } = names(condition.local);
        const isCurrent = from && this.position.holds(from.expression, from.names) === held;
        const because = isCurrent ? this.ofTruth(from.expression, from.names, held) : [];
        return isSameText(span, condition.local.span) || condition.local.id === "result"
          ? because
          : [reason(span, verdict, because)];
      }
      case "builtin":
        return [reason(span, verdict, this.ofBuiltin(condition, names, held))];
      case "compare":
        return [reason(span, verdict, this.ofValues([condition.left, condition.right], names, span))];
      case "column":
        return [{ ...this.linked(condition, names, verdict), because: this.ofValues([condition.of], names, span) }];
      case "arithmetic":
      case "broken":
      case "each":
      case "every":
      case "list":
      case "otherwise":
      case "param":
      case "range":
      case "ranked":
      case "row at":
      case "variable":
      case "zone":
        return [this.linked(condition, names, verdict)];
    }
  }

  /** Why a list does not have a value. */
  ofAbsence(list: Expression, names: Names, value: number): Reason[] {
    const type = elementOf(list.type);
    const lacks = `does not have ${this.speaker.label(type, value)}`;
    const find = (among: Expression, known = names): number | undefined =>
      this.position.values(among, known)?.find((item) => (item & maskOf(type)) === value);
    if (list.is === "each" && list.where && list.value.is === "local" && list.value.local === list.local) {
      const item = find(list.source);
      return item === undefined
        ? this.ofAbsence(list.source, names, value)
        : this.ofTruth(list.where, withName(names, list.local, [item]), false);
    }
    if (list.is === "if")
      return this.ofAbsence(this.position.holds(list.condition, names) ? list.yes : list.no, names, value);
    if (list.is === "call")
      return this.inside(list, names, lacks, (answer) => this.ofAbsence(answer.expression, answer.names, value));
    if (list.is === "builtin" && list.name === "join")
      return list.args.flatMap((part, index) =>
        // What an `allow` adds is worth telling of only if the value is among it.
        index > 0 && part.is === "each" && find(part.source) === undefined ? [] : this.ofAbsence(part, names, value),
      );
    const from = list.is === "local" ? names(list.local).from : undefined;
    if (from && find(from.expression, from.names) === undefined)
      return [reason(list.span, lacks, this.ofAbsence(from.expression, from.names, value))];
    const source = list.is === "ranked" ? list.source : list.is === "builtin" ? list.args[0] : undefined;
    if (source?.type.is === "list" && find(source) === undefined) return this.ofAbsence(source, names, value);
    return [this.linked(list, names, `${lacks}: it ${this.contents(list, names)}`)];
  }

  private inside(
    call: ExpressionOf<"call">,
    names: Names,
    says: string,
    explain: (answer: Answer) => Reason[],
  ): Reason[] {
    const answer = this.depth < DEEPEST ? answerOf(this.position, call, names) : undefined;
    this.depth++;
    const because = answer ? explain(answer) : [];
    this.depth--;
    // The calls that hooks are joined by have no text of their own.
    const isWritten =
      textOf(call.span).includes(call.routine.id.split(".").at(-1) ?? "") && !isSameText(call.span, call.routine.span);
    return (isWritten && !/^(?:instead of|after) /.test(textOf(call.span))) || because.length === 0
      ? [reason(call.span, says, because)]
      : because;
  }

  private ofBuiltin({ name, args, span }: ExpressionOf<"builtin">, names: Names, held: boolean): Reason[] {
    const [list, item] = args;
    if (name === "contains" && list && item && !held) {
      const [value = 0] = this.position.values(item, names) ?? [];
      return this.ofAbsence(list, names, value & maskOf(item.type));
    }
    if ((name === "any" || name === "all") && list?.is === "each") return this.ofItems(list, names, name, held);
    return this.ofValues(args, names, span);
  }

  /** For `any` and `all`: the one item that settled it, or else each different way in which the items fell short. */
  private ofItems(list: ExpressionOf<"each">, names: Names, name: "any" | "all", held: boolean): Reason[] {
    const each = list.value.is === "constant" && !list.where && list.source.is === "each" ? list.source : list;
    const test = each.value.type.is === "truth" && each.value.is !== "constant" ? each.value : each.where;
    const items = this.position.values(each.source, names) ?? [];
    if (!test || items.length === 0) return this.ofValues([each.source], names);
    const told = new Map<string, Reason[]>();
    for (const item of items.slice(0, MOST_ITEMS_TRIED)) {
      const inner = withName(names, each.local, [item]);
      if (each.where && test !== each.where && !this.position.holds(each.where, inner)) continue;
      if (this.position.holds(test, inner) !== held) continue;
      const label = this.label(each.local.type, [item]);
      const found = this.ofTruth(test, inner, held).map((own) => ({ ...own, says: `${own.says} for ${label}` }));
      const gist = found.map(gistOf).join();
      if (!told.has(gist)) told.set(gist, found);
      if (held === (name === "any") || told.size === MOST_ITEMS_TOLD) break;
    }
    return [...told.values()].flat();
  }

  /** What the parts of a condition stand at. One that is plain to read, or has no words of its own, is left out. */
  private ofValues(parts: readonly Expression[], names: Names, whole?: Span): Reason[] {
    return parts.flatMap((part) => {
      if (whole && isSameText(part.span, whole))
        return part.is === "builtin" ? this.ofValues(part.args, names, whole) : [];
      const isLiteral = (part.is === "list" ? part.items : [part]).every((item) => item.is === "constant");
      return isLiteral || part.type.is === "zone" ? [] : this.linked(part, names, this.contents(part, names));
    });
  }

  /** A value from a table or a parameter is changed where it is written, so that is where its link leads. */
  private linked(part: Expression, names: Names, says: string): Reason {
    return { ...reason(part.span, says), ...rulePlace(this.cellOf(part, names) ?? part.span) };
  }

  private cellOf(part: Expression, names: Names): Span | undefined {
    if (part.is === "param") return part.param.value.span;
    if (part.is !== "column") return undefined;
    const [row = 0] = this.position.values(part.of, names) ?? [];
    const cell = part.column.cells[(row & FACE) - 1]?.span;
    return cell && isSameText(cell, part.column.span) ? part.column.kind.members[(row & FACE) - 1]?.span : cell;
  }

  private label(type: Type, values: readonly number[]): string {
    const shown = values.slice(0, MOST_VALUES_NAMED).map((value) => value & maskOf(type));
    const rest = values.length - shown.length;
    if (rest === 0) return this.speaker.list(elementOf(type), shown);
    return `${shown.map((value) => this.speaker.label(elementOf(type), value)).join(", ")} and ${rest} more`;
  }

  private contents(part: Expression, names: Names): string {
    const values = this.position.values(part, names);
    if (!values) return "cannot be worked out here";
    if (part.type.is !== "list") return `is ${this.label(part.type, values)}`;
    const distinct = [...new Set(values.map((value) => value & maskOf(part.type)))].sort((a, b) => a - b);
    return values.length === 0 ? "is empty" : `has ${this.label(part.type, distinct)}`;
  }
}
