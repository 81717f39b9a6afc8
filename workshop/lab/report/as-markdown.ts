import { printable } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { percent } from "../../format/figures.ts";
import { COMMENT_ROOM, escaped, fenced } from "../../format/markdown.ts";
import type { Pointers } from "./blocks.ts";
import {
  type Item,
  piecesOf,
  placeInWords,
  RANKED_HEADINGS,
  type Report,
  type ReportPart,
  rankedCells,
  storyOf,
} from "./document.ts";

const STORY_LINES = 80;
const LONGEST_BAR = 20;
/** In a cell, a sign or a full stop cannot begin a list. */
const FIGURE = /^(?:[-+\d.,%]| to )+$/;

function code(name: string): string {
  return `\`${printable(name.replace(/\s+/g, " ")).replace(/[`|]/g, "'")}\``;
}

function prose(text: string): string {
  return piecesOf(text)
    .map((piece, at) => (at % 2 === 1 ? code(piece) : escaped(piece)))
    .join("");
}

function table(title: string, heading: readonly string[], rows: readonly (readonly string[])[], align = "r"): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => (FIGURE.test(cell) ? cell : prose(cell))).join(" | ")} |`;
  const rule = heading.map((_, at) => (at > 0 && (align[at - 1] ?? align.at(-1)) === "r" ? "--:" : "---"));
  return [`**${prose(title)}**\n`, line(heading), `|${rule.join("|")}|`, ...rows.map(line)].join("\n");
}

function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

function placed(text: string, { place }: Pointers): string {
  return place ? `${text} (${code(placeInWords(place))})` : text;
}

function itemOf(item: Item): string[] {
  switch (item.is) {
    case "remark":
      return [`**${prose(item.message)}**  \n${placed(prose(item.evidence), item)}`];
    case "sentence":
      return [placed(prose(item.text), item)];
    case "list":
      return [item.items.map((text) => `- ${prose(text)}`).join("\n")];
    case "table":
      return [table(item.title, item.heading, item.rows)];
    case "ranking": {
      const hasNotes = item.rows.some(({ note }) => note);
      const rows = item.rows.map(({ label, estimate, note = "" }) => [
        label,
        ...rankedCells(estimate, item.unit),
        ...(hasNotes ? [note] : []),
      ]);
      return [table(item.title, ["", ...RANKED_HEADINGS[item.unit], ...(hasNotes ? [""] : [])], rows, "rrl")];
    }
    case "histogram": {
      const most = Math.max(...item.bars.map(({ share }) => share)) || 1;
      const rows = item.bars.map(({ label, share }) => [
        label,
        percent(share),
        "█".repeat(Math.round((LONGEST_BAR * share) / most)),
      ]);
      return [table(item.title, [item.across, "share", ""], rows, "rl")];
    }
    case "code":
      return [`**${prose(item.title)}**`, fenced(item.text.trimEnd().split("\n"), "yaml").join("\n")];
    case "scatter":
    case "lines":
      return [];
  }
}

/** A reader of a pull request has no records at hand, so the games of the opening are told. */
function openingOf(items: readonly Item[], game: Game): string[] {
  return items.map((item, at) => {
    const record = "record" in item ? item.record : undefined;
    const story = record ? [folded("Such a game", fenced(storyOf(game, record, STORY_LINES), "text").join("\n"))] : [];
    return `${at + 1}. ${[...itemOf(item), ...story].join("\n\n").replace(/\n(?=.)/g, "\n   ")}`;
  });
}

function partOf({ title, tone, items }: ReportPart, game: Game): string[] {
  if (tone === "opening") return [`### ${prose(title)}`, ...openingOf(items, game)];
  const details = items.filter(({ isDetail }) => isDetail).flatMap(itemOf);
  const body = items.filter(({ isDetail }) => !isDetail).flatMap(itemOf);
  return [`### ${prose(title)}`, ...body, ...(details.length > 0 ? [folded("More", details.join("\n\n"))] : [])];
}

/** For a pull request. What a comment has no room for is left out, from the longest piece down. */
export function reportAsMarkdown({ caption, notes, parts, closing }: Report, title: string, game: Game): string {
  const pieces = [
    `## ${escaped(title)}`,
    prose(caption),
    ...notes.map(prose),
    ...parts.flatMap((part) => partOf(part, game)),
    prose(closing),
  ];
  while (pieces.join("\n\n").length > COMMENT_ROOM) {
    const longest = pieces.findIndex(({ length }) => pieces.every((other) => other.length <= length));
    pieces[longest] = "…";
  }
  return pieces.join("\n\n");
}
