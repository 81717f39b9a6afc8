import { below, seedLuck, type Tally } from "./luck.ts";

// A word for each line of the grid, with a byte of it for each player's discs: 7 columns, 6 rows, 12 + 12 diagonals.
const ROWS = 7;
const RISING = 13;
const FALLING = 25;
const lines = new Int32Array(37);

/** The seat that wins, or 2 for a draw. */
function playOne(): number {
  for (let line = 0; line < 37; line++) lines[line] = 0;
  // Four bits for each column: its height, and the list of those that are not full.
  let heights = 0;
  let open = 0x6543210;
  let count = 7;
  for (let side = 0; count > 0; side ^= 8) {
    const place = below(count) << 2;
    const column = (open >> place) & 7;
    const row = (heights >> (column << 2)) & 7;
    heights += 1 << (column << 2);
    const disc = 1 << (column + side);
    const upright = (lines[column] |= 1 << (row + side));
    const level = (lines[ROWS + row] |= disc);
    const rising = (lines[RISING + column - row + 5] |= disc);
    const falling = (lines[FALLING + column + row] |= disc);
    // Only the mover can have four in a row, so both players' bytes are tested together.
    const straight = upright | (level << 16);
    const slanting = rising | (falling << 16);
    const straightPairs = straight & (straight >> 1);
    const slantingPairs = slanting & (slanting >> 1);
    if ((straightPairs & (straightPairs >> 2)) | (slantingPairs & (slantingPairs >> 2))) return side >> 3;
    if (row === 5) {
      open = (open & ((1 << place) - 1)) | ((open >> (place + 4)) << place);
      count--;
    }
  }
  return 2;
}

export function connectFour(games: number, seed: number): Tally {
  const ends = new Int32Array(3);
  seedLuck(seed);
  for (let game = 0; game < games; game++) ends[playOne()]++;
  const [first, second, draw] = ends;
  return { outcomes: { first, second, draw }, metrics: {} };
}
