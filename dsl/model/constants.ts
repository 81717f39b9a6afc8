import { rulesError } from "../source/diagnostic.ts";
import { LIMITS, NO_NUMBER } from "../source/limits.ts";
import type { Span } from "../source/spans.ts";
import { COMPARISONS, calculated } from "./arithmetic.ts";
import { BUILTINS, noneHere, packed, type Value } from "./builtins.ts";
import type { Column, Domain, Kind, Param } from "./game.ts";
import { itemsAt, rank } from "./lists.ts";
import type { Expression, ExpressionOf, Local } from "./program.ts";
import { noneOf, ringOf } from "./types.ts";
import { partsOf } from "./walk.ts";

export type Bindings = ReadonlyMap<Local, number>;

const MOST_WORK = 5_000_000;

function readsTheGame(expression: Expression): expression is ExpressionOf<"variable" | "zone" | "call"> {
  // A definition counts, whatever it says, since a hook that is checked later may give it another meaning.
  return expression.is === "variable" || expression.is === "zone" || expression.is === "call";
}

/** The first part of an expression that cannot be known before play, given which locals can. */
export function unknownBeforePlay(expression: Expression, known: readonly Local[] = []): Expression | undefined {
  if (expression.is === "local") return known.includes(expression.local) ? undefined : expression;
  if (readsTheGame(expression)) return expression;
  if (expression.is === "builtin" && typeof BUILTINS[expression.name] === "string") return expression;
  const inside = "local" in expression ? [...known, expression.local] : known;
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

function rowAt(kind: Kind, values: readonly number[]): number {
  let place = 0;
  for (const [index, { first, size }] of kind.axes.entries()) {
    const offset = (values[index] ?? 0) - first;
    if (offset < 0 || offset >= size) return 0;
    place = place * size + offset;
  }
  return place + 1;
}

/**
 * The evaluator of the checked tree. It works out what depends only on the parameters and the number of players:
 * counts, sizes, cells and starting values, and every formula that the lowering can fold.
 */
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
    const value = this.value(expression, bindings);
    return typeof value === "number" ? [value] : [...value];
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

  private spend(work: number, span: Span): void {
    if ((this.work += work) > MOST_WORK)
      throw rulesError(span, "this takes too long to work out", "use shorter lists here");
  }

  private workedOut(expression: Expression, bindings: Bindings): Value {
    this.spend(1, expression.span);
    if (expression.is === "broken" || readsTheGame(expression)) return 0;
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
        if (row === 0) throw noneHere(expression.of.span);
        return this.cell(expression.column, row);
      }
      case "row at":
        return rowAt(expression.kind, expression.args.map(number));
      case "arithmetic":
        return calculated(expression.operator, number(expression.left), number(expression.right), expression.span);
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
      case "ranked":
        return this.ranked(expression, bindings);
    }
  }

  private builtin({ name, args, type, span }: ExpressionOf<"builtin">, bindings: Bindings): Value {
    const meaning = BUILTINS[name];
    if (typeof meaning === "string") return 0;
    const [items = [], others = []] = args.map((arg) => this.list(arg, bindings));
    this.work += items.length + others.length;
    const start = (): { value: number; ring: number } => {
      const [second, [value = 0]] = [args[1] as Expression, others];
      if (value === noneOf(second.type)) throw noneHere(second.span);
      return { value, ring: ringOf(second.type, this.players) };
    };
    return meaning({ items, others, span, none: noneOf(type), start });
  }

  /** A key that is a list is compared item by item, by ranking once for each place in it. A shorter list is lower. */
  private ranked({ source, local, key, keep, span }: ExpressionOf<"ranked">, bindings: Bindings): number[] {
    let items = this.list(source, bindings);
    const keys = new Map(items.map((item) => [item, this.list(key, new Map(bindings).set(local, item))]));
    const longest = [...keys.values()].reduce((most, { length }) => Math.max(most, length), 0);
    this.spend(items.length * longest, span);
    for (let turn = 0; turn < longest; turn++) {
      const place = keep === "sorted" ? longest - 1 - turn : turn;
      const lists = packed(
        items,
        items.map((item) => keys.get(item)?.[place] ?? NO_NUMBER),
      );
      rank(lists, 0, 1 + items.length, keep);
      items = [...itemsAt(lists, 0)];
    }
    return items;
  }
}
