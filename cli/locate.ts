import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../dsl/diagnostic.ts";
import type { Sources } from "../dsl/files.ts";
import { quotedList, suggestion } from "../dsl/wording.ts";
import { Game } from "../interpreter/game.ts";
import type { Origin } from "../interpreter/record.ts";
import { DISK, kindOfPath, namesIn } from "./disk.ts";

/** The package's own folder, from the sources and from the built files alike. */
export function packageFolder(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!kindOfPath(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

function yamlFile(stem: string): string | undefined {
  return [`${stem}.yaml`, `${stem}.yml`].find((path) => kindOfPath(path) === "file");
}

/** The path as messages show it: from the working folder if it lies inside, and always with `/`. */
function shown(path: string): string {
  const near = relative(process.cwd(), resolve(path));
  return (near.startsWith("..") || isAbsolute(near) ? resolve(path) : near).replaceAll(sep, "/");
}

export function bundledGames(): string[] {
  const folder = join(packageFolder(), "rules");
  return namesIn(folder).filter((name) => yamlFile(join(folder, name, "game")));
}

/** The main file of a game given as a folder, a YAML file or the id of a bundled game. */
export function gameFile(game: string): string {
  const kind = kindOfPath(game);
  if (kind === "file" && !/\.ya?ml$/i.test(game))
    throw new UsageError(`${game} is not a game: name its folder, or its YAML file`);
  const found =
    kind === "file"
      ? game
      : (yamlFile(join(game, "game")) ??
        (bundledGames().includes(game) ? yamlFile(join(packageFolder(), "rules", game, "game")) : undefined));
  if (found) return shown(found);
  if (kind === "folder") throw new UsageError(`the folder ${game} has no game.yaml`);
  throw new UsageError(
    `there is no game called \`${game}\`: ${suggestion(game, bundledGames(), `name a folder, a YAML file, or ${quotedList(bundledGames(), "or")}`)}`,
  );
}

export function variantsOf(game: string): string[] {
  return namesIn(join(dirname(gameFile(game)), "variants")).flatMap((name) => /^(.+)\.ya?ml$/.exec(name)?.[1] ?? []);
}

function variantFile(game: string, variant: string): string {
  const ids = variantsOf(game);
  const found = ids.includes(variant)
    ? yamlFile(join(dirname(gameFile(game)), "variants", variant))
    : kindOfPath(variant) === "file"
      ? variant
      : undefined;
  if (found) return shown(found);
  throw new UsageError(
    `there is no variant called \`${variant}\`: ${suggestion(variant, ids, `name a YAML file${ids.length > 0 ? `, or ${quotedList(ids, "or")}` : ""}`)}`,
  );
}

export function sourcesOf({ game, variants, set }: Origin): Sources {
  const files = variants.map((variant) => variantFile(game, variant));
  const repeated = files.findIndex((file, index) => files.indexOf(file) < index);
  if (repeated >= 0) throw new UsageError(`the variant \`${variants[repeated]}\` is named twice`);
  return { files: DISK, game: gameFile(game), variants: files, set };
}

export function openGame(origin: Origin): Game {
  return Game.from(sourcesOf(origin), origin);
}
