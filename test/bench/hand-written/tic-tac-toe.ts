import { below, NTH, seedLuck, type Tally } from "./luck.ts";

const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const HAS_LINE = Uint8Array.from({ length: 512 }, (_, marks) => +LINES.some((line) => (marks & line) === line));

/** The seat that wins, or 2 for a draw. */
function playOne(): number {
  let mover = 0;
  let other = 0;
  let free = 0o777;
  for (let left = 9; left > 0; left--) {
    const square = 1 << NTH[(free << 4) + below(left)];
    const marks = mover | square;
    if (HAS_LINE[marks]) return ~left & 1;
    free ^= square;
    mover = other;
    other = marks;
  }
  return 2;
}

export function ticTacToe(games: number, seed: number): Tally {
  const ends = new Int32Array(3);
  seedLuck(seed);
  for (let game = 0; game < games; game++) ends[playOne()]++;
  const [first, second, draw] = ends;
  return { outcomes: { first, second, draw }, metrics: {} };
}
