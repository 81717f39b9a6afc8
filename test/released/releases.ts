import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";

// Each archive here holds what one release wrote, and is never edited:
//   rules/            the bundled games
//   stamps.json       the version stamp of each of those, alone and with each variant
//   kept/             what a user keeps: house rules, records, links, a draft, a hosted table, a playtest log
//   interface.txt     what a program can rely on, as interface.ts lists it

const HERE = "test/released";

export const RELEASES = readdirSync(HERE).flatMap((name) => /^(\d+\.\d+)\.zip$/.exec(name)?.[1] ?? []);

function filesOf(release: string) {
  return unzipSync(readFileSync(join(HERE, `${release}.zip`)));
}

export function readIn(release: string, path: string) {
  return Buffer.from(filesOf(release)[path]).toString();
}

export function unpack(release: string, folder: string) {
  for (const [path, bytes] of Object.entries(filesOf(release))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}
