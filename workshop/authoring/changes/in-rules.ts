import { group, union } from "d3-array";
import { diffArrays } from "diff";
import { spaced } from "../../../dsl/source.ts";
import { placeAt } from "../contents/parts.ts";
import { isHook, type Passage } from "../contents/passages.ts";
import { type Change, verbFor } from "./change.ts";

/** Past this many edits, two rules are shown whole. */
const MOST_EDITS = 400;

function codeOf(line: string): string {
  return line.replace(/("(?:\\.|[^"\\])*")|#.*/g, "$1").trimEnd();
}

/** The lines that differ, with the heading and one line round each. */
function changedLines(before: string, after: string): string[] {
  const [was = [], is = []] = [before, after].map((text) =>
    text
      .replace(/^replace /, "")
      .split("\n")
      .map(codeOf)
      .filter(Boolean),
  );
  const pieces = diffArrays(was, is, { maxEditLength: MOST_EDITS });
  const lines = pieces?.flatMap(({ added, removed, value }) =>
    value.map((line) => `${added ? "+" : removed ? "-" : " "} ${line}`),
  ) ?? [...was.map((line) => `- ${line}`), ...is.map((line) => `+ ${line}`)];
  const isShown = (index: number): boolean =>
    index === 0 || [-1, 0, 1].some((offset) => /^[+-]/.test(lines[index + offset] ?? ""));
  return lines.flatMap((line, index) => (isShown(index) ? line : isShown(index - 1) ? "  …" : []));
}

function titleOf({ is, name }: Passage): string {
  const subject = name.split(".").map(spaced).join(": ");
  if (is === "allow" || is === "forbid") return `${is === "allow" ? "option" : "restriction"} at ${name}`;
  if (is === "before" || is === "after" || is === "instead of") return `step ${is} ${subject}`;
  return `${is === "define" ? "definition" : is} ${subject}`;
}

function changeOf(before: Passage | undefined, after: Passage | undefined): Change[] {
  const passage = after ?? before;
  const isSame = before?.meaning === after?.meaning;
  if (!passage || (isSame && (before?.wording === after?.wording || after?.isRemoved))) return [];
  const [was = null, is = null] = [before, after].map((side) => (side?.isRemoved ? null : side?.text));
  if (was === null && is === null) return [];
  const title = titleOf(passage);
  const subject = isHook(passage) ? title : title.replace(" ", ": ");
  return [
    {
      path: passage.path,
      before: was,
      after: is,
      words: isSame ? `New wording in the ${title}` : `${verbFor(was, is)} ${subject}`,
      topic: passage.is === "scenario" ? "tests" : isSame ? "wording" : "rules",
      ...(after && { place: placeAt(after.span) }),
      ...(passage.is !== "scenario" && { lines: changedLines(was ?? "", is ?? "") }),
    },
  ];
}

/** Hooks have no names, so each is paired with one that means the same, or failing that with the next left over. */
function changesInGroup(before: Passage[], after: Passage[]): Change[] {
  const left = [...before];
  const matches = after.map(({ meaning }) => {
    const index = left.findIndex((old) => old.meaning === meaning);
    return index < 0 ? undefined : left.splice(index, 1)[0];
  });
  const changes = after.flatMap((passage, index) => changeOf(matches[index] ?? left.shift(), passage));
  changes.push(...left.flatMap((old) => changeOf(old, undefined)));
  const kept = matches.flatMap((match) => (match && !match.isUnordered ? match : []));
  const was = before.filter((old) => kept.includes(old));
  const moved = kept.find((passage, index) => passage.meaning !== was[index]?.meaning);
  if (!moved) return changes;
  const [first = [], second = []] = [was, kept].map((passages) => passages.map(({ text }) => text));
  const words = `The ${titleOf(moved).replace(" ", "s ")} apply in another order`;
  const lines = changedLines(first.join("\n"), second.join("\n"));
  return [...changes, { path: moved.path, before: first, after: second, words, topic: "rules", lines }];
}

export function changesInRules(before: Passage[], after: Passage[]): Change[] {
  const keyOf = (passage: Passage): string => `${passage.path} ${isHook(passage) ? passage.is : ""}`;
  const [was, is] = [group(before, keyOf), group(after, keyOf)];
  return [...union(is.keys(), was.keys())].flatMap((key) => changesInGroup(was.get(key) ?? [], is.get(key) ?? []));
}
