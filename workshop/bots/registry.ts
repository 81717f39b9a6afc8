import { suggestion, UsageError } from "../../dsl/source.ts";
import type { EngineName } from "../../interpreter/engine.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Bot } from "./model/bot.ts";
import { searchBot, strengthIn } from "./search/bot.ts";
import { writtenBot } from "./written.ts";

export const RANDOM: Bot = {
  id: "random",
  watches: false,
  choose: (turn) => turn.below(turn.options),
  odds: ({ options }) => Array<number>(options).fill(1 / options),
};

function botsOf(game: Game, engine?: EngineName): Bot[] {
  return [
    RANDOM,
    searchBot(game, undefined, engine),
    ...game.rules.bots.map((script) => writtenBot(game.rules, script)),
  ];
}

/** The bots that can play a game, the default first. */
export function botIds(game: Game): string[] {
  return botsOf(game).map((bot) => bot.id);
}

/** A bot that imagines games plays them on `engine`. */
export function botNamed(game: Game, id: string, engine?: EngineName): Bot {
  const strength = strengthIn(id);
  if (strength !== undefined) return searchBot(game, strength, engine);
  const bots = botsOf(game, engine);
  const found = bots.find((bot) => bot.id === id.replaceAll("_", "-"));
  if (found) return found;
  throw new UsageError(`there is no bot called \`${id}\`: ${suggestion(id, botIds(game))}`);
}

/** One bot, or its name, for every seat, or one for each. */
export function botsFor(game: Game, ids: readonly (string | Bot)[], players: number, engine?: EngineName): Bot[] {
  if (ids.length !== 1 && ids.length !== players)
    throw new UsageError(`name one bot, or one for each of the ${players} seats, not ${ids.length}`);
  return Array.from({ length: players }, (_, seat) => {
    const bot = ids[seat] ?? ids[0] ?? "";
    return typeof bot === "string" ? botNamed(game, bot, engine) : bot;
  });
}
