import { resolve } from "node:path";
import { UsageError } from "../../dsl/diagnostic.ts";
import type { SavedGame } from "../../workshop/play/saved-game.ts";
import { readText } from "../disk.ts";
import { gameFile, stemOf } from "../locate.ts";
import { slashed } from "../paths.ts";
import { readRecord, saveAside, saveRecord } from "../records.ts";
import { freePath } from "../writing.ts";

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

/** Where a game in play is kept. */
export class SaveFile {
  private readonly stem: string;

  constructor(
    private readonly current: () => SavedGame,
    /** The file that holds this game, if any does. */
    public path?: string,
  ) {
    this.stem = stemOf(gameFile(current().game));
  }

  /** Saves there, now and from now on. If that fails, it throws a UsageError and nothing changes. */
  moveTo(path: string): void {
    if (this.path === undefined || resolve(path) !== resolve(this.path)) refuseToOverwrite(path);
    saveRecord(path, this.current());
    this.path = slashed(path);
  }

  /** Brings the file up to date, if there is one. Gives the reason if it could not. */
  update(): string | undefined {
    return this.path === undefined ? undefined : this.attempt(this.path);
  }

  /** Saves somewhere: in the game's own file, else in a new one in the working folder, else in a temporary folder. */
  keep(): string {
    const paths = [this.path, freePath(this.stem, ".record.json")].filter((path) => path !== undefined);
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
}
