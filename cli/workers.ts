import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Sources } from "../dsl/files.ts";
import { Game } from "../interpreter/game.ts";
import type { Origin } from "../interpreter/record.ts";
import { Run, type SimulateOptions, type Simulation } from "../workshop/simulate.ts";
import type { Totals } from "../workshop/tally.ts";
import { packageFolder, sourcesOf } from "./locate.ts";

/** What a worker needs to load the very rules that the main thread did, even if the files change meanwhile. */
export interface Job {
  texts: Record<string, string>;
  sources: Omit<Sources, "files">;
  options: Omit<SimulateOptions, "onProgress">;
}

export interface Batch {
  from: number;
  to: number;
}

/** Undefined if the rules went wrong in one of the games. */
export type BatchResult = Totals | undefined;

export const MOST_WORKERS = 256;
const BATCHES_EACH = 16;
const LARGEST_BATCH = 500;

/** Loads a game, keeping the text of every file that it reads. */
export function openForWorkers(origin: Origin): { game: Game } & Omit<Job, "options"> {
  const { files, ...sources } = sourcesOf(origin);
  const texts: Record<string, string> = {};
  const read = (path: string): string | undefined => {
    const text = files.read(path);
    if (text !== undefined) texts[path] = text;
    return text;
  };
  return { game: Game.from({ ...sources, files: { ...files, read } }, origin), texts, sources };
}

/** Gives the figures that `simulate` would, and stops at the same game if the rules go wrong. */
export async function simulateOnWorkers(
  { game, ...rules }: ReturnType<typeof openForWorkers>,
  { onProgress, ...options }: SimulateOptions,
  workers: number,
): Promise<Simulation> {
  const run = new Run(game, options);
  const { Tinypool } = await import("tinypool");
  const threads = Math.min(workers, options.games);
  const filename = pathToFileURL(join(packageFolder(), "dist", "worker.js")).href;
  const pool = new Tinypool({
    filename,
    minThreads: threads,
    maxThreads: threads,
  });
  const size = Math.min(LARGEST_BATCH, Math.ceil(options.games / (threads * BATCHES_EACH)));
  const failed: Batch[] = [];
  let next = 0;
  const feed = async (): Promise<void> => {
    while (next < options.games && failed.length === 0) {
      const batch = { from: next, to: (next = Math.min(options.games, next + size)) };
      const totals = (await pool.run({ ...rules, options, ...batch } satisfies Job & Batch)) as BatchResult;
      if (totals) run.add(totals);
      else failed.push(batch);
      onProgress?.(run.played);
    }
  };
  try {
    await Promise.all(Array.from({ length: threads }, feed));
  } finally {
    await pool.destroy();
  }
  // Playing the earliest failed batch here throws its error, record and all.
  for (const { from, to } of failed.sort((a, b) => a.from - b.from)) run.add(run.play(from, to));
  return run.figures();
}
