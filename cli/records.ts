import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../dsl/diagnostic.ts";
import { asSavedGame, type SavedGame, savedGameText } from "../workshop/play/saved-game.ts";
import { kindOfPath, readText, writeText } from "./disk.ts";

export type { SavedGame };

function withPaths(record: SavedGame, change: (name: string) => string): SavedGame {
  return { ...record, game: change(record.game), variants: record.variants.map(change) };
}

/** A saved record names files from its own folder, with a leading dot, so that it opens from anywhere. Ids stay ids. */
export function saveRecord(path: string, record: SavedGame): void {
  const portable = withPaths(record, (name) => {
    const isPath =
      kindOfPath(name) === "file" || ["game.yaml", "game.yml"].some((main) => kindOfPath(join(name, main)));
    const near = relative(dirname(resolve(path)), resolve(name)).replaceAll(sep, "/");
    return !isPath ? name : near.startsWith("..") || isAbsolute(near) ? near : `./${near}`;
  });
  writeText(path, savedGameText(portable));
}

export function readRecord(path: string): SavedGame {
  const text = readText(path);
  if (text === undefined) throw new UsageError(`there is no file called ${path}`);
  try {
    return withPaths(asSavedGame(text), (name) => (name.startsWith(".") ? join(dirname(path), name) : name));
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

/** A new folder, outside the designer's own. */
export function folderAside(): string {
  return mkdtempSync(join(tmpdir(), "houserules-"));
}

/** Keeps a record outside the designer's folder, and gives its path. */
export function saveAside(record: SavedGame, stem: string): string {
  const path = join(folderAside(), `${stem}.record.json`);
  saveRecord(path, record);
  return path;
}
