import { cachedSources, RulesError, type RuleTexts } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import type { Specs } from "../collectors/registry.ts";
import type { Job, JobRules } from "../runner/job.ts";
import { Runner } from "../runner/runner.ts";
import { LruCache } from "./lru-cache.ts";
import type { Batch, BatchResult } from "./run.ts";

/** Somewhere that plays one batch at a time. The command and the page differ only in how theirs reach `playBatch`. */
export interface Thread {
  /** How long a batch is meant to take, and so how long newer work may have to wait. */
  batchMilliseconds: number;
  /** It may reject once the signal is aborted, and the games are then handed out again if they are still wanted. */
  play(batch: Batch, signal?: AbortSignal): Promise<BatchResult>;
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

export function runnerFor(job: Job): Runner {
  const { rules, baseline } = job;
  const load = (texts: RuleTexts): Game => Game.from(cachedSources(texts));
  const gameOf = (texts: RuleTexts): Game => games.get(JSON.stringify(texts), () => load(texts));
  const make = (): Runner =>
    new Runner(job, { game: gameOf(rules), baseline: baseline && gameOf(baseline), reload: () => load(rules) });
  return preloaded.get(job) ?? runners.get(JSON.stringify(job), make);
}

/** What a thread does with a batch. `now` is its clock, in milliseconds. */
export function playBatch({ job, from, to, allowance = Infinity }: Batch, now: () => number): BatchResult {
  try {
    const runner = runnerFor(job);
    const start = now();
    const collected = runner.play(from, to, () => now() - start >= allowance);
    return { collected, milliseconds: now() - start };
  } catch (error) {
    if (error instanceof RulesError) return { diagnostics: error.diagnostics };
    throw error;
  }
}

/** It has no clock and does not pause, so it suits runs with a fixed size of batch, where nothing else is waiting. */
export const CALLING_THREAD: Thread = { batchMilliseconds: 0, play: async (batch) => playBatch(batch, () => 0) };
