import type { Command } from "commander";
import { printable } from "../../dsl/diagnostic.ts";
import { writeDelimited } from "../../dsl/spreadsheet/delimited.ts";
import { counted } from "../../dsl/wording.ts";
import { sweepReport } from "../../workshop/lab/sweep/report.ts";
import { type Sweep, sweep } from "../../workshop/lab/sweep/sweep.ts";
import { sweepCaption, sweepRows, sweepTable } from "../../workshop/lab/sweep/tables.ts";
import { writeText } from "../disk.ts";
import { EXIT } from "../failures.ts";
import { checkWritable, type LabOptions, labCommand, openLab, printHeading, study } from "../lab.ts";
import { another, wholeNumber } from "../options.ts";
import { columns, paint, print, printAside, printJson } from "../terminal.ts";

interface SweepFlags extends LabOptions {
  vary?: string[];
  players?: string;
  csv?: string;
  html?: string;
}

function printTable(result: Sweep): void {
  const { heading, rows } = sweepTable(result);
  const [top = "", ...lines] = columns([heading, ...rows.map(({ cells }) => cells)], "r".repeat(heading.length));
  print(`${sweepCaption(result)}\n\n${paint.bold(top)}`);
  for (const [at, { isNow, failure }] of rows.entries()) {
    const remark = failure === undefined ? "" : paint.red(printable(`  the rules fail: ${failure}`));
    print(`${lines[at]}${remark}${isNow ? paint.dim("  ← now") : ""}`);
  }
}

async function run(name: string, flags: SweepFlags): Promise<void> {
  const { vary = [], csv, html } = flags;
  const opened = openLab(name, flags);
  for (const path of [csv, html]) checkWritable(path);
  const result = await study(flags, (bench) => sweep({ ...opened, bench }, { ...flags, vary }));
  if (!result) return;
  if (csv) writeText(csv, writeDelimited(sweepRows(result)));
  if (html) writeText(html, sweepReport(result));
  if (flags.json) printJson(result);
  else {
    printHeading(opened.game);
    printTable(result);
  }
  for (const path of [csv, html]) if (path) printAside(`Wrote ${printable(path)}`);
  if (result.interrupted) printAside(`Stopped after ${counted(result.cells.length, "cell")}.`);
  else if (result.cells.every(({ error }) => error)) process.exitCode = EXIT.failed;
}

export function addSweep(program: Command): void {
  labCommand(program, "sweep")
    .description("show the odds across ranges of one or two values, and across numbers of players")
    .option("--vary <path=values>", "a value and its range, such as params.goal=10..50:5; at most twice", another)
    .option("--players <counts>", "such as 4, 4..6 or all (default: the usual number, or all with no --vary)")
    .option("--games <n>", "how many games for each cell (default: 2000, or 100 with a search bot)", wholeNumber(1))
    .option("--csv <file>", "also write the figures for a spreadsheet")
    .option("--html <file>", "also write a report with charts")
    .addHelpText(
      "after",
      "\nExample:\n  houserules sweep my-game --vary params.goal=20..30 --players 2..4 --html goals.html",
    )
    .action(run);
}
