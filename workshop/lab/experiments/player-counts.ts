import { UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { expanded } from "./knobs.ts";

/** Reads `4`, `4,6`, `4..6` or `all`. Throws a UsageError for a number that the game does not allow. */
export function playerCountsIn(game: Game, text: string): number[] {
  if (text === "all") return game.playerCounts;
  return expanded(text).map((each) => {
    if (!/^\d+$/.test(each)) throw new UsageError(`\`${each}\` is not a number of players: write 4, 4..6 or all`);
    return game.program(Number(each)).players;
  });
}
