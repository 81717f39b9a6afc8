import { strengthIn } from "../../bots/search/bot.ts";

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

export const DEFAULT_BOTS: readonly string[] = ["random"];

export function isSearch(bot: string): boolean {
  return strengthIn(bot) !== undefined;
}

export function defaultGames(size: "run" | "sample", bots: readonly string[] = []): number {
  return DEFAULT_GAMES[bots.some(isSearch) ? "withSearch" : size];
}
