import { diskCache, openGame } from "../cli/files.ts";
import * as diagnostics from "../dsl/source.ts";
import type { Game as InnerGame } from "../interpreter/game.ts";
import * as matches from "../interpreter/match.ts";
import { type Bot, functionBot } from "../workshop/bots.ts";
import * as simulation from "../workshop/simulation.ts";
import { gameBehind, gameFace } from "./faces.ts";
import type * as shapes from "./shapes.ts";

export type * from "./shapes.ts";

/** For `instanceof`. Only the library makes these errors. */
type ErrorClass<Thrown extends Error> = abstract new (...args: never) => Thrown;

/** The caller asked for what cannot be: a game that is not there, an illegal choice, a damaged record. */
export const UsageError: ErrorClass<Error> = diagnostics.UsageError;
/** The rules have errors. */
export const RulesError: ErrorClass<RulesError> = diagnostics.RulesError;
export type RulesError = shapes.RulesError;
/** The rules went wrong in play. It is a kind of RulesError. */
export const PlayError: ErrorClass<PlayError> = matches.PlayError;
export type PlayError = shapes.PlayError;
/** A record takes a step that these rules do not allow, or was made by another version of them. */
export const ReplayError: ErrorClass<ReplayError> = matches.ReplayError;
export type ReplayError = shapes.ReplayError;
/** The game is too large for `explore` or `solve`. */
export const TreeTooLargeError: ErrorClass<Error> = simulation.TreeTooLargeError;

/**
 * Loads a game from a folder, a YAML file or the id of a bundled game.
 * Rejects with a RulesError if the rules have errors, and with a UsageError if the game or a variant is not there.
 */
export async function loadGame(game: string, options: shapes.LoadOptions = {}): Promise<shapes.Game> {
  const { variants = [], set = {} } = options;
  if (typeof game !== "string") throw new diagnostics.UsageError("name the game by its id or its path, as a string");
  if (typeof variants === "string") throw new diagnostics.UsageError("`variants` is a list, even of one");
  const settings = Object.entries(set).map(([path, value]) => `${path}=${JSON.stringify(value)}`);
  return gameFace(openGame({ game, variants: [...variants], set: settings }));
}

function botsGiven(game: InnerGame, bots: shapes.SimulateOptions["bots"]): (string | Bot)[] | undefined {
  if (bots !== undefined && !Array.isArray(bots)) throw new diagnostics.UsageError("`bots` is a list, even of one");
  return bots?.map((bot: string | shapes.BotFunction) => {
    if (typeof bot === "function") return functionBot(game, bot);
    if (typeof bot === "string") return bot;
    throw new diagnostics.UsageError("each of `bots` is a bot's name, or a function of a view");
  });
}

function cacheFor(options?: shapes.CacheOption): simulation.SyncTrainingCache | undefined {
  return options?.cache === false ? undefined : diskCache();
}

/** Trains any learnt bots and lets them play, on the calling thread. Throws a PlayError if the rules go wrong in any game. */
export function simulate(game: shapes.Game, options: shapes.SimulateOptions): shapes.Simulation {
  const { games, players, seed, bots, engine, onProgress, onTraining } = { ...options };
  const inner = gameBehind(game);
  return simulation.simulate(inner, {
    games,
    players,
    seed,
    bots: botsGiven(inner, bots),
    engine,
    onProgress,
    onTraining,
    cache: cacheFor(options),
  });
}

/** Visits every history, for exact counts and odds. Throws a TreeTooLargeError past the limit. */
export function explore(game: shapes.Game, options?: shapes.ExploreOptions): shapes.Exploration {
  return simulation.explore(gameBehind(game), options);
}

/** Finds equilibrium play in a small game, or measures bots exactly. Throws a TreeTooLargeError for a large or endless one. */
export function solve(game: shapes.Game, options?: shapes.SolveOptions): shapes.Solution {
  const inner = gameBehind(game);
  const onTraining = (done: number): void => options?.onProgress?.(done, "Training");
  const work = simulation.solving(inner, {
    ...options,
    bots: botsGiven(inner, options?.bots),
    onTraining,
    cache: cacheFor(options),
  });
  return simulation.finished(work, options?.onProgress);
}

/** The text that the command would print, with the line of the rules and the hint. */
export function formatDiagnostic(diagnostic: shapes.Diagnostic): string {
  return diagnostics.formatDiagnostic(diagnostic);
}
