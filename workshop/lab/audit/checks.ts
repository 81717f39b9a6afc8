import type { Learning, TrainingFigures } from "../../simulation/figures/learning.ts";
import type { Block } from "../report/blocks.ts";
import type { Finding, Remark, Unjudged } from "../report/section.ts";

/** What the audit looks for with any bots, gravest first, with a heading for each. */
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

/** And what it looks for only with the panel, besides its sections. */
export const PANEL_CHECKS = { side: "A side that hardly ever wins" } as const;

export type Check = keyof typeof CHECKS | keyof typeof PANEL_CHECKS;

/** What the games of one table show. Whether it is a flaw may depend on who played them. */
export interface Sighting extends Omit<Finding<Check>, "weight" | "record"> {
  /** By default that of a fault, or else of a blemish. */
  weight?: number;
  /** Sightings with the same cause are one thing said in several ways. */
  cause?: string;
  /** The evidence in a few words, to stand beside that of other bots. By default its figure. */
  brief?: string;
  /** Which game of the run shows it. */
  example?: number;
}

/** What some bots show and practised players do not, with the names of those bots. */
export type Unconfirmed = Finding & { bots: string[] };

/** What a section has to say, besides its findings. */
export interface AuditSection {
  id: string;
  title: string;
  summary?: Remark;
  blocks: Block[];
}

export interface Audit {
  name: string;
  /** Of the bots that were named, or else of the random ones. */
  games: number;
  players: number;
  seed: number;
  bots: string[];
  /** Both only if some bot is learnt. */
  trainings?: TrainingFigures[];
  learning?: Learning;
  /** Gravest first. */
  findings: Finding[];
  unjudged: Unjudged[];
  /** The checks that could judge, and found nothing. */
  clean: string[];
  /** Each bot of the panel that has played. This and the next two are there only if the panel was asked for. */
  panel?: { bot: string; games: number }[];
  unconfirmed?: Unconfirmed[];
  sections?: AuditSection[];
  interrupted?: true;
}

export const FAULTS: readonly Check[] = ["endless", "error", "invariant"];

/** Whether the rules themselves went wrong, as opposed to making a poor game. */
export function isFault({ check }: { check: string }): boolean {
  return FAULTS.some((fault) => fault === check);
}
