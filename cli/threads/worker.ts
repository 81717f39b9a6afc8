import {
  type BatchResult,
  playBatch,
  type SentBatch,
  type TrainingStep,
  type TrainingStepResult,
  trainStep,
} from "../../workshop/simulation.ts";

export function play(batch: SentBatch): BatchResult | undefined {
  return playBatch(batch, () => performance.now());
}

export function train(step: TrainingStep): TrainingStepResult {
  return trainStep(step, () => performance.now());
}
