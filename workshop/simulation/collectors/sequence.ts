import { HEAD } from "../../../interpreter/runtime.ts";
import type { Collector } from "./collector.ts";

/** Two numbers for every game, by its index, so that runs that were played apart can be compared game by game. */
export interface Sequence {
  /** The outcome's place, or `FAILED`. */
  outcomes: number[];
  /** A bit for each seat. */
  winners: number[];
}

export const FAILED = -1;

export const sequence: Collector<true, Sequence> = {
  start() {
    const games: Sequence = { outcomes: [], winners: [] };
    const note = (outcome: number, winners: number): void => {
      games.outcomes.push(outcome);
      games.winners.push(winners);
    };
    return {
      add: ({ state }) => note(state[HEAD.outcome]!, state[HEAD.winners]!),
      addFailed: () => note(FAILED, 0),
      result: () => games,
    };
  },
  merge(games, later) {
    for (const part of ["outcomes", "winners"] as const) for (const value of later[part]) games[part].push(value);
  },
};
