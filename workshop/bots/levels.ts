import { suggestion, UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { learnedBot } from "./learned/bot.ts";
import type { Policy } from "./learned/play/policy.ts";
import { LEARNING_STRENGTH } from "./learned/training/training.ts";
import type { Bot } from "./model/bot.ts";
import { botIds, botNamed, RANDOM } from "./registry.ts";
import { softened } from "./softened.ts";
import { strongBot } from "./strong.ts";
import { LEARNED, learnedStrength } from "./trainings.ts";

/** The opponents that a table offers to people, weakest first. One training serves them all. */
const LEVELS = new Map<string, (game: Game, policy: Policy) => Bot>([
  ["easy", (game, policy) => softened(learnedBot(game, policy))],
  ["practised", (game, policy) => learnedBot(game, policy)],
  ["strong", (game, policy) => strongBot(game, policy)],
]);

/** The name of the training that the levels play by. No game's own bot can have it. */
export const LEVELS_LEARNER = `${LEARNED}:${LEARNING_STRENGTH.usual}`;

/** A game's own bot keeps its name, and that level is then not to be had. */
export function levelsOf(game: Game): string[] {
  return [...LEVELS.keys()].filter((level) => game.rules.bots.every(({ id }) => id !== level));
}

/** The learnt bot whose first training a bot plays by at a table. Undefined for one that needs no training. */
export function learnerFor(game: Game, id: string): string | undefined {
  if (levelsOf(game).includes(id)) return LEVELS_LEARNER;
  const strength = learnedStrength(game, id);
  return strength === undefined ? undefined : `${LEARNED}:${strength}`;
}

/** The bot of a seat for which none was named. */
export function usualBot(game: Game): string {
  return ["practised", LEARNED].find((id) => learnerFor(game, id) !== undefined) ?? LEVELS_LEARNER;
}

/** The bots that a table offers. */
export function tableBotIds(game: Game): string[] {
  const others = botIds(game).filter((id) => learnerFor(game, id) === undefined);
  return [...new Set([RANDOM.id, ...levelsOf(game), usualBot(game), ...others])];
}

/** A bot's name as a record has it. Throws a UsageError if no such bot can sit at a table. */
export function tableBotId(game: Game, id: string): string {
  if (learnerFor(game, id) !== undefined) return id;
  if (id.includes(":") || botIds(game).includes(id.replaceAll("_", "-"))) return botNamed(game, id).id;
  throw new UsageError(
    `there is no bot called \`${id}\`: ${suggestion(id, [...new Set([...tableBotIds(game), LEARNED])])}`,
  );
}

/** `policy` is that of `learnerFor` the same name, if there is one. */
export function tableBot(game: Game, id: string, policy?: Policy): Bot {
  if (!policy || learnerFor(game, id) === undefined) return botNamed(game, id);
  return { ...(LEVELS.get(id) ?? learnedBot)(game, policy), id };
}
