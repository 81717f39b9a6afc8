import { printable } from "../../dsl/diagnostic.ts";
import {
  byTopic,
  conclusionOf,
  conditionsOf,
  type FigureTable,
  type Item,
  NO_CHANGES,
  type Report,
  tablesOf,
} from "./report.ts";

/** GitHub takes 65,536 characters in a comment, and the figures must still fit. */
const ROOM_FOR_CHANGES = 15_000;
const WORD_JOINER = "\u2060";

/** A designer's words must not become markup, a link, an emoji, or a mention of a person or an issue. */
function escaped(text: string): string {
  return printable(text.replace(/\s+/g, " "))
    .replace(/[\\`*_[\]<>|~&$#!]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/[@#]|:(?=\S)|(?<=www)\./gi, `$&${WORD_JOINER}`);
}

function itemOf({ words, lines = [] }: Item): string {
  const code = lines.map(printable);
  const longest = (code.join("\n").match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  const block = code.length > 0 ? [`${fence}diff`, ...code, fence] : [];
  return [`- ${escaped(words)}`, ...block.map((line) => `  ${line}`)].join("\n");
}

function listOf(changes: Item[]): string {
  let room = ROOM_FOR_CHANGES;
  const items = changes.map(itemOf).filter((item) => (room -= item.length) > 0);
  return [...items, ...(items.length < changes.length ? [`- and ${changes.length - items.length} more`] : [])].join(
    "\n",
  );
}

function tableOf({ heading, rows }: FigureTable): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const body = rows.map(({ cells: [name = "", ...figures], isReal }) =>
    line([escaped(name), ...figures].map((cell) => (isReal && cell ? `**${cell}**` : cell))),
  );
  return [line(heading), "|---|--:|--:|--:|--:|---|", ...body].join("\n");
}

export function markdownOf({ title, notes, changes, comparison }: Report): string {
  const lists = byTopic(changes).flatMap((group) =>
    group.topic === "rules"
      ? [`### ${group.title}`, listOf(group.changes)]
      : [`<details><summary>${group.title} (${group.changes.length})</summary>`, listOf(group.changes), "</details>"],
  );
  const figures = comparison
    ? [
        "### Balance",
        conclusionOf(comparison),
        ...tablesOf(comparison).map(tableOf),
        `${escaped(conditionsOf(comparison))}.`,
      ]
    : [];
  return [
    `## ${escaped(title)}`,
    ...notes.map(escaped),
    ...(changes.length > 0 ? lists : [NO_CHANGES]),
    ...figures,
  ].join("\n\n");
}
