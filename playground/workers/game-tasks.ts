import type { GameRecord } from "../../interpreter/runtime.ts";
import { type Batch, type BatchResult, type Job, playBatch, runnerFor } from "../../workshop/simulation.ts";

export const GAME_TASKS = {
  batch: (batch: Batch): BatchResult => playBatch(batch, () => performance.now()),
  record: (job: Job, index: number): GameRecord => runnerFor(job).record(index),
};

export type GameTasks = typeof GAME_TASKS;
