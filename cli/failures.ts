import { printable, RulesError, UsageError } from "../dsl/diagnostic.ts";
import { counted } from "../dsl/wording.ts";
import { PlayError, ReplayError } from "../interpreter/match.ts";
import { TreeTooLargeError } from "../workshop/explore.ts";
import { saveAside } from "./records.ts";
import { asArgument, framed, printAside, printJson } from "./terminal.ts";

export const EXIT = { fine: 0, failed: 1, usage: 2, interrupted: 130 } as const;

/** Says how to see the game in which the rules went wrong. */
export function replayAdvice({ record }: PlayError, path = saveAside(record, "failed")): string {
  return `This happened in a game of ${counted(record.players, "player")}. To watch it: houserules replay ${asArgument(path)} --trace`;
}

export function printDiagnostics({ diagnostics }: RulesError): void {
  printAside(diagnostics.map((diagnostic) => framed(diagnostic, process.stderr)).join("\n\n"));
}

/** Shows an error that the user can act on, and gives the exit status. Any other is a bug of ours, and is thrown on. */
export function reportFailure(error: unknown, json: boolean): number {
  if (error instanceof RulesError) {
    if (json)
      printJson({ diagnostics: error.diagnostics, ...(error instanceof PlayError && { record: error.record }) });
    else printDiagnostics(error);
    if (!json && error instanceof PlayError) printAside(`\n${replayAdvice(error)}`);
    return EXIT.failed;
  }
  if (!(error instanceof UsageError || error instanceof ReplayError || error instanceof TreeTooLargeError)) throw error;
  if (json) printJson({ error: error.message });
  printAside(`error: ${printable(error.message)}`);
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}
