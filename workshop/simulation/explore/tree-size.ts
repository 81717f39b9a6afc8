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

const PROBES = 64;
/** A probe stops at this many times the limit. */
const FAR_PAST = 1000;
const STAKE = 0.25;
const SURE = 1_000_000;

/** Knuth's estimate of a tree's positions from one random path, stopping once it passes `enough`. */
function probe(program: Program, depth: number, luck: Stream, enough: number): number {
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
  return positions;
}

/**
 * Tells at once a tree that is well past the limit. Each probe bets a share of its winnings on its estimate, over the limit.
 * A probe's mean is the tree's size, so a tree that fits makes that a fair bet at best, and by Ville's inequality the
 * winnings then grow a millionfold less than once in a million times.
 */
export function isHopeless(program: Program, depth: number, limit: number): boolean {
  let winnings = 1;
  for (let index = 0; index < PROBES && winnings < SURE; index++) {
    const positions = probe(program, depth, new Stream(0, index, 0), limit * FAR_PAST);
    winnings *= 1 - STAKE + (STAKE * positions) / limit;
  }
  return winnings >= SURE;
}
