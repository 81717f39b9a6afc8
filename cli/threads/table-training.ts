import type { RuleTexts } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { learnerFor, type Policy } from "../../workshop/bots.ts";
import { DEFAULT_SEED, type RunContext, trainingsOfTable } from "../../workshop/simulation.ts";
import { diskCache } from "../files/training-cache.ts";
import { ThreadPool } from "./thread-pool.ts";

export interface TableTraining {
  game: Game;
  rules: RuleTexts;
  players: number;
  /** One that has to be trained. */
  bot: string;
}

/**
 * The policy that a bot plays by at a table, from the cache or else from a thread that ends with it. It is the first
 * training of the usual seed, whatever the deal, so every evening shares it, and it says nothing of any.
 */
export async function trainForTable(
  { bot, ...table }: TableTraining,
  context: Pick<RunContext, "signal" | "onProgress">,
): Promise<Policy> {
  const learner = learnerFor(table.game, bot)!;
  const scheduler = new ThreadPool(1, true);
  try {
    const request = { ...table, seed: DEFAULT_SEED, bots: [learner], count: 1 };
    const trainings = await trainingsOfTable({ ...context, scheduler, cache: diskCache() }, request);
    return trainings![learner]![0]!.policy;
  } finally {
    await scheduler.close();
  }
}
