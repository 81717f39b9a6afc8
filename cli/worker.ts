import { type Batched, playBatch, runFor, type Task, type TaskResult } from "./jobs.ts";

/** A thread loads the rules once for each job. */
let current: { id: number; run: Batched } | undefined;

export default function play(task: Task): TaskResult {
  if (current?.id !== task.id) current = { id: task.id, run: runFor(task.job) };
  return playBatch(current.run, task);
}
