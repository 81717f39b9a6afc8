import { type Batch, type BatchResult, playBatch } from "../../workshop/simulation.ts";

export default function play(batch: Batch): BatchResult {
  return playBatch(batch, () => performance.now());
}
