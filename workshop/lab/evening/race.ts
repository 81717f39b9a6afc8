// A game seen as a race: who was likely to win it, as it went on.

import { max, maxIndex, range, sum } from "d3-array";
import { type CheckedGame, sidesOf } from "../../../dsl/model.ts";
import type { Forecast } from "../../bots/learned/forecaster.ts";
import type { Course } from "../../simulation/collectors/forecasts.ts";

/** Someone who may win. The last of a game's is always `nobody`, which stands for every other ending. */
export type Contender =
  { is: "seat"; seat: number } | { is: "side"; id: string; outcomes: number[] } | { is: "nobody"; outcomes?: number[] };

/** Sides are told of in place of seats if at least this share of games have several winners. */
const SHARED_WINS = 0.1;
/** A game is decided once its winner has the first chance, and never again less than the second. */
export const DECIDED = { reached: 0.9, kept: 0.75 };
/** A winner has come back if their chance was once at most this part of the leader's. */
const FAR_BEHIND = 0.25;
/** A clear lead is one of so much, and of so many standard errors. */
const CLEAR = { gap: 0.2, errors: 2.5 };

/** The sides, in a game that is won by sides, and else the seats. */
export function contendersIn(game: CheckedGame, players: number, openings: readonly Forecast[]): Contender[] {
  const sides = sidesOf(game);
  const isShared = sum(openings, ({ shared }) => shared) >= SHARED_WINS * sum(openings, ({ games }) => games);
  if (sides.length < 2 || !isShared)
    return [...range(players).map((seat): Contender => ({ is: "seat", seat })), { is: "nobody" }];
  const others = [...game.outcomes.keys()].filter((at) => sides.every(({ outcomes }) => !outcomes.includes(at)));
  return [
    ...sides.map(({ id, outcomes }): Contender => ({ is: "side", id, outcomes })),
    { is: "nobody", outcomes: others },
  ];
}

export function chanceOf(contender: Contender, { games, seats, outcomes }: Forecast): number {
  if (contender.is === "seat") return seats[contender.seat]! / games;
  return (contender.outcomes ? sum(contender.outcomes, (at) => outcomes[at]) : seats.at(-1)!) / games;
}

export interface Moment {
  /** How many decisions had been made. */
  after: number;
  /** By contender. */
  chances: number[];
  /** The contender who was last clearly ahead, if any has been. */
  leader?: number;
}

export interface Race {
  index: number;
  decisions: number;
  /** The last is the game's end. */
  moments: Moment[];
  winners: number[];
  leadChanges: number;
  isComeback: boolean;
  /** The moment from which the result was all but sure. At the latest, it is the end. */
  decided: Moment;
}

function leaderAt(chances: readonly number[], playouts: number, leader: number | undefined): number | undefined {
  const best = maxIndex(chances);
  const top = chances[best]!;
  // Those who are level with the best may be their partners.
  const rival = leader === undefined ? (max(chances.filter((each) => each < top)) ?? top) : chances[leader]!;
  return top - rival >= Math.max(CLEAR.gap, CLEAR.errors * Math.sqrt((top + rival) / playouts)) ? best : leader;
}

export function raceOf({ index, decisions, points, end }: Course, contenders: readonly Contender[]): Race {
  const moments: Moment[] = [];
  for (const { after, forecast } of [...points, { after: decisions, forecast: end }]) {
    const chances = contenders.map((contender) => chanceOf(contender, forecast));
    const playouts = forecast === end ? Infinity : forecast.games;
    moments.push({ after, chances, leader: leaderAt(chances, playouts, moments.at(-1)?.leader) });
  }
  const winners = [...contenders.keys()].filter((at) => moments.at(-1)!.chances[at] === 1);
  const ofWinners = moments.map(({ chances }) => Math.min(...winners.map((at) => chances[at]!)));
  const lastDoubt = ofWinners.findLastIndex((chance) => chance < DECIDED.kept);
  const leaders = moments.flatMap(({ leader }) => leader ?? []);
  return {
    index,
    decisions,
    moments,
    winners,
    leadChanges: leaders.filter((leader, at) => at > 0 && leader !== leaders[at - 1]).length,
    isComeback: moments.some(
      ({ chances, leader }) =>
        leader !== undefined && winners.every((at) => chances[at]! <= FAR_BEHIND * chances[leader]!),
    ),
    decided: moments.find((_, at) => at > lastDoubt && ofWinners[at]! >= DECIDED.reached)!,
  };
}
