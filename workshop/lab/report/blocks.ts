// What a report is made of. It is all plain data, which the terminal, Markdown, HTML and the Lab each draw.
// Every text is plain, with the game's own names in backticks.

import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { RulePlace } from "../../../interpreter/view.ts";
import type { Estimate } from "../../simulation/statistics/intervals.ts";

/** A `share` goes from 0 to 1. `points` are a change in a share, from -1 to 1. An `amount` is any other number. */
export type Unit = "share" | "points" | "amount";

/** Where to see a thing for oneself. */
export interface Pointers {
  place?: RulePlace;
  /** A whole game that shows it, under the very rules that the report is on. */
  record?: GameRecord;
}

/** One or two, with a place in the rules or a game to watch if they have one. */
export interface Sentence extends Pointers {
  is: "sentence";
  text: string;
}

/** The first column is words, and the others are set to the right. */
export interface TableBlock {
  is: "table";
  title: string;
  heading: string[];
  rows: string[][];
}

/** Figures with their intervals, one under another, in the order given. The terminal has only both ends of a long one. */
export interface Ranking {
  is: "ranking";
  title: string;
  unit: Unit;
  rows: { label: string; estimate: Estimate; note?: string; place?: RulePlace; colour?: string }[];
}

/** The terminal and Markdown leave it out, so a sentence should say what it shows. */
export interface Scatter {
  is: "scatter";
  title: string;
  /** What runs along the bottom. */
  across: string;
  unit: Unit;
  points: { label: string; x: number; estimate: Estimate }[];
  /** A straight line to draw through them. */
  trend?: { slope: number; intercept: number };
}

export interface HistogramBlock {
  is: "histogram";
  title: string;
  across: string;
  /** From left to right, at most 20. */
  bars: { label: string; share: number }[];
}

/** The terminal and Markdown leave it out, so a sentence should say what it shows. */
export interface Lines {
  is: "lines";
  title: string;
  across: string;
  unit: Unit;
  ticks: string[];
  /** A point for each tick. One with no interval has `CANNOT_TELL`. */
  lines: { name: string; points: (Estimate | undefined)[] }[];
}

/** YAML to paste into the rules. */
export interface Code {
  is: "code";
  title: string;
  text: string;
}

/** The terminal, which has to be short, leaves out a block that `isDetail`. */
export type Block = (Sentence | TableBlock | Ranking | Scatter | HistogramBlock | Lines | Code) & {
  isDetail?: boolean;
};
