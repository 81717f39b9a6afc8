import type { GameRecord } from "../../interpreter/runtime/record.ts";
import type { Job } from "../../workshop/simulation/runner/job.ts";
import type { Batch, BatchResult } from "../../workshop/simulation/scheduler/run.ts";
import { playBatch, runnerFor } from "../../workshop/simulation/scheduler/thread.ts";

export const GAME_TASKS = {
  batch: (batch: Batch): BatchResult => playBatch(batch, () => performance.now()),
  record: (job: Job, index: number): GameRecord => runnerFor(job).record(index),
};

export type GameTasks = typeof GAME_TASKS;
