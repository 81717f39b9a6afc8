import { type Policy, ROUNDING, uniformPolicy } from "./best-response.ts";
import type { GameTree } from "./game-tree.ts";

/** However large the aims, options whose worth differs by more than this are not as good as each other. */
const WIDEST_TIE = 1e-6;

/**
 * Perfect play, for a tree in which every information state is one position. Options that are as good for the player who
 * chooses are taken equally often. `largestAim` is the size of the aim that is furthest from 0.
 */
export function backwardInduction(tree: GameTree, largestAim: number): Policy {
  const { program, states, ends } = tree;
  const { players } = program;
  // Sequence by sequence, seat by seat: the aim that follows, weighed by chance from the start of the game.
  const values = new Float64Array(tree.sequences * players);
  for (let end = 0, at = 0; end < ends.count; end++, at += players) {
    let latest = 0;
    for (let seat = 0; seat < players; seat++) latest = Math.max(latest, ends.sequence[at + seat]!);
    for (let seat = 0; seat < players; seat++)
      values[latest * players + seat]! += ends.chance[end]! * ends.aim[at + seat]!;
  }
  const policy = uniformPolicy(tree);
  for (let state = states.count - 1; state >= 0; state--) {
    const [from, to, chooser] = [states.first[state]!, states.first[state + 1]!, states.seat[state]!];
    let most = Number.NEGATIVE_INFINITY;
    for (let at = from; at < to; at++) most = Math.max(most, values[at * players + chooser]!);
    const enough = most - Math.min(WIDEST_TIE, ROUNDING * largestAim) * states.chance[state]!;
    let best = 0;
    for (let at = from; at < to; at++) best += policy[at] = values[at * players + chooser]! >= enough ? 1 : 0;
    for (let at = from; at < to; at++) {
      policy[at]! /= best;
      for (let seat = 0; seat < players; seat++)
        values[states.latest[state]! * players + seat]! += policy[at]! * values[at * players + seat]!;
    }
  }
  return policy;
}
