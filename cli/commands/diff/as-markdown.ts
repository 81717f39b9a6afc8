import { counted, formatDiagnostic } from "../../../dsl/source.ts";
import { COMMENT_ROOM, escaped, fenced } from "../../../workshop/format.ts";
import { CHANGES_IN_PLAY, failuresIn, panelReportOf } from "./panel-report.ts";
import { byTopic, type DiffReport, type PanelOdds, type ReportItem, verdictOn } from "./report.ts";
import { conclusionOf, conditionsOf, type FigureTable, learningNotesOf, tablesByPlayers, tablesOf } from "./tables.ts";

/** For the changes of one topic, since the figures must still fit. */
const ROOM_FOR_CHANGES = 12_000;
const MOST_DIAGNOSTICS = 5;

function itemOf({ words, lines = [] }: ReportItem): string {
  return [`- ${escaped(words)}`, ...fenced(lines, "diff").map((line) => `  ${line}`)].join("\n");
}

function listOf(changes: ReportItem[]): string {
  let room = ROOM_FOR_CHANGES;
  const items = changes.map(itemOf).filter((item) => (room -= item.length) > 0);
  return [...items, ...(items.length < changes.length ? [`- and ${changes.length - items.length} more`] : [])].join(
    "\n",
  );
}

function tableOf({ heading, rows }: FigureTable): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const body = rows.map(({ cells: [name = "", ...figures], isReal, isPart }) =>
    line([escaped(name), ...figures].map((cell) => (isReal && !isPart && cell ? `**${cell}**` : cell))),
  );
  return [line(heading.map(escaped)), "|---|--:|--:|--:|--:|---|", ...body].join("\n");
}

/** The headline, to stand under the title, and the figures behind it. */
function partsOf(panel: PanelOdds): { opening: string[]; figures: string[] } {
  const { headline, evidence, notes, conditions, tables, learningNotes } = panelReportOf(panel);
  const plain = (text: string): string => escaped(text.replaceAll("`", ""));
  const list = (sentences: string[]): string => sentences.map((each) => `- ${plain(each)}`).join("\n");
  const inPlay = panel.changesInPlay.length > 0 ? [`### ${CHANGES_IN_PLAY}`, list(panel.changesInPlay)] : [];
  return {
    opening: [`**${plain(headline)}**`, list(evidence), ...notes.map(plain)].filter(Boolean),
    figures: [`### ${conditions}`, ...tables.map(tableOf), ...learningNotes.map(plain), ...inPlay],
  };
}

function sectionOf(report: DiffReport): string {
  const { title, notes, changes, odds, diagnostics = [] } = report;
  const lists = byTopic(changes).flatMap((group) =>
    group.topic === "rules"
      ? [`### ${group.title}`, listOf(group.changes)]
      : [`<details><summary>${group.title} (${group.changes.length})</summary>`, listOf(group.changes), "</details>"],
  );
  const panel = odds?.panel && partsOf(odds.panel);
  const faults = [...failuresIn(odds?.panel).flatMap((failure) => failure.diagnostics), ...diagnostics]
    .slice(0, MOST_DIAGNOSTICS)
    .map((found) => fenced(formatDiagnostic(found).split("\n"), "text").join("\n"));
  const figures = odds
    ? [
        ...(panel ? [...panel.figures, "### With random bots"] : ["### Balance"]),
        conclusionOf(odds),
        ...learningNotesOf(odds).map(escaped),
        ...tablesByPlayers(odds).map(tableOf),
        `${escaped(conditionsOf(odds.comparison))}:`,
        ...tablesOf(odds.comparison).map(tableOf),
      ]
    : [];
  return [
    `## ${escaped(title)}`,
    panel?.opening ?? [],
    ...notes.map(escaped),
    verdictOn(report) ?? [],
    ...faults,
    ...lists,
    ...figures,
  ]
    .flat()
    .join("\n\n");
}

/** The game's report, and as many of its variants' as a comment has room for. */
export function markdownOf(game: DiffReport, variants: readonly DiffReport[]): string {
  const first = sectionOf(game);
  let room = COMMENT_ROOM - first.length;
  const fitting = variants.map(sectionOf).filter((section) => (room -= section.length + 2) > 0);
  const left = variants.length - fitting.length;
  const rest = left > 0 ? [`There is no room here for ${counted(left, "more variant")}.`] : [];
  return [first, ...fitting, ...rest].join("\n\n");
}
