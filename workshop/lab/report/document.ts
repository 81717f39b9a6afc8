import type { Game } from "../../../interpreter/game.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { RulePlace } from "../../../interpreter/view.ts";
import { AMOUNT, type FigureFormat, PERCENT } from "../../format/figures.ts";
import { changeInWords, intervalInWords } from "../../simulation/figures/wording.ts";
import type { Estimate } from "../../simulation/statistics/intervals.ts";
import type { Block, Unit } from "./blocks.ts";
import type { Remark } from "./section.ts";

/** What only the report itself adds to the blocks of its sections. */
export type Item =
  Block | ((({ is: "remark"; check?: string } & Remark) | { is: "list"; items: string[] }) & { isDetail?: boolean });

export interface ReportPart {
  title: string;
  /** The remarks of the `opening` are numbered. */
  tone: "opening" | "fault" | "flaw" | "plain";
  items: Item[];
}

/** A report as it is read, from the top. The terminal, Markdown, HTML and the Lab each draw this and nothing else. */
export interface Report {
  caption: string;
  /** What to bear in mind of all of it. */
  notes: string[];
  parts: ReportPart[];
  closing: string;
}

const POINTS: FigureFormat = {
  value: PERCENT.change,
  change: PERCENT.change,
  tick: (delta) => AMOUNT.tick(100 * delta),
};

export function formatOfUnit(unit: Unit): FigureFormat {
  return { share: PERCENT, points: POINTS, amount: AMOUNT }[unit];
}

/** The value and the interval of a row in a ranking. */
export function rankedCells(estimate: Estimate, unit: Unit): [value: string, interval: string] {
  const format = formatOfUnit(unit);
  return [format.value(estimate.value), (unit === "points" ? changeInWords : intervalInWords)(estimate, format)];
}

export const RANKED_HEADINGS: Record<Unit, [value: string, interval: string]> = {
  share: ["share", "95% interval"],
  points: ["points", "95% interval"],
  amount: ["value", "95% interval"],
};

export function placeInWords({ file, line }: RulePlace): string {
  return `${file}:${line}`;
}

/** Its plain pieces and the names in backticks by turns, beginning with a plain one. */
export function piecesOf(text: string): string[] {
  return text.split(/`([^`]+)`/);
}

/** Without its backticks, for where names cannot be set apart. */
export function plain(text: string): string {
  return piecesOf(text).join("");
}

/** What happened in a game, with every secret shown. A long one loses its middle. */
export function storyOf(game: Game, record: GameRecord, most: number): string[] {
  const { log } = game.resume(record).view("all-seeing");
  const lines = log.filter(({ detail }) => !detail).map(({ text }) => text);
  if (lines.length <= most) return lines;
  const half = most >> 1;
  return [
    ...lines.slice(0, half),
    `… ${(lines.length - 2 * half).toLocaleString("en-US")} more lines …`,
    ...lines.slice(-half),
  ];
}
