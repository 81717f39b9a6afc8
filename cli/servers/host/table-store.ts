import { rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { UsageError } from "../../../dsl/source.ts";
import { diskErrorText, readText, withDiskErrors } from "../../files/disk.ts";
import { slashed } from "../../files/paths.ts";
import { freePath, makeIgnoredFolder, writeFile } from "../../files/writing.ts";
import { asArgument } from "../../terminal/output.ts";
import { excludeFromGit, isTracked, removeStaleTables } from "./git-exclude.ts";
import type { HostOutput } from "./output.ts";
import { asTable, type SavedTable, tableText } from "./saved-table.ts";

const PRIVATE_FOLDER = ".houserules";
const ENDING = ".host.json";
/** It holds every token and every secret. */
const OWNER_ONLY = 0o600;

interface Found {
  path: string;
  text: string;
  table: SavedTable;
}

function foundAt(path: string): Found | undefined {
  const text = readText(path);
  return text === undefined ? undefined : { path, text, table: asTable(text, path) };
}

function isPrivate(path: string): boolean {
  return basename(dirname(path)) === PRIVATE_FOLDER;
}

function writePrivately(path: string, text: string): void {
  // It is made at every save, since `git clean` may take it away in the middle of a game.
  if (isPrivate(path)) withDiskErrors(`${path} cannot be written`, () => makeIgnoredFolder(dirname(path)));
  writeFile(path, text, { mode: OWNER_ONLY });
}

function freePathLike(path: string): string {
  return freePath(`${PRIVATE_FOLDER}/${basename(path).replace(/(?:\.host)?\.json$/, "")}`, ENDING);
}

/** The file that one table is kept in. It is never where git can take it, and never written over another host's table. */
export class TableStore {
  path: string;
  /** Newest first. Release 1.0 kept a table in the working folder, so there may be one there as well. */
  readonly found: Found[];
  /** What the file held when it was last read or written. */
  private known?: string;

  /** Changes nothing. Throws a UsageError if a table is damaged or newer, so that it is never saved over. */
  constructor(
    stem: string,
    named: string | undefined,
    private readonly output: HostOutput,
  ) {
    this.path = slashed(named ?? `${PRIVATE_FOLDER}/${stem}${ENDING}`);
    const [own, loose] = [foundAt(this.path), named === undefined ? foundAt(`${stem}${ENDING}`) : undefined];
    // One that names its address was put there by `--save`, and is another table.
    this.found = [own, loose?.table.address === undefined ? loose : undefined]
      .filter((each) => each !== undefined)
      .sort((a, b) => Date.parse(b.table.savedAt) - Date.parse(a.table.savedAt));
    this.known = own?.text;
  }

  /** Takes the file over, with its first contents. Throws a UsageError if it cannot. */
  open(table: SavedTable): void {
    const { path, found, output } = this;
    if (this.isTaken()) throw new UsageError("this table has just been started by another host");
    if (!isPrivate(path)) excludeFromGit(path);
    for (const folder of new Set([".", dirname(path)])) removeStaleTables(folder);
    for (const older of found.slice(1)) {
      const copy = freePathLike(path);
      writePrivately(copy, older.text);
      output.say(`An older table of this game is kept in ${copy}`);
    }
    this.write(table);
    for (const each of new Set([path, ...found.map((one) => one.path)])) {
      if (isTracked(each))
        output.warn(
          `git has ${each}, with the keys that were in it. Run \`git rm --cached ${asArgument(each)}\`, and start with --new for new keys.`,
        );
      if (each !== path) this.removeLoose(each);
    }
  }

  /** Throws a UsageError if the table could not be saved. */
  write(table: SavedTable): void {
    if (this.isTaken()) {
      const [taken, free] = [this.path, freePathLike(this.path)];
      [this.path, this.known] = [free, undefined];
      this.output.warn(
        `something else has written to ${taken}, so this table is kept in ${free}. To bring it back after a stop, add --save ${asArgument(free)}`,
      );
    }
    const text = tableText(table);
    writePrivately(this.path, text);
    this.known = text;
  }

  private isTaken(): boolean {
    const text = readText(this.path);
    return text !== undefined && text !== this.known;
  }

  private removeLoose(path: string): void {
    try {
      rmSync(path);
    } catch (error) {
      return this.output.warn(
        `${path} cannot be removed: ${diskErrorText(error)}. It holds every seat's key, so delete it.`,
      );
    }
    this.output.say(`${path} has been moved into ${PRIVATE_FOLDER}, which git ignores.`);
  }
}
