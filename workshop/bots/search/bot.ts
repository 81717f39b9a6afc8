import { UsageError } from "../../../dsl/source.ts";
import type { EngineName } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Bot } from "../model/bot.ts";
import { Rng, SEEDS } from "./rng.ts";
import { type Effort, Searcher } from "./searcher.ts";

const SEARCH = "search";

/** A strength is the number of games imagined for each decision. */
const STRENGTH = { usual: 600, most: 100_000 } as const;

const GAMES_PER_WORLD = 10;
const WORLDS = { fewest: 8, most: 256 } as const;

/** The strength in a name such as `search` or `search:200`. Undefined if it is another bot's name. */
export function strengthIn(id: string): number | undefined {
  if (id === SEARCH) return STRENGTH.usual;
  if (!id.startsWith(`${SEARCH}:`)) return undefined;
  const digits = id.slice(SEARCH.length + 1);
  if (/^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= STRENGTH.most) return Number(digits);
  throw new UsageError(
    `\`${id}\` is not a strength: give the number of games to imagine for each decision, from 1 to ${STRENGTH.most}, as in \`search:200\``,
  );
}

export function effortFor(strength: number, mostWorlds: number = WORLDS.most): Effort {
  const size = Math.min(mostWorlds, Math.max(WORLDS.fewest, Math.ceil(strength / GAMES_PER_WORLD)));
  return { size, samples: 1, moves: 1 };
}

/** The engine that plays its imagined games makes no difference to its choices. */
export function searchBot(game: Game, strength: number = STRENGTH.usual, engine: EngineName = "fast"): Bot {
  return {
    id: strength === STRENGTH.usual ? SEARCH : `${SEARCH}:${strength}`,
    watches: true,
    choose: (turn) => {
      const { seat, players, options, observations } = turn;
      if (options === 1) return 0;
      const searcher = Searcher.of(game.program(players), engine);
      const rng = new Rng(turn.below(SEEDS));
      const worlds = searcher.imagine(seat, observations, effortFor(strength), rng);
      turn.onSearch?.(worlds.length > 0);
      return worlds.length > 0 ? searcher.search(seat, options, worlds, strength, rng) : rng.below(options);
    },
  };
}
