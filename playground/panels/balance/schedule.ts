import type { StreamedRun } from "../../workers/streamed-run.ts";

/** The playing time, in milliseconds, that the runs on show get before any other has a turn. */
const HEAD_START = 2000;
/** After that, each of them gets this many times the time of another. */
const WEIGHT = 10;

/** The run that a free worker should take. The first runs advance game for game, so that they can be compared at any moment. */
export function nextRun(first: readonly StreamedRun[], others: readonly StreamedRun[]): StreamedRun | undefined {
  const least = (runs: readonly StreamedRun[], measure: (run: StreamedRun) => number): StreamedRun | undefined =>
    runs.filter((run) => run.hasWork).sort((a, b) => measure(a) - measure(b))[0];
  const [main, other] = [least(first, (run) => run.played), least(others, (run) => run.effort)];
  if (!main || !other) return main ?? other;
  return main.effort - HEAD_START <= WEIGHT * other.effort ? main : other;
}
