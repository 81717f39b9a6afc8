function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

const GOLDEN = 0x9e3779b9;

export const CHANCE_STREAM = 0;

export function botStream(seat: number): number {
  return seat + 1;
}

/**
 * One of a game's random streams. A draw is a hash of the seed, the game, the stream and its own number, not the next
 * state of a generator, so a game that is resumed or undone meets the same luck with nothing to save.
 */
export class Stream {
  private readonly low: number;
  private readonly high: number;

  constructor(seed: number, game: number, stream: number) {
    const parts = [seed % 2 ** 32, Math.floor(seed / 2 ** 32), game, stream];
    this.low = parts.reduce((key, part) => mix((key ^ part) + GOLDEN), 0x243f6a88);
    this.high = parts.reduce((key, part) => mix(key + Math.imul(part, GOLDEN)), 0x13198a2e);
  }

  /** A whole number below `size`, for the stream's `turn`th use. One use may need several `draw`s. */
  below(size: number, turn: number, draw = 0): number {
    const bits = mix(mix(this.low + Math.imul(turn, GOLDEN)) ^ (this.high + Math.imul(draw, 0x85ebca6b)));
    return Math.floor(((bits >>> 0) / 2 ** 32) * size);
  }
}
