import { printable } from "../../dsl/source.ts";

/** GitHub takes 65,536 characters in a comment. */
export const COMMENT_ROOM = 64_000;
const WORD_JOINER = "\u2060";

/** A designer's words must not become markup, a link, an emoji, or a mention of a person or an issue. */
export function escaped(text: string): string {
  return printable(text.replace(/\s+/g, " "))
    .replace(/[\\`*_[\]<>|~&$#!]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/[@#]|:(?=\S)|(?<=www)\./gi, `$&${WORD_JOINER}`);
}

export function fenced(lines: readonly string[], language: string): string[] {
  const code = lines.map(printable);
  const longest = (code.join("\n").match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return code.length > 0 ? [`${fence}${language}`, ...code, fence] : [];
}
