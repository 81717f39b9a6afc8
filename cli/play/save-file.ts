import { basename, dirname, resolve } from "node:path";
import { UsageError } from "../../dsl/diagnostic.ts";
import { kindOfPath, readText } from "../disk.ts";
import { gameFile } from "../locate.ts";
import { readRecord, type SavedGame, saveAside, saveRecord } from "../records.ts";

/** Only an empty file, or the record of a game that is over, may be written over. */
function refuseToOverwrite(path: string): void {
  if (!readText(path)) return;
  let saved: SavedGame;
  try {
    saved = readRecord(path);
  } catch {
    throw new UsageError(`${path} is already there, and is not a saved game: pick another name`);
  }
  if (saved.outcome === undefined)
    throw new UsageError(`${path} holds a game that is not over: pick another name, or go on with it by --resume`);
}

/** What a game's own files are named after. */
export function stemOf(game: string): string {
  const file = resolve(gameFile(game));
  const stem = basename(file).replace(/\.ya?ml$/i, "");
  return stem === "game" ? basename(dirname(file)) || stem : stem;
}

/** Where a game in play is kept. */
export class SaveFile {
  private readonly stem: string;

  constructor(
    private readonly current: () => SavedGame,
    /** The file that holds this game, if any does. */
    public path?: string,
  ) {
    this.stem = stemOf(current().game);
  }

  /** Saves there, now and from now on. If that fails, it throws a UsageError and nothing changes. */
  moveTo(path: string): void {
    if (this.path === undefined || resolve(path) !== resolve(this.path)) refuseToOverwrite(path);
    saveRecord(path, this.current());
    this.path = path;
  }

  /** Brings the file up to date, if there is one. Gives the reason if it could not. */
  update(): string | undefined {
    return this.path === undefined ? undefined : this.attempt(this.path);
  }

  /** Saves somewhere: in the game's own file, else in a new one in the working folder, else in a temporary folder. */
  keep(): string {
    const paths = [this.path, this.freeName()].filter((path) => path !== undefined);
    this.path = paths.find((path) => this.attempt(path) === undefined) ?? saveAside(this.current(), this.stem);
    return this.path;
  }

  private attempt(path: string): string | undefined {
    try {
      saveRecord(path, this.current());
      return undefined;
    } catch (error) {
      if (error instanceof UsageError) return error.message;
      throw error;
    }
  }

  private freeName(): string {
    for (let number = 1; ; number++) {
      const path = `${this.stem}${number > 1 ? `-${number}` : ""}.record.json`;
      if (!kindOfPath(path)) return path;
    }
  }
}
