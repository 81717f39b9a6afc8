import { rulesError } from "../source/diagnostic.ts";
import { LIMITS } from "../source/limits.ts";
import { type Span, textOf } from "../source/spans.ts";
import { ARITHMETIC, arithmeticFault, COMPARISONS, isWholeNumber } from "./arithmetic.ts";
import type { Column, Domain, Kind, Param } from "./game.ts";
import { type Builtin, type Expression, type ExpressionOf, type Local } from "./program.ts";
import { noneOf } from "./types.ts";
import { partsOf } from "./walk.ts";

export type Value = number | number[];
export type Bindings = ReadonlyMap<Local, number>;

const KNOWN_BUILTINS = new Set<Builtin>([
  "count",
  "sum",
  "any",
  "all",
  "min",
  "max",
  "abs",
  "first",
  "last",
  "at",
  "contains",
  "position",
  "join",
  "without",
  "present",
]);
const MOST_WORK = 5_000_000;

/** The first part of an expression that cannot be known before play, given which locals can. */
export function unknownBeforePlay(expression: Expression, known: readonly Local[] = []): Expression | undefined {
  if (expression.is === "local") return known.includes(expression.local) ? undefined : expression;
  if (["variable", "zone", "call", "ranked"].includes(expression.is)) return expression;
  if (expression.is === "builtin" && !KNOWN_BUILTINS.has(expression.name)) return expression;
  const inside = expression.is === "each" ? [...known, expression.local] : known;
  for (const part of partsOf(expression)) {
    const found = unknownBeforePlay(part, inside);
    if (found) return found;
  }
  return undefined;
}

/** A run of whole numbers: the values that one index can take. */
export interface Extent {
  first: number;
  size: number;
}

/** The value of each index in combination number `flat`, from 0. The last index changes fastest. */
export function valuesAt(extents: readonly Extent[], flat: number): number[] {
  let rest = flat;
  return extents
    .toReversed()
    .map(({ first, size }) => {
      const value = first + (rest % size);
      rest = Math.floor(rest / size);
      return value;
    })
    .reverse();
}

export function rowAt(kind: Kind, values: readonly number[]): number {
  let place = 0;
  for (const [index, { first, size }] of kind.axes.entries()) {
    const offset = (values[index] ?? 0) - first;
    if (offset < 0 || offset >= size) return 0;
    place = place * size + offset;
  }
  return place + 1;
}

/** Works out what depends only on the parameters and the number of players: counts, sizes, cells and starting values. */
export class Constants {
  private readonly params = new Map<Param, Value>();
  private readonly cells = new Map<Column, Value[]>();
  private work = 0;
  private depth = 0;
  private isCountedApart = false;

  constructor(readonly players: number) {}

  /** So far, all the work counted towards one limit. From now on each formula has its own, however often it is asked. */
  countApart(): void {
    this.isCountedApart = true;
  }

  number(expression: Expression, bindings: Bindings = new Map()): number {
    const value = this.value(expression, bindings);
    return typeof value === "number" ? value : 0;
  }

  list(expression: Expression, bindings: Bindings = new Map()): number[] {
    return [this.value(expression, bindings)].flat();
  }

  cell(column: Column, row: number): Value {
    let cells = this.cells.get(column);
    if (!cells) this.cells.set(column, (cells = []));
    const cell = column.cells[row - 1];
    return (cells[row] ??= cell ? this.value(cell, new Map([[column.row, row]])) : 0);
  }

  extent(domain: Domain): Extent {
    if (domain.is !== "range")
      return { first: 1, size: domain.is === "players" ? this.players : domain.kind.members.length };
    const first = this.number(domain.range.low);
    return { first, size: Math.max(0, this.number(domain.range.high) - first + 1) };
  }

  private run(first: number, size: number, span: Span): number[] {
    if (size > LIMITS.listLength) {
      throw rulesError(
        span,
        `this is a list of ${size.toLocaleString("en-US")} values`,
        `a list holds at most ${LIMITS.listLength.toLocaleString("en-US")}`,
      );
    }
    this.work += size;
    return Array.from({ length: Math.max(0, size) }, (_, index) => first + index);
  }

