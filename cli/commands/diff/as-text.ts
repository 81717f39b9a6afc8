import { printable } from "../../../dsl/source.ts";
import { printSections } from "../../terminal/columns.ts";
import { printLearningNotes } from "../../terminal/learning.ts";
import { diagnosticText, paint, print } from "../../terminal/output.ts";
import { byTopic, type DiffReport, type Odds, verdictOn } from "./report.ts";
import { conclusionOf, conditionsOf, learningNotesOf, tablesByPlayers, tablesOf } from "./tables.ts";

const MOST_LINES = 16;

function printLines(lines: string[]): void {
  for (const line of lines.slice(0, MOST_LINES)) {
    const tint = line.startsWith("+") ? paint.green : line.startsWith("-") ? paint.red : paint.dim;
    print(`      ${tint(printable(line))}`);
  }
  if (lines.length > MOST_LINES) print(paint.dim(`        and ${lines.length - MOST_LINES} more`));
}

function printOdds(odds: Odds): void {
  print(`\n${printable(conditionsOf(odds.comparison))}`);
  for (const tables of [tablesOf(odds.comparison), tablesByPlayers(odds)])
    printSections(
      tables.map(({ heading, rows }) => [heading, ...rows.map(({ cells }) => cells)]),
      "lrrrrl",
    );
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
