import { mean, range } from "d3-array";
import type { GameTree } from "./game-tree.ts";

/** For each sequence, the odds that its seat takes that option in that state. */
export type Policy = Float64Array;

/** For each sequence, the odds that its seat takes that option and all its own that lead to it. */
export type Plan = Float64Array;

/** Sums that differ by less than this share of their size are equal but for rounding. */
export const ROUNDING = 1e-11;

export function uniformPolicy({ sequences, states: { count, first } }: GameTree): Policy {
  const policy = new Float64Array(sequences).fill(1);
  for (let state = 0; state < count; state++)
    policy.fill(1 / (first[state + 1]! - first[state]!), first[state], first[state + 1]);
  return policy;
}

export function planOf(tree: GameTree, policy: Policy, plan: Plan = new Float64Array(tree.sequences)): Plan {
  const { count, first, previous } = tree.states;
  plan.fill(1, 0, tree.program.players);
  for (let state = 0; state < count; state++) {
    const reach = plan[previous[state]!]!;
    for (let at = first[state]!; at < first[state + 1]!; at++) plan[at] = reach * policy[at]!;
  }
  return plan;
}

/** Sets each sequence of a seat to its aim at the ends that come before it chooses again, weighed by chance and the others. */
export function fillPayoffs({ program, ends }: GameTree, plan: Plan, seat: number, payoffs: Float64Array): void {
  const { count, chance, sequence, aim } = ends;
  const { players } = program;
  payoffs.fill(0);
  for (let end = 0, at = 0; end < count; end++, at += players) {
    let weight = chance[end]! * aim[at + seat]!;
    for (let other = 0; other < players; other++) if (other !== seat) weight *= plan[sequence[at + other]!]!;
    payoffs[sequence[at + seat]!]! += weight;
  }
}

/** The odds of each end. */
export function oddsOfEnds({ program: { players }, ends }: GameTree, plan: Plan): Float64Array {
  const odds = ends.chance.slice();
  for (let end = 0; end < ends.count; end++)
    for (let seat = 0; seat < players; seat++) odds[end]! *= plan[ends.sequence[end * players + seat]!]!;
  return odds;
}

/**
 * The most that a seat can expect against the others' plans. If a policy is given, the seat's part of it is changed to one
 * that gets so much and mixes nothing. Among options that are as good, it keeps to the one that it liked best.
 */
export function bestResponse(tree: GameTree, plan: Plan, seat: number, policy?: Policy): number {
  const { count, seat: seats, first, previous } = tree.states;
  const values = new Float64Array(tree.sequences);
  fillPayoffs(tree, plan, seat, values);
  for (let state = count - 1; state >= 0; state--) {
    if (seats[state] !== seat) continue;
    const [from, to] = [first[state]!, first[state + 1]!];
    let most = values[from]!;
    for (let at = from + 1; at < to; at++) most = Math.max(most, values[at]!);
    values[previous[state]!]! += most;
    if (!policy) continue;
    let best = -1;
    for (let at = from; at < to; at++)
      if (values[at]! >= most - ROUNDING * Math.abs(most) && (best < 0 || policy[at]! > policy[best]!)) best = at;
    policy.fill(0, from, to)[best] = 1;
  }
  return values[seat]!;
}

export interface Appraisal {
  /** The aim that each seat can expect. */
  value: number[];
  /** What each seat would gain by its best reply to the others. */
  gain: number[];
  /** The average of those gains. */
  exploitability: number;
}

export function appraise(tree: GameTree, policy: Policy): Appraisal {
  const { players } = tree.program;
  const plan = planOf(tree, policy);
  const odds = oddsOfEnds(tree, plan);
  const value = range(players).map((seat) =>
    odds.reduce((sum, each, end) => sum + each * tree.ends.aim[end * players + seat]!, 0),
  );
  const gain = value.map((own, seat) => {
    const more = bestResponse(tree, plan, seat) - own;
    return more > ROUNDING * Math.max(1, Math.abs(own)) ? more : 0;
  });
  return { value, gain, exploitability: mean(gain)! };
}
