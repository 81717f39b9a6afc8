import { counted, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { PlayError } from "../../../interpreter/match.ts";
import { playerCountMatters } from "../../../workshop/authoring.ts";
import { comparisonOf, type Plan, type RulesComparison } from "../../../workshop/simulation.ts";
import { type ManyGamesOptions, playShowingProgress, wasInterrupted } from "../common/many-games.ts";
import type { Odds, Pair } from "./report.ts";
import { hasMoved } from "./tables.ts";

export interface DiffOptions extends Omit<ManyGamesOptions, "players"> {
  players?: number | "all";
}

/** Whether it was these rules that went wrong in play. */
export function isFaultOf({ origin }: Game, error: unknown): error is PlayError {
  if (!(error instanceof PlayError)) return false;
  const [played, own] = [error.record, origin].map(({ game, variants, set }) => JSON.stringify([game, variants, set]));
  return played === own;
}

export async function playTable(
  { before, after, changes, label }: Pair,
  options: DiffOptions,
  players: number | undefined,
): Promise<{ figures: RulesComparison; plan?: Plan }> {
  const estimator = comparisonOf(before.game, after.game, { ...options, players, sameRules: changes.length === 0 });
  const doing = [label, players && counted(players, "player")].filter(Boolean).join(", ");
  const rules = { rules: after.rules, baseline: before.rules };
  return playShowingProgress(estimator, rules, options, doing || undefined);
}

/** Reading the rules cannot find every way in which they depend on the table, so "no effect" is never said from one number. */
function needsEveryNumber({ before, after, changes }: Pair, usual: RulesComparison): boolean {
  if (!changes.some(({ topic }) => topic === "rules")) return false;
  return playerCountMatters(before.game.rules, after.game.rules) || !hasMoved(usual);
}

function unevenNote({ players, playersBefore }: RulesComparison): string[] {
  if (players === playersBefore) return [];
  return [
    `The earlier rules are played by ${playersBefore} and the later by ${players}, as they do not both allow that number. Some of any difference comes from that.`,
  ];
}

/** Plays both sides at one number of players, and then at every other if that is asked for or the change calls for it. Gives nothing if Ctrl-C comes before any game has ended. */
export async function oddsOf(pair: Pair, options: DiffOptions): Promise<Odds | undefined> {
  if (wasInterrupted()) return undefined;
  const { players, bots = [] } = options;
  const isSeated = bots.length > 1;
  if (players === "all" && isSeated)
    throw new UsageError("a bot for each seat fixes the number of players: with --players all, name one bot");
  const { figures: comparison } = await playTable(pair, options, players === "all" ? undefined : players);
  if (comparison.games === 0) return undefined;
  const others = pair.after.game.playerCounts.filter((count) => count !== comparison.players);
  const isWanted =
    players === "all" || (players === undefined && !wasInterrupted() && needsEveryNumber(pair, comparison));
  const [played, notes] = [[comparison], unevenNote(comparison)];
  if (isWanted && isSeated && others.length > 0)
    notes.push("This change may work differently with other numbers of players. To try them all, name one bot.");
  for (const count of isWanted && !isSeated ? others : []) {
    if (wasInterrupted()) break;
    try {
      const { figures: table } = await playTable(pair, options, count);
      if (table.games > 0) played.push(table);
    } catch (error) {
      // The change may be the very one that mends them.
      if (!isFaultOf(pair.before.game, error)) throw error;
      notes.push(`With ${counted(count, "player")} the earlier rules go wrong, so there is nothing to compare with.`);
    }
  }
  const byPlayers = played.length > 1 ? played.toSorted((a, b) => a.players - b.players) : [];
  return { pair, comparison, byPlayers, isPartial: played.length <= others.length, notes };
}