  value(expression: Expression, bindings: Bindings = new Map()): Value {
    if (this.depth++ === 0 && this.isCountedApart) this.work = 0;
    try {
      return this.workedOut(expression, bindings);
    } finally {
      this.depth--;
    }
  }

  private workedOut(expression: Expression, bindings: Bindings): Value {
    if (++this.work > MOST_WORK)
      throw rulesError(expression.span, "this takes too long to work out", "use shorter lists here");
    const number = (part: Expression): number => this.number(part, bindings);
    switch (expression.is) {
      case "constant":
        return expression.value;
      case "local":
        return bindings.get(expression.local) ?? 0;
      case "param": {
        const value = this.params.get(expression.param) ?? this.value(expression.param.value);
        this.params.set(expression.param, value);
        return value;
      }
      case "column": {
        const row = number(expression.of);
        if (row === 0)
          throw rulesError(
            expression.of.span,
            `\`${textOf(expression.of.span)}\` is none here`,
            "test for that first, with `is not none`",
          );
        return this.cell(expression.column, row);
      }
      case "row at":
        return rowAt(expression.kind, expression.args.map(number));
      case "arithmetic": {
        const [left, right] = [number(expression.left), number(expression.right)];
        const result = ARITHMETIC[expression.operator](left, right);
        if (!isWholeNumber(result))
          throw rulesError(expression.span, ...arithmeticFault(expression.operator, left, right));
        return result;
      }
      case "compare":
        return Number(COMPARISONS[expression.operator](number(expression.left), number(expression.right)));
      case "and":
        return number(expression.left) && number(expression.right);
      case "or":
        return number(expression.left) || number(expression.right);
      case "otherwise":
        return number(expression.left) === noneOf(expression.left.type)
          ? number(expression.right)
          : number(expression.left);
      case "not":
        return Number(!number(expression.of));
      case "if":
        return this.value(number(expression.condition) ? expression.yes : expression.no, bindings);
      case "list":
        return expression.items.map(number);
      case "range":
        return this.run(number(expression.low), number(expression.high) - number(expression.low) + 1, expression.span);
      case "every": {
        const { first, size } = this.extent(expression.domain);
        return this.run(first, size, expression.span);
      }
      case "each": {
        const inside = new Map(bindings);
        return this.list(expression.source, bindings).flatMap((item) => {
          inside.set(expression.local, item);
          return !expression.where || this.number(expression.where, inside) ? this.value(expression.value, inside) : [];
        });
      }
      case "builtin":
        return this.builtin(expression, bindings);
      default:
        return 0;
    }
  }

  private builtin({ name, args, type, span }: ExpressionOf<"builtin">, bindings: Bindings): Value {
    const [items = [], others = []] = args.map((arg) => this.list(arg, bindings));
    const [head = 0, argument = 0] = [items[0], others[0]];
    this.work += items.length + others.length;
    switch (name) {
      case "count":
        return items.length;
      case "sum":
        return items.reduce((total, item) => {
          if (!isWholeNumber(total + item)) throw rulesError(span, ...arithmeticFault("+", total, item));
          return total + item;
        }, 0);
      case "any":
        return Number(items.includes(1));
      case "all":
        return Number(!items.includes(0));
      case "min":
      case "max":
        if (items.length === 0)
          throw rulesError(span, `there is no ${name} of an empty list`, "test the list with `is empty` first");
        return items.reduce((best, item) => Math[name](best, item));
      case "abs":
        return Math.abs(head);
      case "first":
      case "last":
        return items.at(name === "first" ? 0 : -1) ?? noneOf(type);
      case "at": {
        const item = items[argument - 1];
        if (item === undefined)
          throw rulesError(
            span,
            `this asks for place ${argument} of a list of ${items.length}`,
            "places count from 1; lengthen the list",
          );
        return item;
      }
      case "contains":
        return Number(items.includes(argument));
      case "position":
        return items.indexOf(argument) + 1;
      case "join":
        return [...items, ...others];
      case "without":
        return others.reduce(
          (left, item) => (left.includes(item) ? left.toSpliced(left.indexOf(item), 1) : left),
          items,
        );
      default:
        if (head === noneOf(type))
          throw rulesError(
            span,
            `\`${textOf(span)}\` is none here, and a number is needed`,
            "give it a fallback with `otherwise`",
          );
        return head;
    }
  }
}
