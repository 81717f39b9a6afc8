import { printable } from "../../../dsl/source.ts";
import { printSections } from "../../terminal/columns.ts";
import { printLearningNotes } from "../../terminal/learning.ts";
import { diagnosticText, paint, print } from "../../terminal/output.ts";
import { printFailure, printPanelVerdict, printSentences } from "../../terminal/panel.ts";
import { CHANGES_IN_PLAY, failuresIn, panelReportOf } from "./panel-report.ts";
import { byTopic, type DiffReport, type Odds, type PanelOdds, verdictOn } from "./report.ts";
import { conclusionOf, conditionsOf, type FigureTable, learningNotesOf, tablesByPlayers, tablesOf } from "./tables.ts";

const MOST_LINES = 16;

function printLines(lines: string[]): void {
  for (const line of lines.slice(0, MOST_LINES)) {
    const tint = line.startsWith("+") ? paint.green : line.startsWith("-") ? paint.red : paint.dim;
    print(`      ${tint(printable(line))}`);
  }
  if (lines.length > MOST_LINES) print(paint.dim(`        and ${lines.length - MOST_LINES} more`));
}

function printTables(tables: readonly FigureTable[]): void {
  printSections(
    tables.map(({ heading, rows }) => [heading, ...rows.map(({ cells }) => cells)]),
    "lrrrrl",
  );
}

/** `title` says which of several reports it belongs to. The headline comes last, where the eye is when the command ends. */
export function printPanel(panel: PanelOdds, title?: string): void {
  const report = panelReportOf(panel);
  print(`\n${title === undefined ? "" : `${paint.bold(printable(title))}\n`}${report.conditions}`);
  printTables(report.tables);
  if (panel.changesInPlay.length > 0) print(`\n${paint.bold(CHANGES_IN_PLAY)}`);
  printSentences(panel.changesInPlay);
  printLearningNotes(report.learningNotes);
  printPanelVerdict(report);
  for (const failure of failuresIn(panel)) printFailure(failure);
}

function printOdds(odds: Odds): void {
  print(`\n${printable(conditionsOf(odds.comparison))}`);
  printTables(tablesOf(odds.comparison));
  printTables(tablesByPlayers(odds));
  print(`\n${conclusionOf(odds)}`);
  printLearningNotes(learningNotesOf(odds));
}

export function printReport(report: DiffReport): void {
  const { title, notes, changes, odds, diagnostics = [] } = report;
  const verdict = verdictOn(report);
  print(paint.bold(printable(title)));
  for (const note of notes) print(printable(note));
  if (verdict) print(`\n${verdict}`);
  for (const diagnostic of diagnostics) print(`\n${diagnosticText(diagnostic)}`);
  for (const group of byTopic(changes)) {
    print(`\n${paint.bold(group.title)}`);
    for (const { words, lines = [] } of group.changes) {
      print(`  ${printable(words)}`);
      printLines(lines);
    }
  }
  if (odds) printOdds(odds);
}
