import { LIMITS } from "../../dsl/source.ts";

const KEYS = 3;
const STREAMS = LIMITS.players + 1;
const LAST_DRAW = KEYS + 3 * STREAMS;
const VALUE_MASKS = LAST_DRAW + 1;
const COUNTS = VALUE_MASKS + 64;
export const FACE_COUNTS = { size: 32, most: 4 } as const;
const LINE_MASKS = COUNTS + FACE_COUNTS.most * FACE_COUNTS.size;

/** The numbers that an engine keeps outside the state. None is part of a position: see `makeArrival`. */
export const SCRATCH = {
  /** A bit for each seat whose observations are hashed. */
  watched: 0,
  /** The two halves of the seed's key. */
  seed: 1,
  /** For each stream, the two halves of its key, the first of which moves on with every use. */
  lowKeys: KEYS,
  highKeys: KEYS + STREAMS,
  /** For each stream, the bits of its next draw. */
  nextDraws: KEYS + 2 * STREAMS,
  /** What the first half of a rollout's key has come to when it has had all its picks. */
  lastDraw: LAST_DRAW,
  /** See value-masks.ts. */
  valueMasks: VALUE_MASKS,
  /** See face-counts.ts. */
  faceCounts: COUNTS,
  /** See line-masks.ts. */
  lineMasks: LINE_MASKS,
  size: LINE_MASKS + 256,
} as const;
