import { bisectRight, range } from "d3-array";
import { printable } from "../../dsl/source.ts";
import { wholePercent } from "../../workshop/format.ts";
import type { Chances } from "../../workshop/lab.ts";
import { padded, textWidth } from "./columns.ts";
import type { Drawing } from "./drawing.ts";
import { indented } from "./text-blocks.ts";

const HEIGHTS = "▁▂▃▄▅▆▇█";
const COLUMNS = { fewest: 10, most: 60 };
/** For the chances at the two ends, and the gaps. */
const MARGINS = 14;

/** A row of bars for each seat or side, from the first decision to the end, with the turning points numbered under them. */
function chart({ decisions, lines, turningPoints }: Chances, room: number): string[] {
  const names = lines.map(({ name }) => printable(name));
  const nameWidth = Math.max(...names.map(textWidth));
  const width = Math.max(COLUMNS.fewest, Math.min(COLUMNS.most, room - nameWidth - MARGINS));
  const last = decisions.at(-1)!;
  // The end has as many columns as any other decision, and at least the last.
  const shown = range(width).map((column) => Math.ceil(((column + 1) * (last + 1)) / width) - 1);
  const points = shown.map((after) => bisectRight(decisions, after) - 1);
  const rows = lines.map(({ chances }, line) => {
    const bars = points.map((point) => HEIGHTS[Math.round(chances[point]! * (HEIGHTS.length - 1))]).join("");
    const [first, end] = [chances[0]!, chances.at(-1)!].map(wholePercent);
    return `${padded(names[line]!, nameWidth)}  ${first!.padStart(4)} ${bars} ${end}`;
  });
  const marks = Array<string>(width + turningPoints.length).fill(" ");
  turningPoints.forEach(({ decision }, at) => {
    const column = shown.findIndex((after) => after >= decision);
    marks[marks.indexOf(" ", column)] = String(at + 1);
  });
  return [...rows, ...(turningPoints.length > 0 ? [`${" ".repeat(nameWidth + 7)}${marks.join("").trimEnd()}`] : [])];
}

/** In paragraphs. */
export function chancesLines(drawing: Drawing, chances: Chances): string[][] {
  const { turningPoints, summary, note } = chances;
  const turns = turningPoints.flatMap(({ text, events }, at) => [
    printable(`${at + 1}. ${text}`),
    ...events.map((event) => printable(`   ${event}`)),
  ]);
  return [
    [drawing.heading("The chances of winning"), ...indented(chart(chances, drawing.width))],
    turns.length > 0 ? [drawing.heading("Turning points"), ...indented(turns)] : [],
    [drawing.prose(summary), drawing.prose(note)],
  ];
}
