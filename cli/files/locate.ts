import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gameUnder } from "../../dsl/data.ts";
import { load, loadKeepingTexts } from "../../dsl/load.ts";
import {
  type Files,
  isYaml,
  quotedList,
  type RuleTexts,
  type Sources,
  suggestion,
  UsageError,
} from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Origin } from "../../interpreter/runtime.ts";
import { stampedGame } from "../../workshop/authoring.ts";
import { DISK, kindOfPath, namesIn } from "./disk.ts";
import { displayPath, slashed } from "./paths.ts";

/** The package's own folder, from the sources and from the built files alike. */
export function packageFolder(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!kindOfPath(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

function yamlFile(stem: string): string | undefined {
  return [`${stem}.yaml`, `${stem}.yml`].map(displayPath).find((path) => kindOfPath(path) === "file");
}

function bundledFiles(): Map<string, string> {
  const folder = join(packageFolder(), "rules");
  return new Map(
    namesIn(folder).flatMap((id) => {
      const file = yamlFile(join(folder, id, "game"));
      return file === undefined ? [] : [[id, file]];
    }),
  );
}

export function bundledGames(): string[] {
  return [...bundledFiles().keys()];
}

/** The games in the folder that a path points into, as they would be typed. */
function gamesBeside(path: string): string[] {
  try {
    const paths = namesIn(dirname(path)).map((name) => slashed(join(dirname(path), name)));
    return paths.filter((each) => isYaml(each) || yamlFile(join(each, "game")) !== undefined);
  } catch {
    return [];
  }
}

/** The file that GAME names, as a folder, a YAML file or the id of a bundled game. It may be a variant that names its game. */
export function namedFile(game: string): string {
  const kind = kindOfPath(game);
  if (kind === "file" && !isYaml(game))
    throw new UsageError(`${game} is not a game: name its folder, or its YAML file`);
  const found = kind === "file" ? displayPath(game) : (yamlFile(join(game, "game")) ?? bundledFiles().get(game));
  if (found) return found;
  if (kind === "folder") throw new UsageError(`the folder ${game} has no game.yaml`);
  throw new UsageError(
    `there is no game called \`${game}\`: ${suggestion(game, [...gamesBeside(game), ...bundledGames()], `name a folder, a YAML file, or ${quotedList(bundledGames(), "or")}`)}`,
  );
}

/** A game's main file, or a variant that names its game, as sources whose `game` is the plain game. */
export function sourcesUnder(path: string, from: Files = DISK): Sources & { variants: string[] } {
  const files = { ...from, bundled: bundledFiles() };
  const game = displayPath(gameUnder(files, path));
  return { files, game, variants: game === path ? [] : [path] };
}

/** The main file of the game that GAME is, or is a variant of. */
export function gameFile(game: string): string {
  return sourcesUnder(namedFile(game)).game;
}

/** What a game's own files are named after: its folder, or its one file. */
export function stemOf(path: string): string {
  const stem = basename(path).replace(/\.ya?ml$/i, "");
  return stem === "game" ? basename(dirname(resolve(path))) || stem : stem;
}

/** The id that a file's name gives in a `variants` folder. Hidden files are an editor's or a system's. */
export function variantIdOf(name: string): string | undefined {
  // macOS may keep an accent apart from its letter, which a keyboard does not.
  return /^([^.].*)\.ya?ml$/.exec(name.normalize())?.[1];
}

/** The files that `--variant` knows by id. Those of a game that extends another come before the other's. */
function variantFiles(game: string): Map<string, string> {
  const folders = new Set([gameFile(game), namedFile(game)].map((file) => join(dirname(file), "variants")));
  return new Map(
    [...folders].flatMap((folder) =>
      namesIn(folder)
        .toReversed()
        .flatMap((name): [string, string][] => {
          const id = variantIdOf(name);
          return id === undefined ? [] : [[id, displayPath(join(folder, name))]];
        }),
    ),
  );
}

export function variantsOf(game: string): string[] {
  return [...variantFiles(game).keys()].sort();
}

function variantFile(game: string, variant: string): string {
  const found =
    variantFiles(game).get(variant.normalize()) ?? (kindOfPath(variant) === "file" ? displayPath(variant) : undefined);
  if (found) return found;
  const ids = variantsOf(game);
  throw new UsageError(
    `there is no variant called \`${variant}\`: ${suggestion(variant, ids, `name a YAML file${ids.length > 0 ? `, or ${quotedList(ids, "or")}` : ""}`)}`,
  );
}

export function sourcesOf({ game, variants, set }: Origin): Sources {
  const files = variants.map((variant) => variantFile(game, variant));
  const repeated = files.findIndex((file, index) => files.indexOf(file) < index);
  if (repeated >= 0) throw new UsageError(`the variant \`${variants[repeated]}\` is named twice`);
  const under = sourcesUnder(namedFile(game));
  return { ...under, variants: [...under.variants, ...files], set };
}

export function openGame(origin: Origin): Game {
  return stampedGame(load(sourcesOf(origin)), origin);
}

/** With the texts that were read, for other threads to load the very same rules from. */
export function openKeepingTexts(origin: Origin): { game: Game; rules: RuleTexts } {
  const { loaded, rules } = loadKeepingTexts(sourcesOf(origin));
  return { game: stampedGame(loaded, origin), rules };
}

/** What the rules as given are compared with. A game that extends another is the plain game for what is laid over it. */
export function plainSourcesOf(origin: Origin): Sources {
  const own = sourcesOf({ ...origin, variants: [], set: [] });
  return origin.variants.length + origin.set.length > 0 ? own : { ...own, variants: [] };
}
