import { type Batched, playBatch, runFor, type Task, type TaskResult } from "./jobs.ts";

/** A thread loads the rules once for each job. */
let current: { id: number; run: Batched } | undefined;

export default function play({ id, job, ...batch }: Task): TaskResult | "unknown" {
  if (job && current?.id !== id) current = { id, run: runFor(job) };
  return current?.id === id ? playBatch(current.run, batch) : "unknown";
}
