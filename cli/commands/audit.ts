import type { Command } from "commander";
import { counted, printable } from "../../dsl/source.ts";
import {
  type Audit,
  type AuditOptions,
  audit,
  auditCaption,
  CHECKS,
  DEFAULT_RIVAL,
  type Finding,
  isFault,
  MOST_AUDITED_GAMES,
} from "../../workshop/lab.ts";
import { learningNotes } from "../../workshop/simulation.ts";
import { saveInTempFolder } from "../files/records.ts";
import { makeTempFolder } from "../files/writing.ts";
import { EXIT } from "../terminal/failures.ts";
import { printLearningNotes } from "../terminal/learning.ts";
import { asArgument, paint, print, printJson, printStderr, printTitle, terminalWidth } from "../terminal/output.ts";
import { wrapped } from "../terminal/text-blocks.ts";
import { type LabOptions, openLab } from "./common/lab.ts";
import { withBotsAndWorkers, withWholeRuns } from "./common/many-games.ts";
import { examples, gameCommand, wholeNumber } from "./common/options.ts";

function printWrapped(text: string, indent: string, colour: (line: string) => string = String): void {
  for (const line of wrapped(printable(text), terminalWidth(process.stdout) - indent.length))
    print(indent + colour(line));
}

function printAudit({ findings, unjudged, clean }: Audit): void {
  let folder: string | undefined;
  const replayOf = ({ record, check }: Finding, at: number): string | undefined => {
    if (!record) return undefined;
    const path = saveInTempFolder(record, `${at + 1}-${check}`, (folder ??= makeTempFolder()));
    return `houserules replay ${asArgument(path)}`;
  };
  for (const [at, finding] of findings.entries()) {
    const { check, message, evidence, place } = finding;
    if (check !== findings[at - 1]?.check)
      print(`\n${paint.bold((isFault(finding) ? paint.red : paint.yellow)(CHECKS[check]))}`);
    printWrapped(message, "  ");
    printWrapped(evidence, "    ");
    for (const line of [place && printable(`${place.file}:${place.line}`), replayOf(finding, at)])
      if (line) print(`    ${paint.dim(line)}`);
  }
  if (unjudged.length > 0) print(`\n${paint.bold("Not judged")}`);
  for (const { check, reason } of unjudged) printWrapped(`${CHECKS[check]}: ${reason}`, "  ");
  if (clean.length > 0) print(`\n${paint.bold("Looked for, and not found")}`);
  for (const check of clean) print(`  ${CHECKS[check]}`);
  print(`\n${findings.length > 0 ? counted(findings.length, "finding") : "No findings"}.`);
}

async function run(name: string, flags: LabOptions & AuditOptions): Promise<void> {
  const opened = openLab(name, flags);
  const result = await withWholeRuns(flags, (context) => audit({ ...opened, ...context }, flags));
  if (!result) return;
  if (result.interrupted) printStderr(`Stopped after ${counted(result.games, "game")}.`);
  else if (result.findings.some(isFault)) process.exitCode = EXIT.failed;
  if (flags.json)
    return printJson({ ...result, findings: result.findings.map((finding) => ({ ...finding, example: undefined })) });
  printTitle(opened.game);
  print(auditCaption(result));
  printLearningNotes(learningNotes(result.learning));
  printAudit(result);
}

export function addAudit(program: Command): void {
  withBotsAndWorkers(gameCommand(program, "audit"))
    .description("play many games, and list the design's flaws")
    .option(
      "--games <n>",
      "how many games to play (default: up to 20,000, by their length)",
      wholeNumber(1, MOST_AUDITED_GAMES),
    )
    .option("--rival <bot>", `the bot whose figures are compared (default: ${DEFAULT_RIVAL})`)
    .option("--rival-games <n>", "how many games the rival plays; 0 leaves it out (default: a few)", wholeNumber(0))
    .addHelpText(...examples("audit my-game --players 4"))
    .action(run);
}
