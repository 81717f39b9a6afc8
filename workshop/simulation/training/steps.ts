import { type Diagnostic, RulesError, type RuleTexts } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { PlayError } from "../../../interpreter/match.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import type { Policy } from "../../bots/learned/play/policy.ts";
import { beginTraining, type Conditions, train } from "../../bots/learned/training/trainer.ts";
import type { Course, Training } from "../../bots/learned/training/training.ts";
import { learnersAmong } from "../../bots/trainings.ts";
import { meaningOf } from "./meaning.ts";

/** What only someone who has loaded the rules can say of a table's trainings. */
export interface Learners {
  meaning: string;
  /** Of each bot that has to be trained, by its name. */
  strengths: Record<string, number>;
}

export function learnersOf(game: Game, bots: readonly string[]): Learners {
  return { meaning: meaningOf(game.rules), strengths: learnersAmong(game, bots) };
}

/** How a training starts, if not as self-play from nothing. */
export interface Beginning {
  from?: Policy;
  conditions?: Conditions;
}

/** What a thread is asked to do towards a training, as plain data. */
export type TrainingStep = { rules: RuleTexts } & (
  | { is: "identify"; bots: readonly string[] }
  | ({ is: "begin"; course: Course } & Beginning)
  | { is: "go on"; training: Training }
);

export type TrainingStepResult =
  | { is: "learners"; learners: Learners }
  | { is: "slice"; training: Training; milliseconds: number }
  | { is: "failure"; diagnostics: Diagnostic[]; record?: GameRecord };

export function takeStep(load: () => Game, step: TrainingStep, now: () => number): TrainingStepResult {
  try {
    const game = load();
    if (step.is === "identify") return { is: "learners", learners: learnersOf(game, step.bots) };
    const start = now();
    const training = train(
      game,
      step.is === "begin" ? beginTraining(game, step.course, step.from, step.conditions) : step.training,
    );
    return { is: "slice", training, milliseconds: now() - start };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return {
      is: "failure",
      diagnostics: error.diagnostics,
      ...(error instanceof PlayError && { record: error.record }),
    };
  }
}
