/** The fast engine writes `mix` and a stream's first draw out from these. */
export const MIXING = { first: 0x21f0aaad, second: 0x735a2d97 } as const;
export const GOLDEN = 0x9e3779b9 | 0;

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), MIXING.first);
  bits = Math.imul(bits ^ (bits >>> 15), MIXING.second);
  return bits ^ (bits >>> 15);
}

function lowWith(key: number, part: number): number {
  return mix(((key ^ part) + GOLDEN) | 0);
}

function highWith(key: number, part: number): number {
  return mix((key + Math.imul(part, GOLDEN)) | 0);
}

/** The two halves of a key that all of a seed's streams are made from. */
export function keyOfSeed(seed: number): [low: number, high: number] {
  const parts = [seed % 2 ** 32, Math.floor(seed / 2 ** 32)];
  return [parts.reduce(lowWith, 0x243f6a88), parts.reduce(highWith, 0x13198a2e)];
}

export const CHANCE_STREAM = 0;

export function botStream(seat: number): number {
  return seat + 1;
}

/**
 * One of a game's random streams. A draw is a hash of the seed, the game, the stream and its own number, not the next
 * state of a generator, so a game that is resumed or undone gets the same draws with nothing to save.
 */
export class Stream {
  private readonly key: [low: number, high: number];
  private low = 0;
  private high = 0;

  constructor(
    seed: number,
    game: number,
    private readonly stream: number,
  ) {
    this.key = keyOfSeed(seed);
    this.moveTo(game);
  }

  /** Becomes the same stream of another game of the seed's run. */
  moveTo(game: number): void {
    this.low = lowWith(lowWith(this.key[0], game), this.stream);
    this.high = highWith(highWith(this.key[1], game), this.stream);
  }

  /** A whole number below `size`, for the stream's `turn`th use. One use may need several `draw`s. */
  below(size: number, turn: number, draw = 0): number {
    const bits = mix(mix(this.low + Math.imul(turn, GOLDEN)) ^ (this.high + Math.imul(draw, 0x85ebca6b)));
    return Math.floor(((bits >>> 0) / 2 ** 32) * size);
  }
}
