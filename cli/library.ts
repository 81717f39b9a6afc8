import type { Game } from "../interpreter/game.ts";
import type { Json } from "../interpreter/naming.ts";
import { openGame } from "./locate.ts";

export { type Diagnostic, formatDiagnostic, RulesError, UsageError } from "../dsl/diagnostic.ts";
export type { Game, StartOptions } from "../interpreter/game.ts";
export { type Match, PlayError, ReplayError } from "../interpreter/match.ts";
export type { Decision, Option } from "../interpreter/narrator.ts";
export type { Viewer } from "../interpreter/observations.ts";
export type { GameRecord } from "../interpreter/record.ts";
export type { Result } from "../interpreter/results.ts";
export type { TraceLine } from "../interpreter/trace.ts";
export type { LogEntry, View } from "../interpreter/view.ts";
export { type Exploration, type ExploreOptions, explore, TreeTooLarge } from "../workshop/explore.ts";
export { type SimulateOptions, type Simulation, simulate } from "../workshop/simulate.ts";

export interface LoadOptions {
  /** Ids or files, laid over the game in order. */
  variants?: readonly string[];
  /** Values by path, as with `--set`. A string is a name or a formula. */
  set?: Readonly<Record<string, Json>>;
}

/**
 * Loads a game from a folder, a YAML file or the id of a bundled game.
 * Rejects with a RulesError if the rules have errors, and with a UsageError if the game or a variant is not there.
 */
export async function loadGame(game: string, { variants = [], set = {} }: LoadOptions = {}): Promise<Game> {
  const settings = Object.entries(set).map(([path, value]) => `${path}=${JSON.stringify(value)}`);
  return openGame({ game, variants: [...variants], set: settings });
}
