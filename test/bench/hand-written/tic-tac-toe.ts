import { LUCK, MULTIPLIER, NTH, seedLuck, type Tally } from "./luck.ts";

const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const HAS_LINE = Uint8Array.from({ length: 512 }, (_, marks) => +LINES.some((line) => (marks & line) === line));

/** The seat that wins, or 2 for a draw. */
function playOne(): number {
  let luck = LUCK[0];
  let mover = 0;
  let other = 0;
  let free = 0o777;
  let left = 9;
  for (; left > 0; left--) {
    luck = (Math.imul(luck, MULTIPLIER) + 12345) | 0;
    const square = 1 << NTH[(free << 4) + (Math.imul(luck >>> 8, left) >> 24)];
    const marks = mover | square;
    if (HAS_LINE[marks]) break;
    free ^= square;
    mover = other;
    other = marks;
  }
  LUCK[0] = luck;
  return left > 0 ? ~left & 1 : 2;
}

export function ticTacToe(games: number, seed: number): Tally {
  const ends = new Int32Array(3);
  seedLuck(seed);
  for (let game = 0; game < games; game++) ends[playOne()]++;
  const [first, second, draw] = ends;
  return { outcomes: { first, second, draw }, metrics: {} };
}
