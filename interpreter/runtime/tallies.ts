import { TALLY } from "../ir/layout.ts";
import { absorb } from "./digests.ts";
import type { Execution } from "./execution.ts";

/** What a position counts of the way that led to it. The rules never read these, and random play does not keep them up. */

function tallyAt({ program }: Execution, seat: number): number {
  return program.layout.tallies.at + 1 + seat * TALLY.size;
}

/** How many picks chance has made. */
export function drawsMade({ program, state }: Execution): number {
  return state[program.layout.tallies.at]!;
}

export function countDraw({ program, state }: Execution): void {
  state[program.layout.tallies.at]!++;
}

export function tallyOf(exec: Execution, seat: number, part: "decisions" | "hash" | "observed"): number {
  return exec.state[tallyAt(exec, seat) + TALLY[part]]!;
}

export function countDecision(exec: Execution, seat: number): void {
  exec.state[tallyAt(exec, seat) + TALLY.decisions]!++;
}

export function setHash(exec: Execution, seat: number, hash: number, observed: number): void {
  exec.state[tallyAt(exec, seat) + TALLY.hash] = hash;
  exec.state[tallyAt(exec, seat) + TALLY.observed] = observed;
}

/** Adds an observation to the running hash of each of these seats. `tallies` is where they lie. */
export function addToHashes(state: Int32Array, tallies: number, seats: number, digest: number): void {
  for (let rest = seats; rest !== 0; rest &= rest - 1) {
    const at = tallies + 1 + TALLY.size * (31 - Math.clz32(rest & -rest));
    state[at + TALLY.hash] = absorb(state[at + TALLY.hash]!, digest);
    state[at + TALLY.observed]!++;
  }
}
