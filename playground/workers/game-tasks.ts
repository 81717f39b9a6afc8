import { type RuleTexts, sourcesFrom } from "../../dsl/source.ts";
import { Game } from "../../interpreter/game.ts";
import type { GameRecord } from "../../interpreter/runtime.ts";
import type { Voice } from "../../interpreter/view.ts";
import type { Policy } from "../../workshop/bots.ts";
import { type Chances, chancesIn } from "../../workshop/lab.ts";
import {
  type BatchResult,
  type Job,
  playBatch,
  runnerFor,
  type SentBatch,
  type TrainingStep,
  type TrainingStepResult,
  trainStep,
} from "../../workshop/simulation.ts";

export const GAME_TASKS = {
  batch: (batch: SentBatch): BatchResult | undefined => playBatch(batch, () => performance.now()),
  train: (step: TrainingStep): TrainingStepResult => trainStep(step, () => performance.now()),
  record: (job: Job, index: number): GameRecord => runnerFor(job).record(index),
  chances(rules: RuleTexts, record: GameRecord, voice: Voice, policy: Policy): Chances {
    const game = Game.from(sourcesFrom(rules));
    return chancesIn(game, game.resume(record, voice), policy);
  },
};

export type GameTasks = typeof GAME_TASKS;
