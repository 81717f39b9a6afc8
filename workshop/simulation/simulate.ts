import { UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Bot } from "../bots/model/bot.ts";
import { botNamesFor } from "../bots/registry.ts";
import { type Breakdown, type BreakdownOptions, breakdownOf } from "./figures/breakdown.ts";
import { type Figures, figuresOfTable } from "./figures/figures.ts";
import type { Collected } from "./runner/collected.ts";
import { type PlayingOptions, seatingOf } from "./runner/defaults.ts";
import { Runner } from "./runner/runner.ts";
import { type Estimator, estimateNow } from "./scheduler/estimator.ts";
import { type TrainNowOptions, trainNow } from "./scheduler/trainings.ts";

interface SimulationOptions extends Omit<PlayingOptions, "bots">, BreakdownOptions {
  /** One bot, or its name, for every seat, or one for each. */
  bots?: readonly (string | Bot)[];
}

export interface SimulateOptions extends SimulationOptions, TrainNowOptions {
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

export function simulationOf(game: Game, options: SimulationOptions): Estimator<Simulation> {
  const { engine, by, cards, halfway } = options;
  const names = options.bots?.map((bot) => (typeof bot === "string" ? bot : bot.id));
  const { players, seed, bots } = seatingOf(game, { ...options, bots: names });
  const seated = options.bots ?? bots;
  const program = game.program(players);
  const collect = {
    tally: true,
    byLabel: by,
    cardWins: cards || undefined,
    halfwayLeader: halfway || undefined,
  } as const;
  return {
    runner: new Runner({ players, seed, bots, engine, collect }, { game }, seated),
    figures: (collected) => ({
      players,
      seed,
      bots: botNamesFor(game, seated, players),
      ...figuresOfTable(program, collected as Collected<typeof collect>),
      ...(collected.notice && { notice: collected.notice }),
      ...breakdownOf(program, collected, by),
    }),
  };
}

/** Trains and plays on the calling thread. Throws a PlayError, with its record, at the first game in which the rules go wrong. */
export function simulate(game: Game, options: SimulateOptions): Simulation {
  const { games, onProgress } = options;
  if (!Number.isSafeInteger(games) || games < 1)
    throw new UsageError(`the number of games is a whole number from 1, not ${games}`);
  const estimator = simulationOf(game, options);
  const { runner } = estimator;
  const names = (options.bots ?? []).filter((bot) => typeof bot === "string");
  const trainings = trainNow(game, { ...runner.plan, bots: names }, options);
  return estimateNow({ ...estimator, runner: runner.trained({ trainings }) }, games, onProgress);
}
