import { gameUnder, readLayers } from "../../../dsl/data.ts";
import { type Loaded, loadKeepingTexts } from "../../../dsl/load.ts";
import {
  beside,
  type Diagnostic,
  type Files,
  fileName,
  ParseCache,
  type RulesError,
  type RuleTexts,
} from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { PlayError } from "../../../interpreter/match.ts";
import type { GameRecord, Origin } from "../../../interpreter/runtime.ts";
import { stampedGame, trial } from "../../../workshop/authoring.ts";
import { DISK } from "../../files/disk.ts";
import { namedFile, sourcesOf, sourcesUnder, variantIdOf } from "../../files/locate.ts";

export const NO_VARIANTS_OPTION = ["--no-variants", "leave out the variants in the game's `variants` folder"] as const;

/** The trial games of `check`, at each number of players. */
export const CHECK_GAMES = 3;

export interface VariantsOption {
  /** False with `--no-variants`. */
  variants?: boolean;
}

export interface VariantFile {
  id: string;
  file: string;
}

/**
 * The variants in the folder beside a game's main file, by id. A file that the game or a variant includes is a part of that
 * one, and the variants of a game that this one extends are not its own.
 */
export function ownVariants(main: string, from: Files): VariantFile[] {
  const folder = beside(main, "variants");
  const under = sourcesUnder(main, { ...from, memory: from.memory ?? new ParseCache() });
  const { files } = under;
  // A game that is one file may share the folder with others.
  const isGuest = !/^game\.ya?ml$/.test(fileName(main));
  if (isGuest && under.game !== main) return [];
  const byId = new Map<string, VariantFile>();
  for (const name of (files.list?.(folder) ?? []).toSorted()) {
    const [id, file] = [variantIdOf(name), `${folder}/${name}`];
    if (id === undefined || byId.has(id) || files.read(file) === undefined) continue;
    if (!isGuest || [main, file].includes(gameUnder(files, file))) byId.set(id, { id, file });
  }
  const included = [...byId.values()].flatMap(({ file }) => {
    const layers = readLayers({ ...under, variants: [...under.variants, file] });
    return layers.flatMap(({ paths, start }) => [...paths].filter((path) => path !== start.file.path));
  });
  return [...byId.values()].filter(({ file }) => !included.includes(file));
}

/** A command that was told what to lay over the game keeps to that. */
export function coversVariants(origin: Origin, { variants }: VariantsOption): boolean {
  return variants !== false && origin.variants.length + origin.set.length === 0;
}

export function variantsToCover(origin: Origin, options: VariantsOption, memory: ParseCache): VariantFile[] {
  return coversVariants(origin, options) ? ownVariants(namedFile(origin.game), { ...DISK, memory }) : [];
}

export function withVariant(origin: Origin, { id }: VariantFile): Origin {
  return { ...origin, variants: [id] };
}

/** Variants share one run's random games among them, so that a game with many takes about twice as long as one with none. */
export function trialShare(games: number, variants: number): number {
  return Math.ceil(games / Math.min(variants, 10));
}

export interface CheckedRules {
  loaded: Loaded;
  rules: RuleTexts;
  /** There unless the files have errors. */
  game?: Game;
  /** What the trial games ran into. */
  failure?: RulesError;
  /** Of the files, and then of the trial games. */
  diagnostics: Diagnostic[];
}

interface CheckOptions {
  /** At each number of players. */
  games: number;
  /** Only this number, if the rules allow it. */
  players?: number;
  seed?: number;
  memory: ParseCache;
}

/** Reads a game with what is laid over it, and plays trial games. Its errors are given, not thrown. */
export function checkRules(origin: Origin, { games, players, seed, memory }: CheckOptions): CheckedRules {
  const sources = sourcesOf(origin);
  const { loaded, rules } = loadKeepingTexts({ ...sources, files: { ...sources.files, memory } });
  const game = loaded.game && stampedGame(loaded, origin);
  const playerCounts = game?.playerCounts.filter((count) => count === (players ?? count));
  const failure = game && games > 0 ? trial(game, { games, playerCounts, seed }) : undefined;
  return { loaded, rules, game, failure, diagnostics: [...loaded.diagnostics, ...(failure?.diagnostics ?? [])] };
}

/** For JSON: the game in which the rules went wrong, if one could start. */
export function recordOf(failure: RulesError | undefined): { record?: GameRecord } {
  return failure instanceof PlayError ? { record: failure.record } : {};
}

/** For JSON: each diagnostic names the variant that brought it out, since its place may be in the game's own files. */
export function foundUnder({
  id,
  diagnostics,
}: VariantFile & { diagnostics: Diagnostic[] }): (Diagnostic & { variant: string })[] {
  return diagnostics.map((found) => ({ ...found, variant: id }));
}

/** Gives a function that keeps the diagnostics which it has not met before, since each variant repeats the game's. */
export function withoutRepeats(known: readonly Diagnostic[]): (found: readonly Diagnostic[]) => Diagnostic[] {
  const keyOf = ({ file, line, column, message }: Diagnostic): string => JSON.stringify([file, line, column, message]);
  const seen = new Set(known.map(keyOf));
  return (found) => found.filter((each) => !seen.has(keyOf(each)) && seen.add(keyOf(each)));
}
