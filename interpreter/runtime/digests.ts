import { EVENT_CODES, type Observation } from "../ir/observations.ts";

export const DIGESTING = { factor: 0x2c1b3c6d, shift: 15 } as const;

/** The fast engine writes this out. */
export function absorb(digest: number, value: number): number {
  const bits = Math.imul(digest ^ value, DIGESTING.factor);
  return bits ^ (bits >>> DIGESTING.shift);
}

export function digestOf({ event, id, args }: Observation): number {
  let digest = absorb(absorb(0, EVENT_CODES[event]), id);
  for (const arg of args) digest = absorb(digest, arg);
  return digest;
}

/** A seat's running hash before any of its observations, and after each. Equal hashes mean equal observations, but for one time in four billion. */
export function runningHashes(observations: readonly Observation[]): Int32Array {
  const hashes = new Int32Array(observations.length + 1);
  observations.forEach((observation, index) => (hashes[index + 1] = absorb(hashes[index]!, digestOf(observation))));
  return hashes;
}
