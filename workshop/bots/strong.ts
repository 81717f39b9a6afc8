import type { EngineName } from "../../interpreter/engine.ts";
import type { Game } from "../../interpreter/game.ts";
import { Adviser } from "./learned/adviser.ts";
import { learnedBot } from "./learned/bot.ts";
import type { Policy } from "./learned/play/policy.ts";
import { Syllabus } from "./learned/play/syllabus.ts";
import { engineOf } from "./learned/play/table.ts";
import type { Bot } from "./model/bot.ts";
import { effortFor } from "./search/bot.ts";
import { Rng, SEEDS } from "./search/rng.ts";
import { Searcher } from "./search/searcher.ts";

/** How many games the strong level imagines for each decision. */
export const STRONG_GAMES = 2000;
/** Finding more would make a few decisions of a long game take seconds. */
const MOST_WORLDS = 64;

/** Search with a policy for its guide. From the same luck it makes the learnt bot's pick, unless it finds a better one. */
export function strongBot(game: Game, policy: Policy, games = STRONG_GAMES, engine: EngineName = "fast"): Bot {
  const practised = learnedBot(game, policy);
  const searchers = new Map<number, Searcher>();

  function searcherFor(players: number): Searcher {
    const table = engineOf(Syllabus.of(game, players), engine);
    if (!searchers.has(players)) searchers.set(players, new Searcher(table, new Adviser(game, policy, table, engine)));
    return searchers.get(players)!;
  }

  return {
    id: "strong",
    watches: true,
    choose: (turn) => {
      const { seat, players, options, observations } = turn;
      if (options === 1) return 0;
      const favourite = practised.choose(turn);
      // Past its patience a policy plays at random, so that the game ends.
      if (observations.filter(({ event }) => event === "offer").length > policy.patience) return favourite;
      const searcher = searcherFor(players);
      const rng = new Rng(turn.below(SEEDS));
      const worlds = searcher.imagine(seat, observations, effortFor(games, MOST_WORLDS), rng);
      if (worlds.length === 0) return favourite;
      return searcher.improve(seat, { favourite, odds: practised.odds!(turn) }, worlds, games, rng);
    },
  };
}
