import { counted } from "../../../dsl/source.ts";
import type { Change } from "./change.ts";

const LONGEST_SUBJECT = 72;

function subjectOf(leading: string[]): string {
  for (let told = Math.min(leading.length, 3); told > 0; told--) {
    const rest = leading.length - told;
    const subject = `${leading.slice(0, told).join("; ")}${rest > 0 ? `, and ${counted(rest, "more change")}` : ""}`;
    if (subject.length <= LONGEST_SUBJECT) return subject;
  }
  return `${leading[0]?.slice(0, LONGEST_SUBJECT - 1)}…`;
}

/** A subject from the changes that matter most, and a list of all of them unless the subject says it all. Empty if there are none. */
export function commitMessage(changes: readonly Change[]): string {
  const [first] = changes;
  if (!first) return "";
  const leading = changes.filter(({ topic }) => topic === first.topic);
  const subject = subjectOf(leading.map(({ words }) => words.replace(/^(New [^(]*) \(.*/, "$1")));
  if (changes.every(({ words }) => subject.includes(words))) return subject;
  return [subject, "", ...changes.map(({ words }) => `- ${words}`)].join("\n");
}
