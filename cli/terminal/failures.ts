import { counted, printable, RulesError, UsageError } from "../../dsl/source.ts";
import { PlayError, ReplayError } from "../../interpreter/match.ts";
import { TreeTooLargeError } from "../../workshop/simulation.ts";
import { diskErrorText } from "../files/disk.ts";
import { displayPath } from "../files/paths.ts";
import { saveInTempFolder } from "../files/records.ts";
import { asArgument, diagnosticText, printJson, printNotice, printStderr } from "./output.ts";

export const EXIT = { fine: 0, failed: 1, usage: 2, interrupted: 130 } as const;

/** What the user can be told of an error, or undefined for a bug of ours. A disk that refuses is no bug. */
function messageOf(error: unknown): string | undefined {
  if (error instanceof UsageError || error instanceof ReplayError || error instanceof TreeTooLargeError)
    return error.message;
  const { syscall, path } = (error ?? {}) as NodeJS.ErrnoException;
  return syscall && path ? `${displayPath(path)} cannot be used: ${diskErrorText(error)}` : undefined;
}

/** Says how to see the game in which the rules went wrong. */
export function replayAdvice({ record }: PlayError, path?: string): string {
  const where = `This happened in a game of ${counted(record.players, "player")}.`;
  try {
    return `${where} To watch it: houserules replay ${asArgument(path ?? saveInTempFolder(record, "failed"))} --trace`;
  } catch (error) {
    const message = messageOf(error);
    if (message === undefined) throw error;
    return `${where} Its record is not kept, since ${printable(message)}.`;
  }
}

export function printDiagnostics({ diagnostics }: RulesError): void {
  printStderr(diagnostics.map((diagnostic) => diagnosticText(diagnostic, process.stderr)).join("\n\n"));
}

/** Shows an error that the user can act on, and gives the exit status. Any other is a bug of ours, and is thrown on. */
export function reportFailure(error: unknown, json: boolean): number {
  if (error instanceof RulesError) {
    if (json)
      printJson({ diagnostics: error.diagnostics, ...(error instanceof PlayError && { record: error.record }) });
    else printDiagnostics(error);
    if (!json && error instanceof PlayError) printStderr(`\n${replayAdvice(error)}`);
    return EXIT.failed;
  }
  const message = messageOf(error);
  if (message === undefined) throw error;
  if (json) printJson({ error: message });
  printNotice(`error: ${message}`);
  return error instanceof ReplayError || error instanceof TreeTooLargeError ? EXIT.failed : EXIT.usage;
}
