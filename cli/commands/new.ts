import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { printable, UsageError } from "../../dsl/source.ts";
import { Game } from "../../interpreter/game.ts";
import { starterGame, titleAsYaml, titleFromName } from "../../workshop/authoring.ts";
import { kindOfPath, withDiskErrors } from "../files/disk.ts";
import { isBundled, refuseInstalledPackage } from "../files/installed.ts";
import { namedFile, sourcesOf, variantsOf } from "../files/locate.ts";
import { slashed } from "../files/paths.ts";
import { makeFolderFor, replaceFile } from "../files/writing.ts";
import { asArgument, print, printJson } from "../terminal/output.ts";
import { examples, JSON_OPTION } from "./common/options.ts";
import { starterVariant } from "./new/starter-variant.ts";

interface Options {
  variantOf?: string;
  json?: boolean;
}

/** A file to make, and the arguments by which the other commands will know it. */
interface Plan {
  path: string;
  text: string;
  args: string[];
}

const NEXT_STEPS = ["check", "play", "simulate", "test"];

/** A path as an argument, which must not be taken for a flag. */
function unlikeFlag(path: string): string {
  return slashed(path.startsWith("-") ? `./${path}` : path);
}

/** What git and file browsers leave in a folder does not count. */
function isEmpty(folder: string): boolean {
  return withDiskErrors(`${slashed(folder)} cannot be made`, () =>
    readdirSync(folder).every((entry) => entry.startsWith(".")),
  );
}

function planGame(folder: string): Plan {
  const kind = kindOfPath(folder);
  if (kind === "file" || (kind === "folder" && !isEmpty(folder)))
    throw new UsageError(`${folder} is already there, and is not an empty folder: pick another name`);
  const text = starterGame(titleFromName(basename(resolve(folder))));
  return { path: join(folder, "game.yaml"), text, args: [unlikeFlag(folder)] };
}

function planVariant(name: string, base: string): Plan {
  const id = name.replace(/\.ya?ml$/, "");
  if (/[/\\]|^\.*$/.test(id))
    throw new UsageError(`\`${name}\` is a path, and a variant needs a name, such as short-game`);
  const sources = sourcesOf({ game: base, variants: [], set: [] });
  const game = Game.from(sources);
  const named = namedFile(base);
  const isApart = isBundled(named);
  if (!isApart && variantsOf(base).includes(id))
    throw new UsageError(`${base} already has a variant called \`${id}\`: pick another name`);
  const path = isApart ? `${id}.yaml` : join(dirname(named), "variants", `${id}.yaml`);
  const variant = isApart || id.startsWith("-") ? unlikeFlag(path) : id;
  // Away from its game, a variant has to name it.
  const heading = isApart ? `extends: ${basename(dirname(sources.game))}\n` : "";
  return {
    path,
    text: heading + starterVariant(titleAsYaml(titleFromName(id)), game, sources),
    args: [unlikeFlag(base), "--variant", variant],
  };
}

/** Whole or not at all, since half a file would stand in the way of the next try. */
function create({ path, text }: Plan): void {
  refuseInstalledPackage(path);
  withDiskErrors(`${slashed(path)} cannot be made`, () => {
    makeFolderFor(path);
    if (lstatSync(path, { throwIfNoEntry: false })) throw new Error("it is already there");
    replaceFile(path, text);
  });
}

function start(name: string, { variantOf, json }: Options): void {
  if (name.trim() === "" || /\p{Cc}/u.test(name))
    throw new UsageError("a name is one line of text, such as night-market");
  const plan = variantOf === undefined ? planGame(name) : planVariant(name, variantOf);
  create(plan);
  const next = NEXT_STEPS.map((command) => ["houserules", command, ...plan.args.map(asArgument)].join(" "));
  const file = slashed(plan.path);
  if (json) return printJson({ files: [file], next });
  print(printable(`Made ${file}. Open it in a text editor, and try:\n\n  ${next.join("\n  ")}`));
}

export function addNew(program: Command): void {
  program
    .command("new")
    .argument("<name>", "a new or empty folder for the game, or the name of the variant")
    .description("start a game, or a variant of one")
    .option("--variant-of <game>", "start a variant of this folder, YAML file or bundled game")
    .option(...JSON_OPTION)
    .addHelpText(...examples("new my-game", "new my-house-rule --variant-of my-game"))
    .action(start);
}
