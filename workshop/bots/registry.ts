import { range } from "d3-array";
import { suggestion, UsageError } from "../../dsl/source.ts";
import type { EngineName } from "../../interpreter/engine.ts";
import type { Game } from "../../interpreter/game.ts";
import { learnedBot } from "./learned/bot.ts";
import type { Policy } from "./learned/play/policy.ts";
import type { Bot } from "./model/bot.ts";
import { searchBot, strengthIn } from "./search/bot.ts";
import { LEARNED, learnedStrength, type Trainings, trainingCount } from "./trainings.ts";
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

/** The game's own. */
export function writtenIds({ rules }: Game): string[] {
  return rules.bots.map((script) => writtenBot(rules, script).id);
}

/** A bot that imagines games plays them on `engine`. One that learns comes only from its trainings: see `lineupsFor`. */
export function botNamed(game: Game, id: string, engine?: EngineName): Bot {
  const strength = strengthIn(id);
  if (strength !== undefined) return searchBot(game, strength, engine);
  const bots = botsOf(game, engine);
  const found = bots.find((bot) => bot.id === id.replaceAll("_", "-"));
  if (found) return found;
  if (learnedStrength(game, id) !== undefined) throw new UsageError(`\`${id}\` cannot play until it has been trained`);
  if (/^panel(:|$)/.test(id)) throw new UsageError(`\`${id}\` is several kinds of bot: here, name just one`);
  throw new UsageError(`there is no bot called \`${id}\`: ${suggestion(id, [...new Set([...botIds(game), LEARNED])])}`);
}

/** One bot, or its name, for every seat, or one for each. */
type Seated = readonly (string | Bot)[];

function bySeat(ids: Seated, players: number): Seated {
  if (ids.length !== 1 && ids.length !== players)
    throw new UsageError(`name one bot, or one for each of the ${players} seats, not ${ids.length}`);
  return Array.from({ length: players }, (_, seat) => ids[seat] ?? ids[0] ?? "");
}

export function botsFor(game: Game, ids: Seated, players: number, engine?: EngineName): Bot[] {
  return bySeat(ids, players).map((bot) => (typeof bot === "string" ? botNamed(game, bot, engine) : bot));
}

/** The name of each seat's bot, trained yet or not. Throws a UsageError if they do not fit the game. */
export function botNamesFor(game: Game, ids: Seated, players: number): string[] {
  return bySeat(ids, players).map((bot) => {
    if (typeof bot !== "string") return bot.id;
    return learnedStrength(game, bot) === undefined ? botNamed(game, bot).id : bot;
  });
}

/** The bot in each seat, and the policy of each that is learnt. */
export interface Lineup {
  bots: Bot[];
  policies?: (Policy | undefined)[];
}

/** Who plays: one line-up for each training, or just one if nobody learns. */
export function lineupsFor(
  game: Game,
  ids: Seated,
  players: number,
  engine?: EngineName,
  trainings?: Trainings,
): Lineup[] {
  if (!trainings) return [{ bots: botsFor(game, ids, players, engine) }];
  const seated = bySeat(ids, players);
  return range(trainingCount(trainings)).map((training) => {
    const learnt = new Map(
      Object.entries(trainings).map(([id, each]) => {
        const { policy } = each[training]!;
        return [id, { policy, bot: learnedBot(game, policy, id) }];
      }),
    );
    const seats = seated.map((bot) => (typeof bot === "string" ? learnt.get(bot) : undefined));
    const bots = seats.map((each, seat) => each?.bot ?? seated[seat]!);
    return { bots: botsFor(game, bots, players, engine), policies: seats.map((each) => each?.policy) };
  });
}
