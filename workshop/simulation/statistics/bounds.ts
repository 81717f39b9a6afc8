/**
 * How far a number can go, read from the rules. A sample cannot show what none of its games did, so an average's
 * interval learns from here that a rare game may pay 100. Conditions are ignored: whatever is written may happen.
 */

import {
  type Arithmetic,
  blocksOf,
  Constants,
  callsIn,
  type Expression,
  type ExpressionOf,
  elementOf,
  type Local,
  type Node,
  nodesIn,
  partsOf,
  type Routine,
  reachedFrom,
  type Statement,
  unknownBeforePlay,
  type Value,
  type Variable,
} from "../../../dsl/model.ts";
import { NO_NUMBER, RulesError } from "../../../dsl/source.ts";
import type { Program } from "../../../interpreter/runtime.ts";

export interface ValueBounds {
  /** The lowest and the highest value that it can be given outright. */
  least: number;
  most: number;
  /** The largest step by which it can go on up, or down, any number of times. With none, the value above is a bound. */
  rise: number;
  fall: number;
}

function between(least: number, most: number): ValueBounds {
  return { least, most, rise: 0, fall: 0 };
}

export const COUNTER: ValueBounds = { least: 0, most: 0, rise: 1, fall: 0 };
const UNKNOWN: ValueBounds = { least: 0, most: 0, rise: 1, fall: 1 };

function anyOf(all: readonly ValueBounds[]): ValueBounds {
  return all.length === 0
    ? between(0, 0)
    : all.reduce((a, b) => ({
        least: Math.min(a.least, b.least),
        most: Math.max(a.most, b.most),
        rise: Math.max(a.rise, b.rise),
        fall: Math.max(a.fall, b.fall),
      }));
}

function sizeOf({ least, most, rise, fall }: ValueBounds): number {
  return Math.max(-least, most, rise, fall);
}

function isNeverNegative({ least, fall }: ValueBounds): boolean {
  return least >= 0 && fall === 0;
}

export function added(a: ValueBounds, b: ValueBounds): ValueBounds {
  return { ...anyOf([a, b]), least: a.least + b.least, most: a.most + b.most };
}

export function subtracted(a: ValueBounds, { least, most, rise, fall }: ValueBounds): ValueBounds {
  return added(a, { least: -most, most: -least, rise: fall, fall: rise });
}

function multiplied(a: ValueBounds, b: ValueBounds): ValueBounds {
  const corners = [a.least, a.most].flatMap((each) => [each * b.least, each * b.most]);
  const step = Math.max(Math.max(a.rise, a.fall) * sizeOf(b), Math.max(b.rise, b.fall) * sizeOf(a));
  const fall = isNeverNegative(a) && isNeverNegative(b) ? 0 : step;
  return { least: Math.min(...corners), most: Math.max(...corners), rise: step, fall };
}

function divided(a: ValueBounds, b: ValueBounds): ValueBounds {
  const by = b.fall === 0 && b.least > 0 ? b.least : 1;
  const { least, most, rise, fall } = multiplied(a, between(isNeverNegative(b) ? 0 : -1, 1));
  return {
    least: Math.floor(least / by),
    most: Math.floor(most / by),
    rise: Math.ceil(rise / by),
    fall: Math.ceil(fall / by),
  };
}

const ARITHMETIC: Record<Arithmetic, (a: ValueBounds, b: ValueBounds) => ValueBounds> = {
  "+": added,
  "-": subtracted,
  "*": multiplied,
  "/": divided,
  mod: (_, b) => anyOf([b, between(0, 0)]),
};

/** Any number of these amounts, one after another. */
function heaped({ least, most, rise, fall }: ValueBounds): Pick<ValueBounds, "rise" | "fall"> {
  return { rise: Math.max(rise, most), fall: Math.max(fall, -least) };
}

/** What formulas give their values to. */
type Holder = Variable | Local | Routine;

/** The holder whose step is being worked out, and the value that it is taken to have before the step. */
interface Self {
  holder: Holder;
  size: number;
}

