import type { GameRecord } from "../../interpreter/runtime.ts";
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
};

export type GameTasks = typeof GAME_TASKS;
