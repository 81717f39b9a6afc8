import { UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Match } from "../../../interpreter/match.ts";
import { LEVELS_LEARNER, learnerFor } from "../../../workshop/bots.ts";
import { type Chances, chancesIn, whyNoChances } from "../../../workshop/lab.ts";
import { printStderr, withProgress } from "../../terminal/output.ts";
import { type TableTraining, trainForTable } from "../../threads/table-training.ts";

/** By default it is the one that tables play by, so a game that has been played against bots needs no new training. */
export function learnerOfChances(game: Game, [bot = LEVELS_LEARNER]: readonly string[] = []): string {
  if (learnerFor(game, bot) !== undefined) return bot;
  throw new UsageError(`the chances are worked out by a learnt bot, such as \`learned:25\`, and \`${bot}\` is not one`);
}

/** Says why, and trains nobody, if this game can have none. */
export async function chancesOf(table: Omit<TableTraining, "players">, match?: Match): Promise<Chances | undefined> {
  const reason = whyNoChances(match);
  if (reason || !match) {
    printStderr(`There is no chart: ${reason}.`);
    return undefined;
  }
  const policy = await withProgress((show) =>
    trainForTable({ ...table, players: match.players }, { onProgress: (done) => show(done, "Learning the game") }),
  );
  return chancesIn(table.game, match, policy);
}
