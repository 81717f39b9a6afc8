import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { UsageError } from "../../dsl/source.ts";
import { asSavedGame, type SavedGame, savedGameText } from "../../workshop/table.ts";
import { kindOfPath, readText } from "./disk.ts";
import { displayPath, realPath, slashed } from "./paths.ts";
import { makeTempFolder, writeFile } from "./writing.ts";

function withPaths(record: SavedGame, change: (name: string) => string): SavedGame {
  return { ...record, game: change(record.game), variants: record.variants.map(change) };
}

/** With links followed, as `..` leads elsewhere from a linked folder, such as /tmp on macOS. */
function folderOf(path: string): string {
  return realPath(dirname(path));
}

/**
 * A saved record names files from its own folder, with a leading dot, so that it opens from anywhere. Ids stay ids.
 * Gives the text that was written.
 */
export function saveRecord(path: string, record: SavedGame): string {
  const portable = withPaths(record, (name) => {
    const isPath =
      kindOfPath(name) === "file" || ["game.yaml", "game.yml"].some((main) => kindOfPath(join(name, main)));
    const near = slashed(relative(folderOf(path), join(folderOf(resolve(name)), basename(resolve(name)))));
    return !isPath ? name : /^\.\.(?:\/|$)/.test(near) || isAbsolute(near) ? near : `./${near}`;
  });
  const text = savedGameText(portable);
  writeFile(path, text);
  return text;
}

export function readRecord(path: string): SavedGame {
  const text = readText(path);
  if (text === undefined) throw new UsageError(`there is no file called ${path}`);
  try {
    return withPaths(asSavedGame(text), (name) =>
      name.startsWith(".") ? displayPath(join(folderOf(path), name)) : name,
    );
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

/** Keeps a record outside the designer's folder, and gives its path. */
export function saveInTempFolder(record: SavedGame, stem: string, folder = makeTempFolder()): string {
  const path = `${folder}/${stem}.record.json`;
  saveRecord(path, record);
  return path;
}
