import { RulesError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { Runner } from "../../simulation/runner/runner.ts";

export interface TrialOptions {
  /** At each number of players. */
  games: number;
  playerCounts?: readonly number[];
  seed?: number;
}

/**
 * Plays random games, testing the invariants at every decision, to find the mistakes that only play shows:
 * too few cards, a choice with no option, a loop that never ends. Gives the first, which is a PlayError unless the game could not start.
 */
export function trial(
  game: Game,
  { games, playerCounts = game.playerCounts, seed = 0 }: TrialOptions,
): RulesError | undefined {
  try {
    for (const players of playerCounts) {
      const runner = new Runner({ players, seed, bots: ["random"], invariants: "always", collect: {} }, { game });
      const [failure] = runner.play(0, games).failures;
      if (failure) runner.rethrow(failure);
    }
    return undefined;
  } catch (error) {
    if (error instanceof RulesError) return error;
    throw error;
  }
}
