import { type Command, Option } from "commander";
import { groups } from "d3-array";
import { counted, printable, UsageError } from "../../dsl/source.ts";
import {
  BOTS_AXIS,
  type Sweep,
  type SweepCell,
  sweep,
  sweepCaption,
  sweepNotes,
  sweepReport,
  sweepRows,
  sweepTable,
} from "../../workshop/lab.ts";
import { isSweepFile } from "../files/output-signatures.ts";
import { checkReplaceable, FORCE_OPTION, writeOutput } from "../files/overwrite.ts";
import { slashed } from "../files/paths.ts";
import { checkWritable, writeFile } from "../files/writing.ts";
import { columns } from "../terminal/columns.ts";
import { EXIT } from "../terminal/failures.ts";
import { printLearningNotes } from "../terminal/learning.ts";
import { paint, print, printJson, printNotice, printStderr, printTitle, titleOf } from "../terminal/output.ts";
import { writeSheet } from "./common/csv.ts";
import { type LabOptions, openLab } from "./common/lab.ts";
import { gamesOption, withBotsAndWorkers, withWholeRuns } from "./common/many-games.ts";
import { collect, examples, gameCommand } from "./common/options.ts";

interface SweepFlags extends LabOptions {
  vary?: string[];
  players?: string;
  csv?: string | true;
  html?: string;
  force?: boolean;
}

function printTable(result: Sweep): void {
  const { heading, rows } = sweepTable(result);
  const [top = "", ...lines] = columns([heading, ...rows.map(({ cells }) => cells)], "r".repeat(heading.length));
  print(`${sweepCaption(result)}\n\n${paint.bold(top)}`);
  for (const [at, { isNow, failure }] of rows.entries()) {
    const remark = failure === undefined ? "" : paint.red(printable(`  the rules fail: ${failure}`));
    print(`${lines[at]}${remark}${isNow ? paint.dim("  ← now") : ""}`);
  }
  printLearningNotes(sweepNotes(result));
}

/** On a panel, a cell has the random bots' figures, and each member's under `panel`. */
function cellAsJson(cells: readonly SweepCell[]): object {
  const figures = cells.map(({ error, member: _member, at: _at, ...cell }) => ({ ...cell, diagnostic: error }));
  const at = { ...cells[0]!.at, [BOTS_AXIS]: undefined };
  return {
    at,
    ...figures[0],
    panel: cells[0]!.member && cells.map(({ member }, place) => ({ ...member, ...figures[place] })),
  };
}

function asJson({ name, games, seed, bots, axes, cells, interrupted }: Sweep, files: string[]): object {
  const varied = axes.filter(({ id }) => id !== BOTS_AXIS);
  const places = groups(cells, ({ at }) => JSON.stringify(varied.map(({ id }) => at[id])));
  const played = varied.length < axes.length ? ["random"] : bots;
  return {
    name,
    games,
    seed,
    bots: played,
    axes: varied,
    cells: places.map(([, own]) => cellAsJson(own)),
    files,
    interrupted,
  };
}

async function run(name: string, flags: SweepFlags): Promise<void> {
  const { vary = [], csv, html } = flags;
  const opened = openLab(name, flags);
  if (csv === true && flags.json) throw new UsageError("--json and --csv cannot both be printed: give --csv a file");
  const files = [csv, html].filter((path) => typeof path === "string").map(slashed);
  files.forEach(checkWritable);
  const writer = { command: "sweep", force: flags.force, hasSignature: isSweepFile, notify: printNotice };
  checkReplaceable(files, writer);
  const result = await withWholeRuns(flags, (context) => sweep({ ...opened, ...context }, { ...flags, vary }));
  if (!result) return;
  if (csv === true) writeSheet(csv, sweepRows(result));
  else if (csv) writeOutput(csv, writer, () => writeSheet(csv, sweepRows(result)));
  if (html) writeOutput(html, writer, () => writeFile(html, sweepReport({ ...result, name: titleOf(opened.game) })));
  if (flags.json) printJson(asJson(result, files));
  else if (csv !== true) {
    printTitle(opened.game);
    printTable(result);
  }
  for (const path of files) printStderr(`Wrote ${printable(path)}`);
  if (result.interrupted) printStderr(`Stopped after ${counted(result.cells.length, "cell")}.`);
  else if (result.cells.every(({ error }) => error)) process.exitCode = EXIT.failed;
}

export function addSweep(program: Command): void {
  const players = new Option(
    "--players <counts>",
    "such as 4, 4..6 or all (default: the usual number, or all with no --vary)",
  );
  withBotsAndWorkers(gameCommand(program, "sweep", { players }))
    .description("show the odds across ranges of one or two values, and across numbers of players")
    .option("--vary <path=values>", "a value and its range, such as params.goal=10..50:5; at most twice", collect)
    .addOption(gamesOption("how many games for each cell", "sample"))
    .option("--csv [file]", "write the figures for a spreadsheet; with no file, print them")
    .option("--html <file>", "also write a report with charts")
    .option(...FORCE_OPTION)
    .addHelpText(...examples("sweep my-game --vary params.rounds=1..4 --players 2..4 --html rounds.html"))
    .action(run);
}
