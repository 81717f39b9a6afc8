import { type Command, Option } from "commander";
import { counted, printable } from "../../dsl/source.ts";
import {
  type Audit,
  type AuditOptions,
  audit,
  DEFAULT_RIVAL,
  isFault,
  MOST_AUDITED_GAMES,
  reportAsHtml,
  reportAsMarkdown,
  reportOn,
} from "../../workshop/lab.ts";
import { isAuditFile } from "../files/output-signatures.ts";
import { checkReplaceable, FORCE_OPTION, writeOutput } from "../files/overwrite.ts";
import { slashed } from "../files/paths.ts";
import { checkWritable, writeFile } from "../files/writing.ts";
import { EXIT } from "../terminal/failures.ts";
import { print, printJson, printNotice, printStderr, printTitle, titleOf } from "../terminal/output.ts";
import { ReportText } from "./audit/as-text.ts";
import { type LabOptions, openLab } from "./common/lab.ts";
import { WORKERS_OPTION, withWholeRuns } from "./common/many-games.ts";
import { commaList, examples, gameCommand, wholeNumber } from "./common/options.ts";

interface AuditFlags extends LabOptions, AuditOptions {
  markdown?: boolean;
  html?: string;
  force?: boolean;
}

/** It goes to standard error, so that the report itself still opens with what matters most. */
function showFirstLook(soFar: Audit): void {
  if (soFar.panel?.length !== 1) return;
  printStderr(new ReportText(process.stderr).firstLook(reportOn(soFar, true), soFar.games).join("\n"));
}

async function run(name: string, flags: AuditFlags): Promise<void> {
  const { json, markdown } = flags;
  const opened = openLab(name, flags);
  const { game } = opened;
  const files = flags.html === undefined ? [] : [slashed(flags.html)];
  files.forEach(checkWritable);
  const writer = { command: "audit", force: flags.force, hasSignature: isAuditFile, notify: printNotice };
  checkReplaceable(files, writer);
  const options = { ...flags, onPart: json ? undefined : showFirstLook };
  const result = await withWholeRuns(flags, (context) => audit({ ...opened, ...context }, options));
  if (!result) return;
  if (result.interrupted) printStderr(`Stopped after ${counted(result.games, "game")}.`);
  else if (result.findings.some(isFault)) process.exitCode = EXIT.failed;
  const report = reportOn(result);
  if (json) printJson(result);
  else if (markdown) print(reportAsMarkdown(report, titleOf(game), game));
  else {
    printTitle(game);
    print(new ReportText(process.stdout).whole(report).join("\n"));
  }
  for (const path of files) {
    writeOutput(path, writer, () => writeFile(path, reportAsHtml(report, titleOf(game), game)));
    printStderr(`Wrote ${printable(path)}`);
  }
}

export function addAudit(program: Command): void {
  gameCommand(program, "audit")
    .description("have bots playtest a game, and report on its flaws")
    .option(
      "--bots <names>",
      "random for a quick look, panel:10 for a short training, or any bots by themselves (default: panel)",
      commaList,
    )
    .option(...WORKERS_OPTION)
    .option(
      "--games <n>",
      "how many games each kind of bot plays (default: up to 20,000, by their length)",
      wholeNumber(1, MOST_AUDITED_GAMES),
    )
    .option("--rival <bot>", `the bot whose figures are compared (default: ${DEFAULT_RIVAL}, or none with the panel)`)
    .option("--rival-games <n>", "how many games the rival plays; 0 leaves it out (default: a few)", wholeNumber(0))
    .addOption(new Option("--markdown", "write it for a pull request").conflicts("json"))
    .option("--html <file>", "also write the whole report as one file, with charts")
    .option(...FORCE_OPTION)
    .addHelpText(...examples("audit my-game --players 4 --html report.html", "audit my-game --bots random"))
    .action(run);
}
