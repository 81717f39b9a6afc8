import { UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { botsFor } from "../bots/registry.ts";
import { type Breakdown, type BreakdownOptions, breakdownOf } from "./figures/breakdown.ts";
import { type Figures, figuresOf } from "./figures/figures.ts";
import { type PlayingOptions, seatingOf } from "./runner/defaults.ts";
import { Runner } from "./runner/runner.ts";
import { type Estimator, estimateNow } from "./scheduler/estimator.ts";

export interface SimulateOptions extends PlayingOptions, BreakdownOptions {
  games: number;
  /** Called now and then with the number of games played. */
  onProgress?: (played: number) => void;
}

export interface Simulation extends Figures, Breakdown {
  players: number;
  seed: number;
  bots: string[];
  /** Why the reference interpreter played in place of the fast engine, if it did. */
  notice?: string;
}

export function simulationOf(game: Game, options: PlayingOptions & BreakdownOptions): Estimator<Simulation> {
  const { engine, by, cards, halfway } = options;
  const { players, seed, bots } = seatingOf(game, options);
  const program = game.program(players);
  const collect = {
    tally: true,
    byLabel: by,
    cardWins: cards || undefined,
    halfwayLeader: halfway || undefined,
  } as const;
  return {
    runner: new Runner({ players, seed, bots, engine, collect }, { game }),
    figures: (collected) => ({
      players,
      seed,
      bots: botsFor(game, bots, players).map(({ id }) => id),
      ...figuresOf(program, collected.tally!, collected.searches),
      ...(collected.notice && { notice: collected.notice }),
      ...breakdownOf(program, collected, by),
    }),
  };
}

/** Plays on the calling thread. Throws a PlayError, with its record, at the first game in which the rules go wrong. */
export function simulate(game: Game, options: SimulateOptions): Simulation {
  const { games, onProgress } = options;
  if (!Number.isSafeInteger(games) || games < 1)
    throw new UsageError(`the number of games is a whole number from 1, not ${games}`);
  return estimateNow(simulationOf(game, options), games, onProgress);
}
