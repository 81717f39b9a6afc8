import { LUCK, MULTIPLIER, seedLuck, type Tally } from "./luck.ts";

// A player's discs are two overlapping words with a byte for each row: rows 1 to 4, and rows 3 to 6.
// Everything is written out in one function, which measured faster than calling helpers.

/** The seat that wins, or 2 for a draw. */
function playOne(): number {
  let luck = LUCK[0];
  let low = 0;
  let high = 0;
  let otherLow = 0;
  let otherHigh = 0;
  // Four bits for each column: its height, and the list of those that are not full.
  let heights = 0;
  let open = 0x6543210;
  let count = 7;
  let move = 0;
  for (; move < 42; move++) {
    luck = (Math.imul(luck, MULTIPLIER) + 12345) | 0;
    const place = (Math.imul(luck >>> 8, count) >> 24) << 2;
    const column = (open >> place) & 7;
    const row = (heights >> (column << 2)) & 7;
    heights += 1 << (column << 2);
    const disc = 1 << (8 * row + column);
    const newLow = low | (disc & ((row - 4) >> 31));
    const newHigh = high | ((1 << (8 * row + column - 16)) & ((1 - row) >> 31));
    if (move > 5) {
      // Pairs of neighbours, and then pairs of pairs.
      const level = newLow & (newLow >> 1);
      const falling = newLow & (newLow >> 7);
      const upright = newLow & (newLow >> 8);
      const rising = newLow & (newLow >> 9);
      if (
        (level & (level >> 2)) |
        (falling & (falling >> 14)) |
        (upright & (upright >> 16)) |
        (rising & (rising >> 18))
      )
        break;
      // Any other line has a disc in one of the top two rows.
      if (newHigh > 0xffff) {
        const highLevel = newHigh & (newHigh >> 1);
        const highFalling = newHigh & (newHigh >> 7);
        const highUpright = newHigh & (newHigh >> 8);
        const highRising = newHigh & (newHigh >> 9);
        if (
          (highLevel & (highLevel >> 2)) |
          (highFalling & (highFalling >> 14)) |
          (highUpright & (highUpright >> 16)) |
          (highRising & (highRising >> 18))
        )
          break;
        const middle = (newLow >> 8) | (newHigh << 8);
        const middleFalling = middle & (middle >> 7);
        const middleUpright = middle & (middle >> 8);
        const middleRising = middle & (middle >> 9);
        if (
          (middleFalling & (middleFalling >> 14)) |
          (middleUpright & (middleUpright >> 16)) |
          (middleRising & (middleRising >> 18))
        )
          break;
      }
    }
    low = otherLow;
    high = otherHigh;
    otherLow = newLow;
    otherHigh = newHigh;
    if (row === 5) {
      open = (open & ((1 << place) - 1)) | ((open >> (place + 4)) << place);
      count--;
    }
  }
  LUCK[0] = luck;
  return move < 42 ? move & 1 : 2;
}

export function connectFour(games: number, seed: number): Tally {
  const ends = new Int32Array(3);
  seedLuck(seed);
  for (let game = 0; game < games; game++) ends[playOne()]++;
  const [first, second, draw] = ends;
  return { outcomes: { first, second, draw }, metrics: {} };
}
