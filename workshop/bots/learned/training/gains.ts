import type { Column } from "./samples.ts";

/**
 * A feature sorts rows into cells. It is worth having if the nudges in each cell agree more than luck would have them:
 *
 *     gain = Σ over cells of (G² − V) / V      G is the cell's sum of nudges, and V the sum of the squares of each game's
 *
 * By luck alone, each cell's term has a mean of 0 and a variance of about 2.
 */

const CELL_BITS = 12;

/** For each cell: G, V, the sum in the game that last came to it, and that game, from 1. It is all zeros between uses. */
const tally = new Float64Array(4 << CELL_BITS);
const used = new Int32Array(1 << CELL_BITS);

export interface Evidence {
  nudges: Float64Array;
  games: Int32Array;
  /** Added to each V, so that a cell with few rows, or with only slight nudges, counts for little. */
  damping: number;
}

function cellOf(parent: Int32Array, { hashes, indexOfRow }: Column, row: number): number {
  return ((parent[row]! + hashes[indexOfRow[row]!]!) >>> (32 - CELL_BITS)) << 2;
}

/** Gives how many cells it used. */
function fillTally(
  parent: Int32Array,
  { hashes, indexOfRow }: Column,
  { nudges, games }: Evidence,
  rows: number,
): number {
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const cell = ((parent[row]! + hashes[indexOfRow[row]!]!) >>> (32 - CELL_BITS)) << 2;
    const nudge = nudges[row]!;
    const game = games[row]!;
    const last = tally[cell + 3]!;
    if (last === 0) used[count++] = cell;
    const before = tally[cell + 2]! * +(last === game);
    tally[cell]! += nudge;
    tally[cell + 1]! += nudge * (nudge + 2 * before);
    tally[cell + 2] = before + nudge;
    tally[cell + 3] = game;
  }
  return count;
}

/** The gain of a parent's hashes with one more column, in the first so many rows, and its standard deviation by luck. */
export function gainOf(
  parent: Int32Array,
  column: Column,
  evidence: Evidence,
  rows: number,
): { gain: number; spread: number } {
  const count = fillTally(parent, column, evidence, rows);
  let [gain, variance] = [0, 0];
  for (let index = 0; index < count; index++) {
    const cell = used[index]!;
    const squares = tally[cell + 1]!;
    const weight = 1 / (squares + evidence.damping);
    gain += (tally[cell]! * tally[cell]! - squares) * weight;
    variance += 2 * squares * weight * squares * weight;
    tally[cell] = tally[cell + 1] = tally[cell + 2] = tally[cell + 3] = 0;
  }
  return { gain, spread: Math.sqrt(variance) };
}

/** The share of a gain that is real, where several cells only say the same thing of the same games. */
export function independence(parent: Int32Array, column: Column, evidence: Evidence): number {
  const { nudges, games } = evidence;
  const count = fillTally(parent, column, evidence, nudges.length);
  const weightOf = (cell: number): number => tally[cell]! / (tally[cell + 1]! + evidence.damping);
  let [apart, together, ofGame] = [0, 0, 0];
  for (const cell of used.subarray(0, count)) apart += weightOf(cell) * weightOf(cell) * tally[cell + 1]!;
  for (let row = 0; row < nudges.length; row++) {
    ofGame += weightOf(cellOf(parent, column, row)) * nudges[row]!;
    if (games[row] === games[row + 1]) continue;
    together += ofGame * ofGame;
    ofGame = 0;
  }
  tally.fill(0);
  return together > apart ? apart / together : 1;
}

/** Takes away from the nudges what a feature would learn of them. */
export function explain(parent: Int32Array, column: Column, nudges: Float64Array): void {
  for (let row = 0; row < nudges.length; row++) {
    tally[cellOf(parent, column, row)]! += nudges[row]!;
    tally[cellOf(parent, column, row) + 1]! += Math.abs(nudges[row]!);
  }
  for (let row = 0; row < nudges.length; row++) {
    const cell = cellOf(parent, column, row);
    if (nudges[row] !== 0) nudges[row]! -= (Math.abs(nudges[row]!) * tally[cell]!) / tally[cell + 1]!;
  }
  tally.fill(0);
}