function holderOf(node: Node): Holder | undefined {
  if (node.is === "variable") return node.variable;
  return node.is === "local" ? node.local : node.is === "call" ? node.routine : undefined;
}

function givenIn(node: Node): [Holder | undefined, Expression][] {
  switch (node.is) {
    case "set":
      return [[holderOf(node.target), node.value]];
    case "let":
      return [[node.local, node.value]];
    case "for":
    case "each":
    case "ranked":
      return [[node.local, node.source]];
    case "choose":
      return node.values ? [[node.values.local, node.values.options]] : [];
    case "call":
      return node.args.map((arg, at) => [node.routine.parameters[at], arg]);
    case "broken":
    case "break":
    case "fail":
    case "note":
    case "do":
    case "return":
    case "if":
    case "while":
    case "cases":
    case "end":
    case "move":
    case "shuffle":
    case "show":
    case "say":
    case "constant":
    case "local":
    case "param":
    case "every":
    case "variable":
    case "zone":
    case "column":
    case "not":
    case "row at":
    case "builtin":
    case "arithmetic":
    case "compare":
    case "and":
    case "or":
    case "otherwise":
    case "list":
    case "range":
      return [];
  }
}

function isNumeric({ type }: Expression): boolean {
  return elementOf(type).is === "number";
}

class BoundsFinder {
  private readonly given = new Map<Holder, Expression[]>();
  private readonly known = new Map<Holder, ValueBounds>();

  /** The loops over a range that a step stands in, inside a condition: one rare event may take the step so many times. */
  private readonly repeats = new Map<Expression, Expression[]>();
  private readonly constants: Constants;

  constructor(private readonly program: Program) {
    const { game, players } = program;
    this.constants = new Constants(players);
    this.constants.countApart();
    const routines = reachedFrom([
      ...callsIn(game.main),
      ...[...game.metrics, ...game.scoring].concat(game.aim ?? []).map(({ routine }) => routine),
    ]);
    const give = (holder: Holder | undefined, value: Expression): unknown =>
      holder && (this.given.get(holder)?.push(value) ?? this.given.set(holder, [value]));
    for (const variable of game.variables) {
      const { start, type, span } = variable;
      give(variable, start ?? { is: "constant", value: 0, type, span });
    }
    for (const { body } of routines) this.noteRepeats(body);
    for (const routine of routines)
      for (const node of nodesIn(routine.body)) {
        if (node.is === "return" && node.value) give(routine, node.value);
        for (const [holder, value] of givenIn(node)) give(holder, value);
      }
  }

  private noteRepeats(steps: readonly Statement[], ranges?: Expression[]): void {
    for (const step of steps) {
      if (step.is === "set" && ranges) this.repeats.set(step.value, ranges);
      const isLoop = step.is === "for" || step.is === "while";
      const inside = !isLoop
        ? (ranges ?? [])
        : ranges && step.is === "for" && step.source.is === "range"
          ? [...ranges, step.source]
          : ranges;
      for (const block of blocksOf(step)) this.noteRepeats(block, inside);
    }
  }

  /** A value that is worked out from the holder itself, as in `coins += 2` or `coins = coins * 3`, is a step. */
  ofHolder(holder: Holder): ValueBounds {
    const [known, values] = [this.known.get(holder), this.given.get(holder)];
    if (known || !values) return known ?? UNKNOWN;
    const steps = new Set(values.filter((value) => nodesIn([value]).some((node) => holderOf(node) === holder)));
    // This is what a value that leads back here by way of another holder finds.
    this.known.set(holder, UNKNOWN);
    const outright = anyOf(values.filter((value) => !steps.has(value)).map((value) => this.of(value)));
    const size = Math.max(1, sizeOf(outright));
    const stepped = [...steps].map((value) => {
      const step = subtracted(this.of(value, { holder, size }), between(size, size));
      const times = (this.repeats.get(value) ?? []).reduce(
        (product, range) => product * Math.max(1, sizeOf(this.of(range))),
        1,
      );
      const { rise, fall } = heaped(step);
      return { ...outright, rise: rise * times, fall: fall * times };
    });
    const bounds = anyOf([outright, ...stepped]);
    this.known.set(holder, bounds);
    return bounds;
  }

