import { counted } from "../../../dsl/source.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { RulePlace } from "../../../interpreter/view.ts";
import type { Learning, TrainingFigures } from "../../simulation/figures/learning.ts";
import { botsInWords } from "../../simulation/figures/wording.ts";
import type { Mean, Share } from "../../simulation/statistics/intervals.ts";

/** What the audit looks for, gravest first, with a heading for each. */
export const CHECKS = {
  endless: "Games that never end",
  error: "Errors in play",
  invariant: "Broken invariants",
  stall: "Games that stall",
  deal: "Deals that decide the game",
  seat: "A seat's advantage",
  skill: "Figures that depend on skill",
  unusable: "Cards never usable",
  unreached: "Rules, rows and outcomes never reached",
  count: "Counts that never matter",
} as const;

export type Check = keyof typeof CHECKS;

export interface Finding {
  check: Check;
  /** The ids that it is about, with spaces between. */
  subject: string;
  /** With names in backticks. */
  message: string;
  /** The figure behind it, in words. */
  evidence: string;
  /** The same as a share or a mean of `of` games or players, with its 95% interval. */
  figure: (Share | Mean) & { of: number };
  place?: RulePlace;
  /** Which game of the run shows it. */
  example?: number;
  record?: GameRecord;
}

export interface Audit {
  name: string;
  games: number;
  players: number;
  seed: number;
  bots: string[];
  /** Both only if some bot is learnt. */
  trainings?: TrainingFigures[];
  learning?: Learning;
  /** Gravest first. */
  findings: Finding[];
  unjudged: { check: Check; reason: string }[];
  /** The checks that could judge, and found nothing. */
  clean: Check[];
  interrupted?: true;
}

export function auditCaption({ games, players, bots, seed }: Audit): string {
  return `${counted(games, "game")}, ${counted(players, "player")}, ${botsInWords(bots)}, seed ${seed}`;
}

/** Whether the rules themselves went wrong, as opposed to making a poor game. */
export function isFault({ check }: { check: Check }): boolean {
  return check === "endless" || check === "error" || check === "invariant";
}
