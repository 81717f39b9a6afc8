import { UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { botNamesFor } from "../bots/registry.ts";
import { type Differences, differencesOf } from "./figures/differences.ts";
import { type PlayingOptions, seatingOf } from "./runner/defaults.ts";
import { Runner } from "./runner/runner.ts";
import type { Estimator } from "./scheduler/estimator.ts";

export interface ComparisonOptions extends PlayingOptions {
  /** The two games are known to have no changes between them. */
  sameRules?: boolean;
}

export interface RulesComparison extends Differences {
  games: number;
  players: number;
  /** Differs from `players` only where the two sides do not both allow the number wanted. */
  playersBefore: number;
  seed: number;
  bots: string[];
}

/** The same number on both sides if there is one, and else each side's nearest. */
function playersFor(before: Game, after: Game, wanted: number | undefined): [number, number] {
  const nearest = ({ players: { min, max } }: Game, count: number): number => Math.min(max, Math.max(min, count));
  if (wanted === undefined) {
    const earlier = nearest(before, after.players.default);
    return [earlier, nearest(after, earlier)];
  }
  const earlier = nearest(before, wanted);
  return [earlier, earlier === wanted ? nearest(after, wanted) : wanted];
}

function checkEarlierBots(game: Game, ids: readonly string[], players: number): void {
  try {
    botNamesFor(game, ids, players);
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`in the rules compared against, ${error.message}`) : error;
  }
}

/** Plays each game under two sets of rules, with the same luck. */
export function comparisonOf(before: Game, after: Game, options: ComparisonOptions): Estimator<RulesComparison> {
  const { engine, sameRules = false } = options;
  const [playersBefore, players] = playersFor(before, after, options.players);
  const programs = [before.program(playersBefore), after.program(players)] as const;
  const { seed, bots } = seatingOf(after, { ...options, players });
  const seated = botNamesFor(after, bots, players);
  checkEarlierBots(before, bots, playersBefore);
  const plan = { players, baselinePlayers: playersBefore, seed, bots, engine, collect: { pairedTally: true } } as const;
  return {
    runner: new Runner(plan, { game: after, baseline: before }),
    figures: ({ games, pairedTally, trainings }) => ({
      games,
      players,
      playersBefore,
      seed,
      bots: seated,
      ...differencesOf(
        programs,
        pairedTally!,
        sameRules,
        trainings?.map((own) => ({ ...own, pairedTally: own.pairedTally! })),
      ),
    }),
  };
}
