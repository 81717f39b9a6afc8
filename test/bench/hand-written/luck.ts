/** What a hand-written game returns: how many games had each outcome, and the total of each metric. */
export interface Tally {
  outcomes: Record<string, number>;
  metrics: Record<string, number>;
  /** Wins by seat, in a game that is won on points. */
  seats?: number[];
}

export const MULTIPLIER = 747796405;
/** A linear congruential generator. A tight loop keeps it in a local, and puts it back here at the end. */
export const LUCK = new Int32Array(1);

export function seedLuck(seed: number): void {
  LUCK[0] = Math.imul(seed ^ (seed >>> 15), 0x9e3779b1) ^ 0x5bd1e995;
}

/** A number from 0 up to `size`, which is at most 128, from the generator's top 24 bits. */
export function below(size: number): number {
  const next = (Math.imul(LUCK[0], MULTIPLIER) + 12345) | 0;
  LUCK[0] = next;
  return Math.imul(next >>> 8, size) >> 24;
}

/** For each set of up to nine bits: how many it has, and at `16 * set + n`, which is its nth. */
export const SIZE = new Uint8Array(512);
export const NTH = new Uint8Array(512 * 16);
for (let set = 0; set < 512; set++)
  for (let bit = 0; bit < 9; bit++) if (set & (1 << bit)) NTH[16 * set + SIZE[set]++] = bit;

export function oneOf(set: number): number {
  return NTH[(set << 4) + below(SIZE[set])];
}
