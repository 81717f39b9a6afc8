import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { isYaml, printable, UsageError } from "../../dsl/source.ts";
import { DEFAULT_TRIES, MOST_TRIES, type TuneOptions, type Tuning, tune, verdictOf } from "../../workshop/lab.ts";
import { isBundled } from "../files/installed.ts";
import { namedFile } from "../files/locate.ts";
import { checkNew } from "../files/overwrite.ts";
import { displayPath, slashed } from "../files/paths.ts";
import { checkWritable, freePath, writeFile } from "../files/writing.ts";
import { printSections } from "../terminal/columns.ts";
import { EXIT } from "../terminal/failures.ts";
import { printLearningNotes } from "../terminal/learning.ts";
import { asArgument, paint, print, printJson, printTitle } from "../terminal/output.ts";
import { type LabOptions, openLab } from "./common/lab.ts";
import { gamesOption, withBotsAndWorkers, withWholeRuns } from "./common/many-games.ts";
import { collect, examples, gameCommand, wholeNumber } from "./common/options.ts";

interface TuneFlags extends LabOptions, Omit<TuneOptions, "vary" | "target"> {
  target?: string;
  vary?: string[];
  out?: string;
  force?: boolean;
}

/** Among the game's variants, or here for a bundled game, under the first name that is free. */
function usualPath(game: string): string {
  const file = namedFile(game);
  return freePath(isBundled(file) ? "tuned" : displayPath(join(dirname(file), "variants", "tuned")), ".yaml");
}

function checkFree({ out, force }: TuneFlags): void {
  if (out === undefined) return;
  checkWritable(out);
  if (!isYaml(out)) throw new UsageError(`a variant is a YAML file: write ${out}.yaml`);
  checkNew(out, force);
}

function asJson({ status, changes, words, goals, confirmation, bots, tried, failed, possible }: Tuning): object {
  const expectations = goals.map(({ text, member, before, after, isMet }) => ({
    expectation: text,
    ...member,
    before,
    after,
    isMet,
  }));
  const interrupted = status === "stopped" || undefined;
  return { status, changes, words, goals: expectations, confirmation, bots, tried, failed, possible, interrupted };
}

function printVerdict(tuning: Tuning): void {
  const { headline, changes, table, source, notes } = verdictOf(tuning);
  print(tuning.status === "reached" ? paint.green(headline) : paint.yellow(headline));
  if (changes.length > 0) print(printable(`\n${changes.map((change) => `  ${change}`).join("\n")}`));
  printSections([table], "lrrrl");
  print(`\n${source}`);
  printLearningNotes(notes);
}

async function run(name: string, flags: TuneFlags): Promise<void> {
  const opened = openLab(name, flags);
  checkFree(flags);
  const tuning = await withWholeRuns(flags, (context) =>
    tune({ ...opened, ...context }, { target: "", vary: [], ...flags }),
  );
  if (!tuning) return;
  if (!flags.json) {
    printTitle(opened.game);
    printVerdict(tuning);
  }
  const file = tuning.variant && slashed(flags.out ?? usualPath(name));
  if (file && tuning.variant) {
    // The search takes a while, in which the file may have been made.
    checkFree(flags);
    writeFile(file, tuning.variant, { makesFolder: true });
  }
  if (flags.json) printJson({ name: opened.game.name, ...asJson(tuning), files: file ? [file] : [] });
  else if (file) {
    const { variants, set } = opened.game.origin;
    const words = [
      opened.game.origin.game,
      ...[...variants, file].flatMap((each) => ["--variant", each]),
      ...set.flatMap((each) => ["--set", each]),
    ];
    const rules = words.map(asArgument).join(" ");
    print(`Wrote ${printable(file)}. To try it: houserules simulate ${rules}`);
    print(`It may undo a ruling, so run the game's tests on it: houserules test ${rules}`);
  }
  if (tuning.status === "out of reach") process.exitCode = EXIT.failed;
}

export function addTune(program: Command): void {
  const players = new Option(
    "--players <counts>",
    "such as 4, 4..6 or all (default: the usual number, or all with a panel)",
  );
  withBotsAndWorkers(gameCommand(program, "tune", { players }))
    .description("search for the smallest change that meets a target, and write it as a variant")
    .option("--target <words>", 'such as "humans win 50%, in at most 8 days"; leave it out for suggestions')
    .option("--vary <path[=values]>", "a value that may change; * stands for any name; may be repeated", collect)
    .addOption(gamesOption("how many games for each candidate", "sample", 2))
    .option("--tries <n>", "how many candidates to try at most", wholeNumber(2, MOST_TRIES), DEFAULT_TRIES)
    .option("--most-changes <n>", "how many values may change at once", wholeNumber(1))
    .option("--out <file>", "the variant to write (default: a new tuned.yaml)")
    .option("--force", "replace the file named by --out")
    .addHelpText(...examples('tune my-game --target "player 1 wins about 40%" --vary "cards.card.*.count=3..8"'))
    .action(run);
}
