import type { Problems } from "./problems.ts";
import type { SourceFile, Span } from "./spans.ts";
import { capitalised } from "./wording.ts";

export const RESAVE_HINT = "to be sure of every letter, save it again as UTF-8 (in Excel, as “CSV UTF-8”)";

/** The first word that has such a letter, or as much of it as is worth quoting. */
function wordWith(letter: RegExp, text: string): { start: number; end: number } {
  const at = Math.max(0, text.search(letter));
  const before = /[^\s,;"]*$/.exec(text.slice(Math.max(0, at - 20), at))?.[0] ?? "";
  const after = /^[^\s,;"]*/.exec(text.slice(at, at + 20))?.[0] ?? "";
  return { start: at - before.length, end: at + after.length };
}

const BEYOND_ASCII = /[^\p{ASCII}\s]/u;

/** Follows a file's name. It quotes a word, by which a designer can tell at a glance whether the guess was right. */
export function assumptionNote(text: string, encoding: string): string {
  const { start, end } = wordWith(BEYOND_ASCII, text);
  const example = BEYOND_ASCII.test(text) ? `, which gives \`${text.slice(start, end)}\`` : "";
  return `is not saved as Unicode, so it was read as ${capitalised(encoding)}${example}`;
}

/** Warns of a file whose letters may not be those that were typed. */
export function reportDoubtfulLetters(file: SourceFile, assumed: string | undefined, problems: Problems): void {
  const spanOf = (letter: RegExp): Span => ({ file, ...wordWith(letter, file.text) });
  if (assumed) problems.warning(spanOf(BEYOND_ASCII), `this file ${assumptionNote(file.text, assumed)}`, RESAVE_HINT);
  else if (file.text.includes("\uFFFD"))
    problems.warning(
      spanOf(/\uFFFD/),
      "a letter was lost here, when a program opened this file in the wrong encoding",
      "open the original in its own encoding and save it as UTF-8, or type the letter again",
    );
}