  /** Of a list, that of its items. */
  private of(formula: Expression, self?: Self): ValueBounds {
    if (!isNumeric(formula)) return between(0, 1);
    if (formula.is !== "range" && !unknownBeforePlay(formula))
      return this.ofValues(() => [this.constants.value(formula)]);
    const holder = holderOf(formula);
    if (holder) return holder === self?.holder ? between(self.size, self.size) : this.ofHolder(holder);
    switch (formula.is) {
      case "arithmetic":
        return ARITHMETIC[formula.operator](this.of(formula.left, self), this.of(formula.right, self));
      case "column": {
        const { column } = formula;
        return this.ofValues(() => column.kind.members.map(({ value }) => this.constants.cell(column, value)));
      }
      case "each":
        return this.of(formula.value, self);
      case "ranked":
        return this.of(formula.source, self);
      case "builtin":
        return this.ofBuiltin(formula, self);
      case "broken":
      case "constant":
      case "local":
      case "param":
      case "every":
      case "variable":
      case "zone":
      case "not":
      case "row at":
      case "call":
      case "compare":
      case "and":
      case "or":
      case "otherwise":
      case "if":
      case "list":
      case "range":
        return this.ofParts(formula, self);
    }
  }

  private ofBuiltin(formula: ExpressionOf<"builtin">, self?: Self): ValueBounds {
    if (formula.name === "count" || formula.name === "position") return this.ofCount(formula.args[0]);
    const parts = this.ofParts(formula, self);
    if (formula.name === "sum") return { ...between(0, 0), ...heaped(parts) };
    if (formula.name !== "abs") return parts;
    return { ...between(0, Math.max(-parts.least, parts.most)), rise: Math.max(parts.rise, parts.fall) };
  }

  /** One move may bring every card of a kind together. Only a list can hold one of them twice. */
  private ofCount(list: Expression | undefined): ValueBounds {
    const { players, layout } = this.program;
    const item = list && elementOf(list.type);
    if (item?.is === "player") return { ...COUNTER, most: players };
    const copies = item?.is === "item" ? layout.components.copies.get(item.kind) : undefined;
    const isZone = list?.is === "builtin" && list.name === "cards";
    return { ...COUNTER, most: (copies ?? []).reduce((sum, count) => sum + count, 0), rise: Number(!isZone) };
  }

  private ofParts(formula: Expression, self?: Self): ValueBounds {
    const parts = partsOf(formula).filter(isNumeric);
    return parts.length > 0 ? anyOf(parts.map((part) => this.of(part, self))) : UNKNOWN;
  }

  /** A formula that cannot be worked out may stand where no game comes. */
  private ofValues(values: () => Value[]): ValueBounds {
    try {
      return anyOf(
        values()
          .flat()
          .flatMap((value) => (value === NO_NUMBER ? [] : between(value, value))),
      );
    } catch (error) {
      if (error instanceof RulesError) return UNKNOWN;
      throw error;
    }
  }
}

const found = new WeakMap<Program, ValueBounds[]>();

/** Of each metric, then of each score line's total over the players, and then of each seat's `aim`, if there is one. */
export function measureBounds(program: Program): ValueBounds[] {
  const { game, players } = program;
  const known = found.get(program);
  if (known) return known;
  const finder = new BoundsFinder(program);
  const all = [
    ...game.metrics.map(({ routine }) => finder.ofHolder(routine)),
    ...game.scoring.map(({ routine }) => multiplied(finder.ofHolder(routine), between(players, players))),
    ...(game.aim ? Array<ValueBounds>(players).fill(finder.ofHolder(game.aim.routine)) : []),
  ];
  found.set(program, all);
  return all;
}
