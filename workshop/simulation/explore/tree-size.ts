import { sum } from "d3-array";
import { UsageError } from "../../../dsl/source.ts";
import {
  chanceResults,
  chanceSize,
  firstWaiting,
  HEAD,
  Machine,
  optionCount,
  type Program,
  Stream,
} from "../../../interpreter/runtime.ts";

export class TreeTooLargeError extends Error {
  override name = "TreeTooLargeError";
}

/** Keeps the count of information states within what a Map can hold. */
const HIGHEST_LIMIT = 16_000_000;

export function checkLimit(limit: number): void {
  if (!(limit >= 1 && limit <= HIGHEST_LIMIT))
    throw new UsageError(`the limit is from 1 to ${HIGHEST_LIMIT.toLocaleString("en-US")} positions, not ${limit}`);
}

/** After the first probes, more are made while their mean is within a factor of the limit, until the picks are spent. */
const FIRST_PROBES = 64;
const NEAR = 4;
const MOST_PICKS = 100_000;
/** A probe stops at this many times the limit. */
const FAR_PAST = 1000;
const STAKES = [1 / 2, 1 / 8, 1 / 32, 1 / 128];
const SURE = 1_000_000;

/** Knuth's estimate of a tree's positions from one random path, stopping once it passes `enough`. */
function probe(program: Program, depth: number, luck: Stream, enough: number): { positions: number; picks: number } {
  const machine = new Machine(program).start();
  let [positions, width, made, turn] = [0, 1, 0, 0];
  while (machine.status !== "over" && made < depth && positions <= enough) {
    const seat = firstWaiting(machine);
    const results = seat < 0 && machine.state[HEAD.chanceAt] !== 0 ? chanceResults(machine) : undefined;
    const count = results?.length ?? (seat < 0 ? chanceSize(machine) : optionCount(machine, seat));
    const branch = luck.below(count, turn++);
    width *= count;
    positions += width;
    if (seat < 0) machine.settle(results?.[branch]?.entry ?? branch);
    else machine.choose(seat, branch);
    if (seat >= 0) made++;
  }
  return { positions, picks: turn };
}

/**
 * Tells at once a tree that is well past the limit. Each probe bets a share of the winnings on its estimate, over the limit.
 * A probe's mean is the tree's size, so a tree that fits makes that a fair bet at best, and by Ville's inequality the
 * winnings then grow a millionfold less than once in a million times. Small stakes suit a lopsided tree.
 */
export function isHopeless(program: Program, depth: number, limit: number): boolean {
  let [winnings, total, picks] = [STAKES.map(() => 1 / STAKES.length), 0, 0];
  for (
    let index = 0;
    picks < Math.min(MOST_PICKS, limit) && (index < FIRST_PROBES || total / index > limit / NEAR);
    index++
  ) {
    const found = probe(program, depth, new Stream(0, index, 0), limit * FAR_PAST);
    winnings = STAKES.map((stake, at) => winnings[at]! * (1 - stake + (stake * found.positions) / limit));
    if (sum(winnings) >= SURE) return true;
    total += found.positions;
    picks += 1 + found.picks;
  }
  return false;
}
