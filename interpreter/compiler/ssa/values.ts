import type { Arithmetic } from "../../../dsl/model.ts";
import { LARGEST_NUMBER } from "../../../dsl/source.ts";
import { folded, MEANINGS, type Operator } from "../../ir/operations.ts";
import { INTRINSICS, type Intrinsic } from "../../runtime/intrinsics.ts";
import type { Instruction } from "./instructions.ts";
import { lookupOf, TABLE_WEIGHT } from "./lookups.ts";
import {
  ANY,
  type Bounds,
  bounded,
  boundsFor,
  boundsOf,
  isConstant,
  isTruth,
  type Lookup,
  type Node,
  operandsOf,
  reachOf,
  type Shape,
  union,
} from "./nodes.ts";
import { Scope } from "./scope.ts";
import { simplerOperation, simplerSelect } from "./simplify.ts";

export type Value = Node | number;

type Traits = Pick<Node, "key" | "lookup" | "isPinned" | "acts" | "region" | "reads" | "site">;

const COMMUTES = new Set<Operator>(["+", "*", "&", "|", "^", "is", "is not", "min", "max"]);
const LONGEST_COMPARED = 1024;

/** What the functions of one program share. */
export class Interned {
  made = 0;
  readonly constants = new Map<number, Node>();
  private readonly tables = new Map<Int32Array | string, { id: number; values: Int32Array; bounds: Bounds }>();

  table(values: Int32Array): { id: number; values: Int32Array; bounds: Bounds } {
    const key = values.length > LONGEST_COMPARED ? values : values.join();
    const table = this.tables.get(key) ?? { id: this.tables.size, values, bounds: boundsOf(values) };
    this.tables.set(key, table);
    return table;
  }
}

/** Makes values: each is folded or simplified if it can be, and never worked out twice on one way through the code. */
export class Values {
  out: Instruction[] = [];
  scope = new Scope();

  constructor(readonly interned: Interned) {}

  protected node(shape: Shape, args: Node[], { low, high, ones, face }: Bounds, traits: Traits = {}): Node {
    const { key, lookup, isPinned, acts, region, reads, site } = traits;
    return {
      id: this.interned.made++,
      shape,
      args,
      low,
      high,
      ones,
      face,
      key,
      lookup,
      isPinned,
      acts,
      region,
      reads,
      site,
      hasFacts: false,
    };
  }

  bind(shape: Shape, args: Node[], bounds: Bounds, traits: Traits = {}): Node {
    if (bounds.low === bounds.high && !traits.acts) return this.of(bounds.low);
    const node = this.node(shape, args, bounds, traits);
    this.out.push({ is: "bind", node });
    if (node.key) this.scope.remember(node.key, node);
    return node;
  }

  variable(bounds: Bounds): Node {
    return this.node({ is: "variable" }, [], bounds);
  }

  /** A constant if the value is known here. */
  of(value: Value): Node {
    if (typeof value !== "number") {
      const best = isConstant(value) ? value : this.scope.best(value);
      return isConstant(best) ? best : value;
    }
    const node = this.interned.constants.get(value) ?? this.node({ is: "constant" }, [], bounded(value, value));
    this.interned.constants.set(value, node);
    return node;
  }

  private pure(shape: Shape, args: Node[], bounds: Bounds, key: string, lookup: Lookup | undefined): Node {
    if (!lookup) return this.bind(shape, args, bounds, { key });
    const { base, values } = lookup;
    if (values.every((value, place) => value === base.low + place)) return base;
    if (lookup.weight > TABLE_WEIGHT && values.every((value, place) => value === (base.low + place) << 1))
      return this.operate("<<", base, 1);
    if (lookup.weight <= TABLE_WEIGHT && shape.is !== "table")
      return this.bind(shape, args, boundsOf(values), { key, lookup });
    const table = this.interned.table(values);
    const tableKey = `table ${table.id} ${base.low} ${base.id}`;
    return (
      this.scope.find(tableKey) ??
      this.bind({ is: "table", values: table.values, first: base.low }, [base], table.bounds, {
        key: tableKey,
        lookup: { ...lookup, weight: TABLE_WEIGHT },
      })
    );
  }

  operate(operator: Operator, left: Value, right: Value): Node {
    let a = this.of(left);
    let b = this.of(right);
    if (isConstant(a) && isConstant(b)) return this.of(folded(operator, a.low, b.low));
    if (COMMUTES.has(operator) && (isConstant(a) || (!isConstant(b) && a.id > b.id))) [a, b] = [b, a];
    const key = `${operator} ${a.id} ${b.id}`;
    const known = simplerOperation(this, operator, a, b) ?? this.scope.find(key);
    if (known !== undefined) return this.of(known);
    const lookup = lookupOf([a, b], operator === "/" || operator === "mod" ? 6 : 1, MEANINGS[operator]);
    return this.pure({ is: "operate", operator }, [a, b], boundsFor(operator, a, b), key, lookup);
  }

  /** 1 for any value but 0. */
  truth(value: Value): Node {
    const node = this.of(value);
    return isTruth(node) ? node : this.operate("is not", node, 0);
  }

  not(value: Value): Node {
    return this.operate("is", value, 0);
  }

  /** Both sides are worked out, so that the processor has nothing to guess. */
  select(condition: Value, yes: Value, no: Value): Node {
    const [test, a, b] = [this.truth(condition), this.of(yes), this.of(no)];
    if (isConstant(test) || a === b) return test.low ? a : b;
    const key = `select ${test.id} ${a.id} ${b.id}`;
    const lookup = lookupOf([test, a, b], 3, (c, x, y) => (c ? x : y));
    const known = lookup && lookup.weight > TABLE_WEIGHT ? undefined : simplerSelect(this, test, a, b);
    return known ?? this.scope.find(key) ?? this.pure({ is: "select" }, [test, a, b], union([a, b]), key, lookup);
  }

