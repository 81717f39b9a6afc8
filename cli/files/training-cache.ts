import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sort } from "d3-array";
import envPaths from "env-paths";
import { LruCache, type SyncTrainingCache } from "../../workshop/simulation.ts";

const MOST_BYTES = 200_000_000;
const MOST_UNSAVED = 64;
/** Nothing else in the folder is ever removed. */
const ENTRY = /^[0-9a-f]{64}\.training$/;

/** What the disk would not take, so that one command or program still trains each bot only once. By path. */
const unsaved = new LruCache<string, Uint8Array>(MOST_UNSAVED);

export function cacheFolder(): string {
  return resolve(process.env.HOUSERULES_CACHE || envPaths("houserules", { suffix: "" }).cache, "trainings");
}

/** Whatever a disk refuses, and whatever another process does to the folder meanwhile, is only a miss. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Removes the entries that have gone longest unused, until the rest fit. */
function trim(folder: string, mostBytes: number): void {
  const entries = readdirSync(folder).flatMap((name) => {
    const stats = ENTRY.test(name) && statSync(join(folder, name), { throwIfNoEntry: false });
    return stats ? [{ name, size: stats.size, usedAt: stats.mtimeMs }] : [];
  });
  let room = mostBytes;
  for (const { name, size } of sort(entries, ({ usedAt }) => -usedAt))
    if ((room -= size) < 0) attempt(() => rmSync(join(folder, name)));
}

/** A file for each training. Entries check themselves when they are read, so half of one needs no lock and does no harm. */
export function diskCache(folder = cacheFolder(), mostBytes = MOST_BYTES): SyncTrainingCache {
  const pathOf = (key: string): string => join(folder, `${key}.training`);
  return {
    get(key) {
      const path = pathOf(key);
      attempt(() => utimesSync(path, new Date(), new Date()));
      return unsaved.find(path) ?? attempt(() => readFileSync(path));
    },
    set(key, bytes) {
      try {
        mkdirSync(folder, { recursive: true });
        writeFileSync(pathOf(key), bytes);
      } catch {
        unsaved.get(pathOf(key), () => bytes);
      }
      attempt(() => trim(folder, mostBytes));
    },
  };
}
