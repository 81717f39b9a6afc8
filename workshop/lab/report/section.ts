import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { Seating } from "../../bots/seating.ts";
import type { Trainings } from "../../bots/trainings.ts";
import type { Figures } from "../../simulation/figures/figures.ts";
import type { Job } from "../../simulation/runner/job.ts";
import { Runner } from "../../simulation/runner/runner.ts";
import type { Mean, Share } from "../../simulation/statistics/intervals.ts";
import type { Lab } from "../experiments/measure.ts";
import type { Block, Pointers } from "./blocks.ts";

/** How much a finding matters to a designer. Any number between will do. The report opens with the weightiest. */
export const WEIGHT = {
  /** The rules themselves go wrong. */
  fault: 100,
  /** Once a table finds it, the game is spoilt: a side cannot win, giving up pays, one way to play beats all others. */
  spoils: 80,
  /** Players would complain of it: a seat's edge, a card that is too strong, games that end at once. */
  hurts: 50,
  /** Worth tidying: a card that nobody wants. */
  blemish: 20,
  /** No player would notice, so the report never opens with it: spare cards in the box. */
  trifle: 10,
} as const;

/** A thing worth knowing. */
export interface Remark extends Pointers {
  /** One sentence in a designer's words, with names in backticks. */
  message: string;
  /** The figure behind it, in words. */
  evidence: string;
}

/** A flaw in the game. What is merely so goes in a block. */
export interface Finding<Check extends string = string> extends Remark {
  check: Check;
  /** The ids that it is about, with spaces between, or `seat-0`. The opening takes two findings about the same for one. */
  subject: string;
  /** The evidence as a share or a mean of `of` games or players, with its 95% interval. */
  figure: (Share | Mean) & { of: number };
  weight: number;
}

export interface Unjudged<Check extends string = string> {
  check: Check;
  reason: string;
}

export type TrainedSeating = Seating & Pick<Job, "trainings">;

/** One kind of player in every seat, and what their games came to. None of those games failed. */
export interface PlayedTable {
  /** Spread it into a job or an experiment. */
  seating: TrainedSeating;
  figures: Figures;
  /** How many a game has on average, for turning a budget into a number of games. */
  decisions: number;
}

export interface PractisedTable extends PlayedTable {
  /** It has one bot, such as `learned` or `learned:10`. */
  seating: Seating & { trainings: Trainings };
  /** In per cent of the usual. Budgets scale with it. */
  strength: number;
  /** For each training, whether it plays better than random bots. One that does not is no evidence of skilled play. */
  hasLearnt: boolean[];
}

/** What a section is handed. Its games go through `scheduler`, and its trainings through `cache`. */
export interface SectionContext extends Lab {
  random: PlayedTable;
  practised: PractisedTable;
  /** The game's own bots. */
  written: PlayedTable[];
  /** The chance of any false finding that the whole section may take. Share it among its checks, and see `strictZ`. */
  falseAlarms: number;
}

/** A check with no finding, and that is not unjudged, is reported as looked for and not found. */
export interface SectionResult<Check extends string = string> {
  findings: Finding<Check>[];
  unjudged: Unjudged<Check>[];
  /** They do not repeat the findings, which are drawn before them. About ten lines in all should not be detail. */
  blocks: Block[];
  /** The one thing most worth knowing that is no flaw. It opens the section, or the report on a game with few flaws. */
  summary?: Remark;
}

/** A part of the report. A new one is listed in audit/sections.ts. */
export interface Section<Check extends string = string> {
  id: string;
  title: string;
  /** What it looks for, with a heading for each, such as "Cards that are too strong". No two sections share an id. */
  checks: Record<Check, string>;
  /** If so, and fewer than half of the trainings have learnt anything, it is not run, and its checks are not judged. */
  needsSkill: boolean;
  /** It may throw the signal's reason, or a RulesError, and its checks are then not judged. */
  run(context: SectionContext): Promise<SectionResult<Check>>;
}

/** How many standard errors a difference must be, among so many comparisons. The bound errs towards silence. */
export function strictZ(comparisons: number, falseAlarms: number): number {
  return Math.sqrt(2 * Math.log(Math.max(1, comparisons) / falseAlarms));
}

/** Game `index` of any run with this seating, to watch. */
export function gameToWatch({ game }: Pick<Lab, "game">, seating: TrainedSeating, index: number): GameRecord {
  return new Runner({ ...seating, invariants: "never", collect: {} }, { game }).record(index);
}
