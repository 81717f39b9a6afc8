import { beside, fileName } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { isInside } from "../workspace/texts.ts";
import { readSettings, toJson, type ZipSettings } from "./formats.ts";

// Rule files do not say which variants are on, so a download carries that in a file beside the game's main one.
// Its paths are relative to it, so that the folder can be unzipped, renamed and uploaded.

const NAME = "houserules-playground.json";

export function isSettingsFile(path: string): boolean {
  return fileName(path) === NAME;
}

export function withPaths(settings: ZipSettings, moved: (path: string) => string): ZipSettings {
  const { game, variants, houseRule } = settings;
  return { ...settings, game: moved(game), variants: variants.map(moved), houseRule: houseRule && moved(houseRule) };
}

function pathFrom(folder: string, path: string): string {
  if (folder === "") return path;
  return isInside(folder, path) ? path.slice(folder.length + 1) : `../${pathFrom(beside(folder, "."), path)}`;
}

/** The file to put among a game's. */
export function settingsFile(settings: ZipSettings): Texts {
  const folder = beside(settings.game, ".");
  return { [beside(settings.game, NAME)]: toJson(withPaths(settings, (path) => pathFrom(folder, path))) };
}

/** What an upload's settings file says, in the upload's own paths. Throws a UsageError if it cannot be read. */
export function settingsAmong(texts: Texts): ZipSettings | undefined {
  const [file, json] = Object.entries(texts).find(([path]) => isSettingsFile(path)) ?? [];
  if (file === undefined || json === undefined) return undefined;
  return withPaths(readSettings(json, NAME), (path) => beside(file, path));
}
