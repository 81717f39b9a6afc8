import type { Slot } from "../../ir/layout.ts";
import { ANY, type Bounds, bounded, type Node } from "../ssa/nodes.ts";
import { hasMember, lowestMember, membersOf, nthMember, repeat, sizeOfSet } from "./bits.ts";
import type { Context } from "./context.ts";
import { writeOut } from "./inlining.ts";
import { localOf } from "./locals.ts";
import { bitsOf } from "./small-sets.ts";
import { vectorised } from "./vectorise.ts";

const HEAVIEST_WRITTEN_OUT = 400;
const LONGEST_WRITTEN_OUT = 250;

/** What is done with each candidate in turn. */
export interface Visit {
  turn: (key: Node) => void;
  /** The locals that a turn changes. */
  carried: [object, Bounds][];
  /** Visits with one name come to about as much code. */
  name: string;
  /** Roughly how many steps a turn takes. */
  weight: number;
  /** The only values that matter. A set skips the others. */
  only?: readonly number[];
}

/**
 * Those of a choice's values, or of its words, that a bot has not ruled out. Each is known by a key, and keys rise in
 * the order of the options. What is left is one value, which is 0 if nothing is: a set's bits, or a list's length.
 */
export interface Candidates {
  /** What is left at first. */
  all: Node;
  /** Of whatever can be left. */
  bounds: Bounds;
  /** Where their weights lie, by key. */
  weights: Slot;
  count(left: Node): Node;
  /** Whether `each` would come to any, given these as `only`. */
  hasAny(left: Node, only?: readonly number[]): Node;
  keyAt(left: Node, index: Node): Node;
  /** Its place among all of them. */
  positionOf(key: Node): Node;
  each(left: Node, visit: Visit): void;
  /** Adds the key that `each` has come to, if a condition holds, to those that will be left afterwards. */
  keep(kept: Node, key: Node, isKept: Node): Node;
  /** Call on what has been kept, once `each` is over. */
  settled(kept: Node): Node;
}

/** Goes round while the local `rest` is not 0. */
function whileLeft({ flow }: Context, rest: object, carried: [object, Bounds][], turn: (left: Node) => void): void {
  flow.block((exit) =>
    flow.loop(new Map(carried), () => {
      const left = flow.locals.get(rest) as Node;
      flow.when(flow.not(left), () => flow.leave(exit));
      turn(left);
    }),
  );
  flow.locals.delete(rest);
}

function onesAmong({ ones }: Node, only: readonly number[] | undefined): number {
  return only ? bitsOf(Int32Array.from(membersOf(ones).filter((member) => only.includes(member)))) : ones;
}

function eachOfSet(context: Context, bits: Node, { turn, carried, name, weight, only }: Visit): void {
  const { flow } = context;
  const ones = onesAmong(bits, only);
  const members = membersOf(ones);
  const writeEach = (): boolean => {
    for (const member of members)
      if (flow.isReachable) flow.when(hasMember(flow, bits, member), () => turn(flow.of(member)));
    return true;
  };
  if (members.length <= 1) return void writeEach();
  if (members.length * weight <= HEAVIEST_WRITTEN_OUT && writeOut(context, name, LONGEST_WRITTEN_OUT, writeEach))
    return;
  const rest = {};
  flow.set(rest, flow.operate("&", bits, ones));
  whileLeft(context, rest, [...carried, [rest, bounded(0, ones, ones)]], (left) => {
    turn(lowestMember(flow, left));
    flow.set(rest, flow.operate("&", left, flow.operate("-", left, 1)));
  });
}

/** Their keys are the set's members. */
export function candidatesInSet(context: Context, all: Node, weights: Slot): Candidates {
  const { flow } = context;
  return {
    all,
    bounds: bounded(0, all.ones, all.ones),
    weights,
    count: (left) => sizeOfSet(flow, left),
    hasAny: (left, only) => flow.truth(flow.operate("&", left, onesAmong(left, only))),
    keyAt: (left, index) => nthMember(flow, left, index),
    positionOf: (key) => sizeOfSet(flow, flow.operate("&", all, flow.operate("-", flow.operate("<<", 1, key), 1))),
    each: (left, visit) => eachOfSet(context, left, visit),
    keep: (kept, key, isKept) => flow.operate("|", kept, flow.operate("<<", isKept, key)),
    settled: (kept) => vectorised(flow, kept),
  };
}

/** Their keys are their positions, and lie in `room`. Those that are kept are moved down over those already visited. */
export function candidatesInList(context: Context, all: Node, weights: Slot, room: Slot): Candidates {
  const { flow } = context;
  const [bounds, keys] = [bounded(0, all.high), bounded(0, Math.max(0, all.high - 1))];
  const address = (index: Node): Node => flow.operate("+", index, room.at);
  const keyAt = (_: Node, index: Node): Node => flow.load("state", address(index), keys);
  repeat(flow, all, (position) => flow.store("state", address(position), position));
  return {
    all,
    bounds,
    weights,
    count: (left) => left,
    hasAny: (left) => flow.truth(left),
    keyAt,
    positionOf: (key) => key,
    each(left, { turn, carried }) {
      const rest = {};
      flow.set(rest, left);
      whileLeft(context, rest, [...carried, [rest, bounds]], (unvisited) => {
        turn(keyAt(left, flow.operate("-", left, unvisited)));
        flow.set(rest, flow.narrowed(flow.operate("-", unvisited, 1), bounds));
      });
    },
    keep(kept, key, isKept) {
      flow.when(isKept, () => flow.store("state", address(kept), key));
      return flow.narrowed(flow.operate("+", kept, isKept), bounds);
    },
    settled: (kept) => kept,
  };
}

export function weightAt({ flow }: Context, { weights }: Candidates, key: Node): Node {
  return flow.load("state", flow.operate("+", key, weights.at), bounded(0, ANY.high));
}

/** A candidates object is also the local that holds what is left of them. */
export function leftOf(context: Context, candidates: Candidates): Node {
  return localOf(context, candidates);
}
