import { LIMITS } from "../../dsl/source.ts";
import { absorb } from "./digests.ts";

const STREAMS = 3;
const HASHES = STREAMS + 2 * (LIMITS.players + 1);
const VALUE_MASKS = HASHES + 2 * LIMITS.players;
const COUNTS = VALUE_MASKS + 64;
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
  hashes: HASHES,
  /** See value-masks.ts. */
  valueMasks: VALUE_MASKS,
  /** See face-counts.ts. */
  faceCounts: COUNTS,
  size: COUNTS + FACE_COUNTS.most * FACE_COUNTS.size,
} as const;

/** Adds an observation to the running hash of each watched seat in its audience. */
export function addToHashes(scratch: Int32Array, audience: number, digest: number): void {
  for (let rest = audience & scratch[SCRATCH.watched]!; rest !== 0; rest &= rest - 1) {
    const at = HASHES + 2 * (31 - Math.clz32(rest & -rest));
    scratch[at] = absorb(scratch[at]!, digest);
    scratch[at + 1]!++;
  }
}
