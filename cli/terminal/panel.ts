import { printable, type RulesError } from "../../dsl/source.ts";
import { PlayError } from "../../interpreter/match.ts";
import type { PanelVerdict } from "../../workshop/simulation.ts";
import { replayAdvice } from "./failures.ts";
import { diagnosticText, paint, print, terminalWidth } from "./output.ts";
import { wrapped } from "./text-blocks.ts";

export function printPanelVerdict({ headline, evidence, notes }: Omit<PanelVerdict<unknown>, "shown">): void {
  const lines = (text: string, indent = 0): string[] => wrapped(printable(text), terminalWidth(process.stdout) - indent);
  print(`\n${lines(headline).map(paint.bold).join("\n")}`);
  for (const sentence of evidence) print(`  ${lines(sentence, 4).join("\n    ")}`);
  for (const note of notes) print(lines(note).join("\n"));
}

/** For rules that went wrong with one kind of player, after the others' figures. */
export function printFailure(failure: RulesError): void {
  for (const diagnostic of failure.diagnostics) print(`\n${diagnosticText(diagnostic)}`);
  if (failure instanceof PlayError) print(`\n${replayAdvice(failure)}`);
}
