import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

// Each folder here holds what one release wrote, and is never edited:
//   rules/            the bundled games
//   stamps.json       the version stamp of each of those, alone and with each variant
//   kept/             what a user keeps: house rules, records, links, a draft, a hosted table, a playtest log
//   interface.txt     what a program can rely on, as interface.ts lists it

const HERE = "test/released";

export const RELEASES = readdirSync(HERE).filter((name) => /^\d+\.\d+$/.test(name));

export function pathIn(release: string, path: string) {
  return join(HERE, release, path);
}

export function readIn(release: string, path: string) {
  return readFileSync(pathIn(release, path), "utf8");
}
