import type { JSX } from "preact";
import { inWords } from "../../../dsl/source/wording.ts";
import { hasMoved, type Shifts, shiftsBetween } from "../../../workshop/simulation/figures/shifts.ts";
import type { BalanceReading, ComparedRuns } from "./measuring.ts";

const finished = new WeakMap<ComparedRuns, Shifts>();

function finalShifts(sides: ComparedRuns): Shifts | undefined {
  const [before, after] = sides.map((run) => (run.isOver ? run.collected : undefined));
  if (before && after && !finished.has(sides)) finished.set(sides, shiftsBetween(before, after));
  return finished.get(sides);
}

/** Says so if a change that does little with the players on show does more with another number. */
export function OtherTables({ shown: { now, shifts, byPlayers } }: { shown: BalanceReading }): JSX.Element | null {
  if (!shifts || hasMoved(shifts)) return null;
  const counts = [...byPlayers].filter(([, sides]) => hasMoved(finalShifts(sides))).map(([count]) => String(count));
  return counts.length === 0 ? null : (
    <p class="notice warning">
      Little or nothing changes with {now[0]?.job.players} players, but the odds move with {inWords(counts, "and")}. See
      “By number of players”, or seat that many.
    </p>
  );
}
