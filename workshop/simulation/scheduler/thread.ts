import { cachedSources, RulesError, type RuleTexts } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import type { Trainings } from "../../bots/trainings.ts";
import type { Specs } from "../collectors/registry.ts";
import type { Job, JobRules } from "../runner/job.ts";
import { Runner } from "../runner/runner.ts";
import { type TrainingStep, type TrainingStepResult, takeStep } from "../training/steps.ts";
import { LruCache } from "./lru-cache.ts";
import type { Batch, BatchResult } from "./run.ts";

/** Somewhere that plays one batch at a time. The command and the page differ only in how theirs reach `playBatch` and `trainStep`. */
export interface Thread {
  /** How long a batch is meant to take, and so how long newer work may have to wait. */
  batchMilliseconds: number;
  /** It may reject once the signal is aborted, and the games are then handed out again if they are still wanted. */
  play(batch: Batch, signal?: AbortSignal): Promise<BatchResult>;
  /** Likewise. */
  train(step: TrainingStep, signal?: AbortSignal): Promise<TrainingStepResult>;
}

/** An engine takes some thousand games to reach its speed, so a thread keeps those that it used last. */
const runners = new LruCache<string, Runner>(16);
const games = new LruCache<string, Game>(4);
const preloaded = new WeakMap<Job, Runner>();

/** The job of a runner that the calling thread has already, and so does not load again. */
export function jobOf<Wanted extends Specs>(runner: Runner<Wanted>, texts: JobRules): Job<Wanted> {
  const job = { ...runner.plan, ...texts };
  preloaded.set(job, runner);
  return job;
}

function load(texts: RuleTexts): Game {
  return Game.from(cachedSources(texts));
}

function gameOf(texts: RuleTexts): Game {
  return games.get(JSON.stringify(texts), () => load(texts));
}

/** Tells one job from another. Trainings go by their keys, since their weights are many. */
function keyOf(job: Job): string {
  const keys = (trainings: Trainings = {}): string[] =>
    Object.values(trainings).flatMap((each) => each.map(({ key }) => key));
  return JSON.stringify({ ...job, trainings: keys(job.trainings), baselineTrainings: keys(job.baselineTrainings) });
}

export function runnerFor(job: Job): Runner {
  const { rules, baseline } = job;
  const make = (): Runner =>
    new Runner(job, { game: gameOf(rules), baseline: baseline && gameOf(baseline), reload: () => load(rules) });
  return preloaded.get(job) ?? runners.get(keyOf(job), make);
}

/** A batch as it crosses to another thread, which may have its job already. */
export type SentBatch = Batch | (Omit<Batch, "job"> & { jobKey: string });

/** Sends a job's trainings only to a thread that says it lacks them. `send` reaches that thread's `playBatch`. */
export async function sendBatch(
  batch: Batch,
  send: (batch: SentBatch) => Promise<BatchResult | undefined>,
): Promise<BatchResult> {
  const { job, ...range } = batch;
  const known = (job.trainings ?? job.baselineTrainings) && (await send({ ...range, jobKey: keyOf(job) }));
  return known ?? (await send(batch))!;
}

/** What a thread does with a batch. `now` is its clock, in milliseconds. Gives nothing for the key of a job that it lacks. */
export function playBatch(batch: Batch, now: () => number): BatchResult;
export function playBatch(batch: SentBatch, now: () => number): BatchResult | undefined;
export function playBatch(batch: SentBatch, now: () => number): BatchResult | undefined {
  const { from, to, allowance = Infinity } = batch;
  try {
    const runner = "job" in batch ? runnerFor(batch.job) : runners.find(batch.jobKey);
    if (!runner) return undefined;
    const start = now();
    const collected = runner.play(from, to, () => now() - start >= allowance);
    return { collected, milliseconds: now() - start };
  } catch (error) {
    if (error instanceof RulesError) return { diagnostics: error.diagnostics };
    throw error;
  }
}

/** What a thread does with a step of a training. */
export function trainStep(step: TrainingStep, now: () => number): TrainingStepResult {
  return takeStep(() => gameOf(step.rules), step, now);
}

/** It has no clock and does not pause, so it suits runs with a fixed size of batch, where nothing else is waiting. */
export const CALLING_THREAD: Thread = {
  batchMilliseconds: 0,
  play: async (batch) => playBatch(batch, () => 0),
  train: async (step) => trainStep(step, () => 0),
};
