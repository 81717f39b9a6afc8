import { sum } from "d3-array";
import { FAILED } from "../collectors/sequence.ts";
import { shareChange } from "../statistics/paired-intervals.ts";
import { SHARE_CHANGES, withSpread } from "../statistics/spread.ts";
import { FAILED_GAMES, type Sample, seatFigures, sideFigures } from "./charts.ts";
import type { Difference } from "./differences.ts";

/** How a share has changed, with the 95% interval of that change. */
export type Shift = Pick<Difference, "delta" | "low" | "high" | "withinNoise">;

export interface Shifts {
  /** The games that both samples have had. */
  games: number;
  /** Those of them with another outcome or other winners. */
  differing: number;
  /** By the id of an outcome's, a side's or a seat's figure. Empty while there are no such games. */
  byFigure: Map<string, Shift>;
}

/** Compares two samples of one seed game by game, which cancels the luck that they share. */
export function shiftsBetween(before: Sample, after: Sample): Shifts {
  const seats = seatFigures([before, after]).map(({ id }) => id);
  const outcomes = [before, after].flatMap(({ legend }) => legend.outcomes.map(({ id }) => id));
  const sides = sideFigures([before, after], "en");
  const ids = [...new Set([...seats, FAILED_GAMES, ...outcomes]), ...sides.map(({ id }) => id)];
  const placeIn = ({ legend, sequence }: Sample): ((index: number) => number) => {
    const places = legend.outcomes.map(({ id }) => ids.indexOf(id));
    return (index) => (sequence.outcomes[index] === FAILED ? seats.length : places[sequence.outcomes[index]!]!);
  };
  const [placeBefore, placeAfter] = [placeIn(before), placeIn(after)];
  const trainings = (after.trainings ?? before.trainings)?.length;
  const counts = Array.from({ length: trainings ?? 1 }, () => ({
    games: 0,
    gained: ids.map(() => 0),
    lost: ids.map(() => 0),
  }));
  const games = Math.min(before.games, after.games);
  let differing = 0;
  for (let index = 0; index < games; index++) {
    const own = counts[index % counts.length]!;
    const { gained, lost } = own;
    own.games++;
    const was = placeBefore(index);
    const is = placeAfter(index);
    const won = before.sequence.winners[index]!;
    const wins = after.sequence.winners[index]!;
    if (was === is && won === wins) continue;
    differing++;
    if (was !== is) {
      lost[was]!++;
      gained[is]!++;
      for (const [at, { outcomes: side }] of sides.entries()) {
        const [didWin, doesWin] = [side[0]!.includes(ids[was]!), side[1]!.includes(ids[is]!)];
        if (didWin !== doesWin) (doesWin ? gained : lost)[ids.length - sides.length + at]!++;
      }
    }
    for (let seat = 0; seat < seats.length; seat++) {
      lost[seat]! += ((won & ~wins) >> seat) & 1;
      gained[seat]! += ((wins & ~won) >> seat) & 1;
    }
  }
  const shift = (place: number): Shift => {
    const [gained, lost] = [sum(counts, (own) => own.gained[place]), sum(counts, (own) => own.lost[place])];
    const parts = trainings
      ? counts.map((own) => ({ total: own.gained[place]! - own.lost[place]!, of: own.games }))
      : undefined;
    const { low, high } = withSpread(shareChange(gained, lost, games), parts, SHARE_CHANGES);
    return { delta: (gained - lost) / games, low, high, withinNoise: low <= 0 && high >= 0 };
  };
  return { games, differing, byFigure: new Map(games > 0 ? ids.map((id, place) => [id, shift(place)]) : []) };
}

/** Among so many figures some move by luck, so one has to lie twice as far from 0 as its interval is wide on that side. */
export function hasMoved(shifts: Shifts | undefined): boolean {
  return [...(shifts?.byFigure.values() ?? [])].some(({ delta, low, high }) => 2 * low > delta || 2 * high < delta);
}
