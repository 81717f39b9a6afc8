import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { TrainingCache } from "../../workshop/simulation.ts";

/** The browser's room is shared with the drafts, which matter more. */
const MOST_BYTES = 32 * 2 ** 20;

interface Schema extends DBSchema {
  entries: { key: string; value: Uint8Array };
  /** Kept apart, so that making room reads no entry. */
  uses: { key: string; value: { key: string; bytes: number; at: number }; indexes: { at: number } };
}

let database: Promise<IDBPDatabase<Schema>> | undefined;

function opened(): Promise<IDBPDatabase<Schema>> {
  return (database ??= openDB<Schema>("houserules-trainings", 1, {
    upgrade(made) {
      made.createObjectStore("entries");
      made.createObjectStore("uses", { keyPath: "key" }).createIndex("at", "at");
    },
  }));
}

/** The trainings that this browser has made, for the page and its workers. Those that were used longest ago give way. */
export const BROWSER_CACHE: TrainingCache = {
  async get(key) {
    const both = (await opened()).transaction(["entries", "uses"], "readwrite");
    const read = async (): Promise<Uint8Array | undefined> => {
      const entry = await both.objectStore("entries").get(key);
      if (!(entry instanceof Uint8Array)) return undefined;
      await both.objectStore("uses").put({ key, bytes: entry.length, at: Date.now() });
      return entry;
    };
    return (await Promise.all([read(), both.done]))[0];
  },

  async set(key, entry) {
    const both = (await opened()).transaction(["entries", "uses"], "readwrite");
    const [entries, uses] = [both.objectStore("entries"), both.objectStore("uses")];
    const write = async (): Promise<void> => {
      await Promise.all([entries.put(entry, key), uses.put({ key, bytes: entry.length, at: Date.now() })]);
      let total = 0;
      for (const use of (await uses.index("at").getAll()).reverse())
        if ((total += use.bytes) > MOST_BYTES) await Promise.all([entries.delete(use.key), uses.delete(use.key)]);
    };
    await Promise.all([write(), both.done]);
  },
};
