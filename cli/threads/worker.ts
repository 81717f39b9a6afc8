import type { Batch, BatchResult } from "../../workshop/simulation/scheduler/run.ts";
import { playBatch } from "../../workshop/simulation/scheduler/thread.ts";

export default function play(batch: Batch): BatchResult {
  return playBatch(batch, () => performance.now());
}
