import { printable } from "../../dsl/diagnostic.ts";
import { paint, print, printSections } from "../terminal.ts";
import { byTopic, conclusionOf, conditionsOf, NO_CHANGES, type Report, tablesOf } from "./report.ts";

const MOST_LINES = 16;

function printLines(lines: string[]): void {
  for (const line of lines.slice(0, MOST_LINES)) {
    const tint = line.startsWith("+") ? paint.green : line.startsWith("-") ? paint.red : paint.dim;
    print(`      ${tint(printable(line))}`);
  }
  if (lines.length > MOST_LINES) print(paint.dim(`        and ${lines.length - MOST_LINES} more`));
}

export function printReport({ title, notes, changes, comparison }: Report): void {
  print(paint.bold(printable(title)));
  for (const note of notes) print(printable(note));
  if (changes.length === 0) print(`\n${NO_CHANGES}`);
  for (const group of byTopic(changes)) {
    print(`\n${paint.bold(group.title)}`);
    for (const { words, lines = [] } of group.changes) {
      print(`  ${printable(words)}`);
      printLines(lines);
    }
  }
  if (!comparison) return;
  print(`\n${printable(conditionsOf(comparison))}`);
  printSections(
    tablesOf(comparison).map(({ heading, rows }) => [heading, ...rows.map(({ cells }) => cells)]),
    "lrrrrl",
  );
  print(`\n${conclusionOf(comparison)}`);
}
