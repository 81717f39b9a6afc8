import type { Diagnostic } from "../source/diagnostic.ts";
import { linesOf, type TextRange } from "./positions.ts";

/** Puts `text` in place of a stretch of a line. */
export interface QuickFix extends TextRange {
  title: string;
  text: string;
}

/** `fro each` is mended by `for each`, of which the `each` is already there. */
function withoutWordsThatFollow(replacement: string, rest: string): string {
  const words = replacement.split(" ");
  const following = `${rest.trim().split(/\s+/).join(" ")} `;
  const kept = words.findIndex((_, at) => at > 0 && following.startsWith(`${words.slice(at).join(" ")} `));
  return kept < 0 ? replacement : words.slice(0, kept).join(" ");
}

/** The fixes for a diagnostic, the likeliest first. There are none once its line has changed. */
export function quickFixes(found: Diagnostic, text: string): QuickFix[] {
  const { file, line, column, length, source, replacements = [], insertions } = found;
  if ((replacements.length === 0 && !insertions) || linesOf(text)[line - 1] !== source) return [];
  const lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  if (insertions)
    return insertions.map((each) => ({ ...each, file, length: 0, text: each.text.replace("\n", lineBreak) }));
  const rest = source.slice(column - 1 + length);
  return replacements.map((replacement) => ({
    file,
    line,
    column,
    length,
    title: `Change to “${replacement}”`,
    text: withoutWordsThatFollow(replacement, rest),
  }));
}

export function withFix(text: string, { line, column, length, text: replacement }: QuickFix): string {
  const breaks = [...text.matchAll(/\r\n?|\n/g)];
  const above = breaks[line - 2];
  const start = (above ? above.index + above[0].length : 0) + column - 1;
  return text.slice(0, start) + replacement + text.slice(start + length);
}
