import type { EngineName } from "../../../interpreter/engine.ts";
import { checkSeed, type Game } from "../../../interpreter/game.ts";
import { strengthIn } from "../../bots/search/bot.ts";
import type { Seating } from "../../bots/seating.ts";

/** How many games are played when nobody says. */
export const DEFAULT_GAMES = {
  /** For `simulate`, and each side of `diff`. */
  run: 10_000,
  /** For one of many figures: a cell of a sweep, a candidate of a tuning, a balance expectation. */
  sample: 2_000,
  /** In place of either, since a search bot is thousands of times slower than a random one. */
  withSearch: 100,
  /** At each number of players, to see that the rules work. */
  trial: 100,
} as const;

/** The seed of many games when nobody says. The command and the page share it, and so give the same figures. */
export const DEFAULT_SEED = 0;

export interface SeatingOptions {
  players?: number;
  seed?: number;
  /** One bot for every seat, or one for each. */
  bots?: readonly string[];
}

export interface PlayingOptions extends SeatingOptions {
  /** The fast one by default. The figures are the same with either. */
  engine?: EngineName;
}

export function seatingOf(game: Game, { players, seed = DEFAULT_SEED, bots = ["random"] }: SeatingOptions): Seating {
  checkSeed(seed);
  return { players: game.program(players).players, seed, bots };
}

export function isSearch(bot: string): boolean {
  return strengthIn(bot) !== undefined;
}

/** Random, written and learnt bots are played `in place`, by the fast engine. */
export type BotSpeed = "in place" | "search";

/** The slowest sort among some bots, which settles how many games can be afforded. */
export function speedOf(bots: readonly string[]): BotSpeed {
  return bots.some(isSearch) ? "search" : "in place";
}

export function defaultGames(size: "run" | "sample", bots: readonly string[] = []): number {
  return DEFAULT_GAMES[bots.some(isSearch) ? "withSearch" : size];
}
