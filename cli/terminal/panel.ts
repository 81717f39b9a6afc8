import { printable, type RulesError } from "../../dsl/source.ts";
import { PlayError } from "../../interpreter/match.ts";
import type { PanelVerdict } from "../../workshop/simulation.ts";
import { replayAdvice } from "./failures.ts";
import { diagnosticText, paint, print, terminalWidth } from "./output.ts";
import { wrapped } from "./text-blocks.ts";

function lines(text: string, indent = 0): string[] {
  return wrapped(printable(text), terminalWidth(process.stdout) - indent);
}

/** As a list, set in from the margin. */
export function printSentences(sentences: readonly string[]): void {
  for (const sentence of sentences) print(`  ${lines(sentence, 4).join("\n    ")}`);
}

export function printPanelVerdict({ headline, evidence, notes }: Omit<PanelVerdict<unknown>, "shown">): void {
  print(`\n${lines(headline).map(paint.bold).join("\n")}`);
  printSentences(evidence);
  for (const note of notes) print(lines(note).join("\n"));
}

/** For rules that went wrong with one kind of player, after the others' figures. */
export function printFailure(failure: RulesError): void {
  for (const diagnostic of failure.diagnostics) print(`\n${diagnosticText(diagnostic)}`);
  if (failure instanceof PlayError) print(`\n${replayAdvice(failure)}`);
}
