import type { RuleTexts } from "../../../dsl/source.ts";
import type { Seating } from "../../bots/seating.ts";
import type { Trainings } from "../../bots/trainings.ts";
import type { Specs } from "../collectors/registry.ts";
import type { PlayoutOptions } from "./playouts.ts";

/** What the learnt bots play by, under the rules and under the baseline. */
export interface PlanTrainings {
  trainings?: Trainings;
  baselineTrainings?: Trainings;
}

/** How games are played, and what is collected from them. Game `index` depends on nothing but this and the rules. */
export interface Plan<Wanted extends Specs = Specs> extends Seating, PlayoutOptions, PlanTrainings {
  collect: Wanted;
  /** How many play under the baseline's rules, if those do not allow `players`. */
  baselinePlayers?: number;
  /**
   * What follows a game in which the rules go wrong. By default the run stops there. A game that runs away takes as
   * long as thousands that end, so `count a few` gives up the rest of a batch after some, and needs batches of a fixed size.
   */
  onFailure?: "stop" | "count" | "count a few";
}

/** The texts go with a job, so that every thread plays the same games even if the files change meanwhile. */
export interface JobRules {
  rules: RuleTexts;
  baseline?: RuleTexts;
}

/** All that any thread needs to play some of a run's games, as plain data. */
export type Job<Wanted extends Specs = Specs> = Plan<Wanted> & JobRules;
