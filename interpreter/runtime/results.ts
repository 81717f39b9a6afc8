import type { Measure } from "../../dsl/model.ts";
import { HEAD, maskOf } from "../ir/layout.ts";
import { seatsIn } from "../ir/observations.ts";
import { idOf } from "../text/ids.ts";
import type { Execution } from "./execution.ts";

export interface Result {
  outcome: string;
  /** Seats, from 0. */
  winners: number[];
  metrics: Record<string, number>;
  labels: Record<string, string>;
  /** Each seat's points, line by line. Only in a game with `scoring`. */
  scores?: Record<string, number>[];
  /** What the game was worth to each seat. Only in a game with an `aim`. */
  aims?: number[];
}

export function labelValue({ routine }: Measure, value: number): string {
  return idOf(routine.result, value & maskOf(routine.result));
}

/**
 * What a game that is over was worth to a seat: its `aim`. Without one, a winner has 1 and a loser 0, and if nobody
 * wins each has one over the number of players. Someone who plays alone and does not win has lost.
 */
export function aimOf({ program, state }: Pick<Execution, "program" | "state">, seat: number): number {
  const { at, size } = program.layout.aims;
  if (size > 0) return state[at + seat]!;
  const winners = state[HEAD.winners]!;
  return winners === 0 && program.players > 1 ? 1 / program.players : (winners >> seat) & 1;
}

/** The result of a game that is over. */
export function resultOf({ program, state }: Execution): Result {
  const { game, layout, players } = program;
  const numbers = (measures: Measure[], at: number): Record<string, number> =>
    Object.fromEntries(measures.map(({ id }, index) => [id, state[at + index]!]));
  return {
    outcome: game.outcomes[state[HEAD.outcome]!]?.id ?? "",
    winners: seatsIn(state[HEAD.winners]!, players),
    metrics: numbers(game.metrics, layout.metrics.at),
    labels: Object.fromEntries(
      game.labels.map((label, index) => [label.id, labelValue(label, state[layout.labels.at + index]!)]),
    ),
    ...(game.scoring.length > 0 && {
      scores: Array.from({ length: players }, (_, seat) =>
        numbers(game.scoring, layout.scores.at + seat * game.scoring.length),
      ),
    }),
    ...(game.aim && { aims: Array.from({ length: players }, (_, seat) => aimOf({ program, state }, seat)) }),
  };
}
