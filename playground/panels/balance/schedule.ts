import type { Run } from "../../../workshop/simulation.ts";
import { BATCH_MILLISECONDS } from "../../workers/game-thread.ts";

/** The playing time, in milliseconds, that the runs on show get before any other has a turn. */
const HEAD_START = 2000;
/** After that, each of them gets this many times the time of another. */
const WEIGHT = 10;

/** Its playing time, with that of the batches under way. */
function effortOf({ spent, busy }: Run): number {
  return spent + busy * BATCH_MILLISECONDS;
}

/** Whether a run on show is still to have the cores to itself. */
export function hasHeadStart({ isOver, spent }: Run): boolean {
  return !isOver && spent < HEAD_START;
}

/** Which of the runs that have work a free worker should take. The first runs advance game for game, so that they can be compared at any moment. */
export function nextRun(first: readonly Run[], others: readonly Run[]): Run | undefined {
  const least = (runs: readonly Run[], measure: (run: Run) => number): Run | undefined =>
    runs.toSorted((a, b) => measure(a) - measure(b))[0];
  const [main, other] = [least(first, (run) => run.played), least(others, effortOf)];
  if (!main || !other) return main ?? other;
  return effortOf(main) - HEAD_START <= WEIGHT * effortOf(other) ? main : other;
}
