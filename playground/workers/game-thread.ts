import type { GameRecord } from "../../interpreter/runtime.ts";
import type { Chances } from "../../workshop/lab.ts";
import {
  type Batch,
  type BatchResult,
  isSearch,
  type Job,
  sendBatch,
  type Thread,
  type TrainingStep,
  type TrainingStepResult,
} from "../../workshop/simulation.ts";
import type { GameTasks } from "./game-tasks.ts";
import { WorkerClient } from "./worker-client.ts";

/** How long a worker may take over one call before it counts as stuck. */
export const TIMEOUT_SECONDS = 60;
/** A new worker has to load the rules again, so it is worth ending one early only in the middle of a slow game. */
const GRACE_SECONDS = { usual: 2, withSearch: 0.1 };
export const BATCH_MILLISECONDS = 40;

/** A worker that plays many games, or trains bots. */
export class GameThread implements Thread {
  readonly batchMilliseconds = BATCH_MILLISECONDS;
  private readonly client: WorkerClient<GameTasks>;

  constructor(spawn = (): Worker => new Worker(new URL("./game.worker.ts", import.meta.url), { type: "module" })) {
    this.client = new WorkerClient(spawn, { timeoutSeconds: TIMEOUT_SECONDS });
  }

  play(batch: Batch, signal?: AbortSignal): Promise<BatchResult> {
    const graceSeconds = GRACE_SECONDS[batch.job.bots.some(isSearch) ? "withSearch" : "usual"];
    return sendBatch(batch, (sent) => this.client.call("batch", [sent], { signal, graceSeconds }));
  }

  train(step: TrainingStep, signal?: AbortSignal): Promise<TrainingStepResult> {
    return this.client.call("train", [step], { signal, graceSeconds: GRACE_SECONDS.usual });
  }

  record(job: Job, index: number): Promise<GameRecord> {
    return this.client.call("record", [job, index], { isUrgent: true });
  }

  chances(game: Parameters<GameTasks["chances"]>, signal: AbortSignal): Promise<Chances> {
    return this.client.call("chances", game, { signal });
  }
}

/** One for each core. They are apart from those that play for the odds, so that no batch waits behind a training. */
export function trainingThreads(): GameThread[] {
  const spawn = (): Worker =>
    new Worker(new URL("./game.worker.ts", import.meta.url), { type: "module", name: "training" });
  return Array.from({ length: navigator.hardwareConcurrency || 2 }, () => new GameThread(spawn));
}
