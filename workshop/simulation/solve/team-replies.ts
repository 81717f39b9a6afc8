import { Stream } from "../../../interpreter/runtime.ts";
import { bestResponse, type Policy, planOf, ROUNDING, uniformPolicy } from "./best-response.ts";
import type { Found } from "./discounted-cfr.ts";
import type { GameTree } from "./game-tree.ts";
import type { Work } from "./work.ts";

const MOST_STARTS = 500;

/** The first is random play, and each of the others takes one option in each state. */
function startingPolicy(tree: GameTree, start: number): Policy {
  const { count, first } = tree.states;
  const [policy, luck] = [uniformPolicy(tree), new Stream(0, start, 0)];
  for (let state = 0; start > 0 && state < count; state++) {
    const [from, to] = [first[state]!, first[state + 1]!];
    policy.fill(0, from, to)[from + luck.below(to - from, state)] = 1;
  }
  return policy;
}

/**
 * For players who all have the same aim. Each in turn takes up its best reply to the others, until none can do better.
 * Where that ends depends on where it began, so it is done from many starts, and the best is kept. Regrets would not do:
 * two who must only agree on something have nothing to regret while both guess.
 */
export function* teamReplies(tree: GameTree, most: number, highestAim: number, signal?: AbortSignal): Work<Found> {
  const { players } = tree.program;
  const starts = players === 1 ? 1 : MOST_STARTS;
  const isAbove = (value: number, other: number): boolean => value - other > ROUNDING * Math.max(1, Math.abs(value));
  let [best, iterations] = [{ policy: uniformPolicy(tree), value: Number.NEGATIVE_INFINITY }, 0];
  const mayGoOn = (): boolean => iterations === 0 || (iterations < most && !signal?.aborted);
  for (let start = 0; start < starts && mayGoOn() && isAbove(highestAim, best.value); start++) {
    const policy = startingPolicy(tree, start);
    let [value, isRising] = [Number.NEGATIVE_INFINITY, true];
    while (isRising && mayGoOn()) {
      yield { done: Math.max(start / starts, iterations / most), doing: "Looking for the best play" };
      const before = value;
      for (let turn = 0; turn < players; turn++)
        value = bestResponse(tree, planOf(tree, policy), (start + turn) % players, policy);
      isRising = players > 1 && isAbove(value, before);
      iterations++;
    }
    if (isAbove(value, best.value)) best = { policy, value };
  }
  return { policy: best.policy, iterations };
}
