import { UsageError } from "../dsl/diagnostic.ts";
import type { Game } from "../interpreter/game.ts";
import { botsFor } from "./bots.ts";
import { Playouts } from "./playout.ts";
import { type Figures, Tally } from "./tally.ts";

export interface SimulateOptions {
  games: number;
  players?: number;
  seed?: number;
  /** One bot for every seat, or one for each. */
  bots?: readonly string[];
  /** Called now and then with the number of games played. */
  onProgress?: (played: number) => void;
}

export interface Simulation extends Figures {
  players: number;
  seed: number;
  bots: string[];
}

const PROGRESS_EVERY = 64;

/** Throws a PlayError, with its record, at the first game in which the rules go wrong: no game is dropped. */
export function simulate(
  game: Game,
  { games, players = game.players.default, seed = 0, bots: ids = ["random"], onProgress }: SimulateOptions,
): Simulation {
  if (!Number.isSafeInteger(games) || games < 1)
    throw new UsageError(`the number of games is a whole number from 1, not ${games}`);
  if (!Number.isSafeInteger(seed)) throw new UsageError(`a seed is a whole number, not ${seed}`);
  const tally = new Tally(game.program(players));
  const bots = botsFor(game, ids, players);
  const playouts = new Playouts(game, bots, seed);
  for (let index = 0; index < games; index++) {
    if (index % PROGRESS_EVERY === 0) onProgress?.(index);
    tally.add(playouts.play(index));
  }
  return { players, seed, bots: bots.map((bot) => bot.id), ...tally.figures() };
}
