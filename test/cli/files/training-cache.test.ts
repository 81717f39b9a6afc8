import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diskCache } from "../../../cli/files/training-cache.ts";
import { folderWith } from "../../support/command.ts";

const [A, B, C] = ["a", "b", "c"].map((digit) => digit.repeat(64));
const BYTES = new Uint8Array(100).fill(7);

test("the cache drops what has gone longest unused, and no file but its own", () => {
  const { folder } = folderWith({ "notes.txt": "x".repeat(1000) });
  const cache = diskCache(folder, 250);
  for (const [at, key] of [A, B].entries()) {
    cache.set(key, BYTES);
    utimesSync(join(folder, `${key}.training`), at + 1, at + 1);
  }
  expect([...cache.get(A)]).toEqual([...BYTES]);
  cache.set(C, BYTES);
  expect(readdirSync(folder).sort()).toEqual([`${A}.training`, `${C}.training`, "notes.txt"]);
});

test("a folder that cannot be made is a miss, and what it would not take is remembered", () => {
  const cache = diskCache(join(folderWith({ file: "x" }).folder, "file", "below"));
  expect(cache.get(A)).toBeUndefined();
  cache.set(A, BYTES);
  expect(cache.get(A)).toEqual(BYTES);
});
