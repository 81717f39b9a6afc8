import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import { printable, UsageError } from "../../dsl/source.ts";
import { Game } from "../../interpreter/game.ts";
import { starterGame, titleAsYaml, titleFromName } from "../../workshop/authoring.ts";
import { kindOfPath, withDiskErrors } from "../files/disk.ts";
import { isBundled, refuseInstalledPackage } from "../files/installed.ts";
import { namedFile, sourcesOf, variantsOf } from "../files/locate.ts";
import { slashed } from "../files/paths.ts";
import { makeFolderFor, replaceFile } from "../files/writing.ts";
import { asArgument, print, printJson, printWarnings } from "../terminal/output.ts";
import { collect, examples, JSON_OPTION } from "./common/options.ts";
import { copyInto, liesIn, planFromSheet } from "./new/from-sheet.ts";
import { importReport } from "./new/import-report.ts";
import { starterVariant } from "./new/starter-variant.ts";

interface Options {
  variantOf?: string;
  from?: string;
  sheet?: string[];
  json?: boolean;
}

/** A file to make, and the arguments by which the other commands will know it. */
interface Plan {
  path: string;
  text: string;
  args: string[];
}

const NEXT_STEPS = ["check", "play", "simulate", "test"];
const NEXT_STEPS_FROM_SHEET = ["check", "play", "print"];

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

function refuseUsedFolder(folder: string): void {
  const kind = kindOfPath(folder);
  if (kind === "file" || (kind === "folder" && !isEmpty(folder)))
    throw new UsageError(`${folder} is already there, and is not an empty folder: pick another name`);
}

function titleOfFolder(folder: string): string {
  return titleFromName(basename(resolve(folder)));
}

function planGame(folder: string, text: string): Plan {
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

function nextSteps({ args }: Plan, commands: string[]): string[] {
  return commands.map((command) => ["houserules", command, ...args.map(asArgument)].join(" "));
}

function printMade({ path }: Plan, next: string[]): void {
  print(printable(`Made ${slashed(path)}. Open it in a text editor, and try:\n\n  ${next.join("\n  ")}`));
}

/** The game may also be made in the folder where the sheet already lies. */
function startFromSheet(folder: string, sheet: string, { sheet: wanted = [], json }: Options): void {
  if (!liesIn(folder, sheet)) refuseUsedFolder(folder);
  const { imported, yaml, copies, warnings } = planFromSheet(folder, titleOfFolder(folder), sheet, wanted);
  const plan = planGame(folder, yaml);
  refuseInstalledPackage(plan.path);
  const copied = copyInto(folder, copies, () => create(plan));
  const next = nextSteps(plan, NEXT_STEPS_FROM_SHEET);
  const { sheets, cards } = imported;
  if (json)
    return printJson({
      files: [slashed(plan.path), ...copied],
      next,
      sheets,
      cards: { card: cards },
      diagnostics: warnings,
    });
  printWarnings(warnings);
  print(printable(`${importReport(imported, basename(sheet), copies.size - 1)}\n`));
  printMade(plan, next);
}

function start(name: string, options: Options): void {
  const { variantOf, from, sheet, json } = options;
  if (name.trim() === "" || /\p{Cc}/u.test(name))
    throw new UsageError("a name is one line of text, such as night-market");
  if (from !== undefined) return startFromSheet(name, from, options);
  if (sheet) throw new UsageError("--sheet goes with --from, which names the workbook");
  if (variantOf === undefined) refuseUsedFolder(name);
  const plan =
    variantOf === undefined ? planGame(name, starterGame(titleOfFolder(name))) : planVariant(name, variantOf);
  create(plan);
  const next = nextSteps(plan, NEXT_STEPS);
  if (json) return printJson({ files: [slashed(plan.path)], next });
  printMade(plan, next);
}

export function addNew(program: Command): void {
  program
    .command("new")
    .argument("<name>", "a new or empty folder for the game, or the name of the variant")
    .description("start a game, or a variant of one")
    .option("--variant-of <game>", "start a variant of this folder, YAML file or bundled game")
    .addOption(
      new Option("--from <sheet>", "make the game of the cards in this CSV, TSV or XLSX file").conflicts("variantOf"),
    )
    .option("--sheet <name>", "a sheet of the workbook that holds cards; may be repeated", collect)
    .option(...JSON_OPTION)
    .addHelpText(...examples("new my-game", "new my-house-rule --variant-of my-game"))
    .action(start);
}
