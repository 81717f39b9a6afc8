import { LIMITS } from "../../dsl/source/limits.ts";
import { absorb } from "../runtime/digests.ts";

const STREAMS = 3;
const TRAILS = STREAMS + 2 * (LIMITS.players + 1);
const MATCHES = TRAILS + 2 * LIMITS.players;
const STOCKS = MATCHES + 64;
export const FACE_COUNTS = { size: 32, most: 4 } as const;

/** The numbers that an engine keeps outside the state. */
export const SCRATCH = {
  /** A bit for each seat whose observations are hashed. */
  watched: 0,
  /** The two halves of the seed's key. */
  seed: 1,
  /** For each stream, the two halves of its key, the first of which moves on with every use. */
  streams: STREAMS,
  /** For each seat, its running hash and the number of observations in it. */
  trails: TRAILS,
  /** See matches.ts. */
  matches: MATCHES,
  /** See stocks.ts. */
  stocks: STOCKS,
  size: STOCKS + FACE_COUNTS.most * FACE_COUNTS.size,
} as const;

/** Adds an observation to the running hash of each watched seat in its audience. */
export function notice(scratch: Int32Array, audience: number, digest: number): void {
  for (let rest = audience & scratch[SCRATCH.watched]!; rest !== 0; rest &= rest - 1) {
    const at = TRAILS + 2 * (31 - Math.clz32(rest & -rest));
    scratch[at] = absorb(scratch[at]!, digest);
    scratch[at + 1]!++;
  }
}
