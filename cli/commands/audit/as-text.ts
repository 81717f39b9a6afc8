import { counted, printable } from "../../../dsl/source.ts";
import { percent } from "../../../workshop/format.ts";
import {
  type HistogramBlock,
  type Item,
  type Pointers,
  placeInWords,
  plain,
  RANKED_HEADINGS,
  type Ranking,
  type Report,
  type ReportPart,
  rankedCells,
} from "../../../workshop/lab.ts";
import { saveInTempFolder } from "../../files/records.ts";
import { makeTempFolder } from "../../files/writing.ts";
import { columns, textWidth } from "../../terminal/columns.ts";
import { asArgument, type Palette, paintFor, terminalWidth } from "../../terminal/output.ts";
import { indented, wrapped } from "../../terminal/text-blocks.ts";

/** A longer ranking shows this many rows from each end. */
const RANKING_ENDS = 4;
/** So many remarks that are details are still named, without their evidence. */
const MOST_BRIEF = 6;
const LONGEST_BAR = 24;

/** Draws parts of a report for one stream, and saves the games that it points to. */
export class ReportText {
  private readonly paint: Palette;
  private readonly width: number;
  private folder?: string;
  private saved = 0;

  constructor(stream: NodeJS.WriteStream) {
    this.paint = paintFor(stream);
    this.width = terminalWidth(stream);
  }

  private prose(text: string, indent: number, first = " ".repeat(indent)): string[] {
    return wrapped(printable(text), this.width - indent).map(
      (line, at) => (at > 0 ? " ".repeat(indent) : first) + line,
    );
  }

  /** If it `isTight`, the place and the command share a line where they fit. */
  private pointers({ place, record }: Pointers, stem: string, indent: number, isTight = false): string[] {
    const path = record && saveInTempFolder(record, `${++this.saved}-${stem}`, (this.folder ??= makeTempFolder()));
    const both = [place && printable(placeInWords(place)), path && `houserules replay ${asArgument(path)}`];
    const lines = both.filter((line) => line !== undefined);
    const joined = lines.join("  ");
    const fitted = isTight && joined && textWidth(joined) + indent <= this.width ? [joined] : lines;
    return fitted.map((line) => " ".repeat(indent) + this.paint.dim(line));
  }

  private table(title: string, rows: readonly (readonly string[])[], align: string): string[] {
    const [heading = "", ...body] = columns(
      rows.map((row) => row.map(plain)),
      align,
    );
    return ["", ...this.prose(title, 2), ...indented(indented([this.paint.dim(heading), ...body])), ""];
  }

  private ranking({ title, unit, rows }: Ranking): string[] {
    const cells = rows.map(({ label, estimate, note = "" }) => [label, ...rankedCells(estimate, unit), note]);
    const hidden = cells.length - 2 * RANKING_ENDS;
    if (hidden > 1) cells.splice(RANKING_ENDS, hidden, [`… ${hidden} more`]);
    return this.table(title, [["", ...RANKED_HEADINGS[unit]], ...cells], "lrrl");
  }

  private histogram({ title, across, bars }: HistogramBlock): string[] {
    const most = Math.max(...bars.map(({ share }) => share)) || 1;
    const rows = bars.map(({ label, share }) => [
      label,
      percent(share),
      "█".repeat(Math.round((LONGEST_BAR * share) / most)),
    ]);
    return this.table(title, [[across, "share"], ...rows], "rrl");
  }

  private item(item: Item, number?: number): string[] {
    switch (item.is) {
      case "remark": {
        const indent = number === undefined ? 4 : 5;
        const message =
          number === undefined
            ? this.prose(item.message, 2)
            : this.prose(item.message, indent, `  ${number}. `).map(this.paint.bold);
        return [...message, ...this.prose(item.evidence, indent), ...this.pointers(item, item.check ?? "game", indent)];
      }
      case "sentence":
        return [...this.prose(item.text, 2), ...this.pointers(item, "game", 4, true)];
      case "list":
        return item.items.flatMap((text) => this.prose(text, 4, "  "));
      case "table":
        return this.table(item.title, [item.heading, ...item.rows], "l".padEnd(item.heading.length, "r"));
      case "ranking":
        return this.ranking(item);
      case "histogram":
        return this.histogram(item);
      case "code":
        return [
          "",
          ...this.prose(item.title, 2),
          ...indented(indented(printable(item.text).trimEnd().split("\n"))),
          "",
        ];
      case "scatter":
      case "lines":
        return [];
    }
  }

  /** Nothing if it has only details. */
  part({ title, tone, items }: ReportPart): string[] {
    const { bold, red, yellow, dim } = this.paint;
    const shown = items.filter(({ isDetail }) => !isDetail);
    const brief = items.flatMap((item) => (item.is === "remark" && item.isDetail ? [item] : []));
    const body = [
      ...shown.flatMap((item, at) => this.item(item, tone === "opening" ? at + 1 : undefined)),
      ...brief
        .slice(0, MOST_BRIEF)
        .flatMap(({ message, place }) => this.prose(place ? `${message} (${placeInWords(place)})` : message, 4, "  ")),
      ...(brief.length > MOST_BRIEF ? [dim(`  and ${brief.length - MOST_BRIEF} more`)] : []),
    ].filter((line, at, all) => line !== "" || (at > 0 && at < all.length - 1 && all[at - 1] !== ""));
    const colour = { fault: red, flaw: yellow, opening: yellow, plain: String }[tone];
    return body.length > 0 ? ["", bold(colour(printable(title))), ...body] : [];
  }

  whole({ caption, notes, parts, closing }: Report): string[] {
    const hasMore = parts.some(({ items }) => items.some(({ isDetail }) => isDetail));
    return [
      ...this.prose(caption, 0),
      ...notes.flatMap((note) => ["", ...this.prose(note, 0).map(this.paint.yellow)]),
      ...parts.flatMap((part) => this.part(part)),
      "",
      hasMore ? `${closing} \`--html report.html\` writes the whole report, with its charts.` : closing,
    ];
  }

  /** What the random bots show, while the others are still to play. */
  firstLook({ parts }: Report, games: number): string[] {
    const items = parts
      .flatMap((part) => part.items)
      .map((item): Item => (item.is === "remark" ? { ...item, place: undefined, isDetail: true } : item));
    const title = `At first sight, from ${counted(games, "game")} of random bots`;
    const next = "Practised players come next, which may take a few minutes. Ctrl-C gives what is known so far.";
    return [...this.part({ title, tone: "plain", items }).slice(1), "", ...this.prose(next, 0), ""];
  }
}
