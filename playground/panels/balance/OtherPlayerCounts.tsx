import type { JSX } from "preact";
import { inWords } from "../../../dsl/source.ts";
import { hasMoved, type Shifts, shiftsBetween } from "../../../workshop/simulation.ts";
import type { BalanceResults } from "./state.ts";
import type { ComparedRuns } from "./wanted.ts";

const finished = new WeakMap<ComparedRuns, Shifts>();

function finalShifts(runs: ComparedRuns): Shifts | undefined {
  const [before, after] = runs.map((run) => (run.isOver && !run.isProvisional ? run.collected : undefined));
  if (before && after && !finished.has(runs)) finished.set(runs, shiftsBetween(before, after));
  return finished.get(runs);
}

/** Says so if a change that does little with the players on show does more with another number. */
export function OtherPlayerCounts({
  shown: { now, shifts, byPlayers },
}: {
  shown: BalanceResults;
}): JSX.Element | null {
  if (!shifts || hasMoved(shifts)) return null;
  const counts = [...byPlayers].filter(([, runs]) => hasMoved(finalShifts(runs))).map(([count]) => String(count));
  return counts.length === 0 ? null : (
    <p class="notice warning">
      Little or nothing changes with {now[0]?.job.players} players, but the odds move with {inWords(counts, "and")}. See
      “By number of players”, or seat that many.
    </p>
  );
}