  table(values: Int32Array, place: Value): Node {
    const index = this.of(place);
    const shape: Shape = { is: "table", values, first: 0 };
    const lookup = lookupOf([index], TABLE_WEIGHT, (at) => values[at] ?? 0);
    return lookup ? this.pure(shape, [index], ANY, "", lookup) : this.opaqueTable(values, index);
  }

  /** What follows from this is worked out from what is found, and not looked up by the index too. */
  opaqueTable(values: Int32Array, index: Node): Node {
    if (isConstant(index)) return this.of(values[index.low] ?? 0);
    const shape: Shape = { is: "table", values, first: 0 };
    const { id, bounds } = this.interned.table(values);
    const key = `table ${id} 0 ${index.id}`;
    const isPinned = index.low < 0 || index.high >= values.length;
    return this.scope.find(key) ?? this.bind(shape, [index], bounds, { key, isPinned });
  }

  /** An intrinsic that only reads the state, unless it `acts`. */
  ask(intrinsic: Intrinsic, args: readonly Value[], bounds: Bounds, reads?: Node, acts = false): Node {
    const operands = args.map((arg) => this.of(arg));
    return this.bind({ is: "intrinsic", intrinsic }, operands, bounds, { isPinned: true, reads, acts });
  }

  /** An intrinsic that needs nothing but its arguments. */
  compute(intrinsic: Intrinsic, args: readonly Value[], bounds: Bounds): Node {
    const operands = args.map((arg) => this.of(arg));
    const meaning = INTRINSICS[intrinsic].run as (...numbers: number[]) => number;
    if (operands.every((operand) => isConstant(operand))) return this.of(meaning(...operands.map(({ low }) => low)));
    const key = `${intrinsic} ${operands.map(({ id }) => id).join(" ")}`;
    return this.scope.find(key) ?? this.bind({ is: "intrinsic", intrinsic }, operands, bounds, { key });
  }

  guard(condition: Value, site?: number): void {
    const failed = this.truth(condition);
    if (isConstant(failed, 0)) return;
    this.out.push({ is: "guard", failed, site });
    if (!isConstant(failed)) this.scope.learn(failed, this.of(0));
  }

  /** The value, which is known to be within these bounds: here only, or wherever the guards before it have passed. */
  narrowed(value: Node, { low, high, ones, face }: Bounds, isPinned = true): Node {
    const [least, most] = [Math.max(low, value.low), Math.min(high, value.high)];
    if (least > most || (least === value.low && most === value.high && face >= value.face)) return value;
    const bounds = bounded(least, most, ones & value.ones, Math.min(face, value.face));
    return this.bind({ is: "narrowed" }, [value], bounds, { isPinned });
  }

  within(value: Node, low: number, high: Node, site?: number): Node {
    const best = this.scope.best(value);
    if (best.low >= low && best.high <= high.low) return best;
    const [below, above] = [this.operate("<", best, low), this.operate(">", best, high)];
    const failed = this.operate("|", below, above);
    const restsOnConditions =
      isConstant(failed) || (isConstant(below) && best.low < low) || (isConstant(above) && best.high > high.low);
    this.guard(failed, site);
    const narrowed = this.narrowed(best, bounded(low, Math.max(low, high.high)), restsOnConditions);
    if (!isConstant(best)) this.scope.learn(best, narrowed);
    return narrowed;
  }

  calculate(operator: Arithmetic, left: Node, right: Node, site?: number): Node {
    const [low, high] = reachOf(operator, left, right);
    if (low >= -LARGEST_NUMBER && high <= LARGEST_NUMBER) return this.operate(operator, left, right);
    const key = `checked ${operator} ${left.id} ${right.id}`;
    const fitted = (value: number): number => Math.min(LARGEST_NUMBER, Math.max(-LARGEST_NUMBER, value));
    const bounds = bounded(fitted(low), fitted(high));
    const traits = { key, acts: true, site, isPinned: site === undefined };
    return this.scope.find(key) ?? this.bind({ is: "checked", operator }, [left, right], bounds, traits);
  }

  /** Takes note that a condition holds, or does not, in the code that follows. */
  assume(condition: Node, holds: boolean): void {
    const node = this.scope.best(condition);
    if (isConstant(node)) return;
    if (holds && !isTruth(node)) return this.exclude(node, 0);
    this.scope.learn(node, this.of(Number(holds)));
    for (const part of operandsOf(node, holds ? "&" : "|") ?? []) this.assume(part, holds);
    const [opposite, zero] = operandsOf(node, "is") ?? [];
    if (opposite && zero && isTruth(opposite) && isConstant(zero, 0)) return this.assume(opposite, !holds);
    const [same, constant] = operandsOf(node, holds ? "is" : "is not") ?? [];
    if (same && constant && isConstant(constant) && !isConstant(this.of(same)))
      this.scope.learn(this.scope.best(same), constant);
    const [other, unwanted] = operandsOf(node, holds ? "is not" : "is") ?? [];
    if (other && unwanted && isConstant(unwanted)) this.exclude(this.scope.best(other), unwanted.low);
  }

  private exclude(node: Node, value: number): void {
    const { low, high } = node;
    if (low === high || (value !== low && value !== high)) return;
    this.scope.learn(node, this.narrowed(node, value === low ? bounded(low + 1, high) : bounded(low, high - 1)));
  }
}
