import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../../dsl/source.ts";
import { PERSON, type SavedGame } from "../../workshop/table.ts";
import { readText, refusalOf } from "./disk.ts";
import { gameFile, stemOf } from "./locate.ts";
import { checkReplaceable, makeRoomFor, type Writer } from "./overwrite.ts";
import { slashed } from "./paths.ts";
import { readRecord, saveInTempFolder, saveRecord } from "./records.ts";
import { freePath, writeFile } from "./writing.ts";

/** Only the unedited record of a game that is over may be written over. People cannot play theirs again, so it is kept. */
function makeRoom(path: string, notify: Writer["notify"]): void {
  if (!readText(path)) return;
  let saved: SavedGame;
  try {
    saved = readRecord(path);
  } catch {
    throw new UsageError(`${path} is already there, and is not a saved game: pick another name`);
  }
  if (saved.outcome === undefined)
    throw new UsageError(`${path} holds a game that is not over: pick another name, or go on with it by --resume`);
  const writer = { command: "play", hasSignature: (): boolean => true, notify };
  if (!saved.bots?.includes(PERSON)) return makeRoomFor(path, writer);
  checkReplaceable([path], writer);
  const kept = freePath(path.replace(/(?:\.record)?\.json$/, ""), ".record.json");
  writeFile(kept, readFileSync(path));
  notify(`The earlier game in ${path} is kept as ${kept}`);
}

/** Where a game in play is kept. */
export class SaveFile {
  private readonly stem: string;
  /** What the file held when it was last read or written. */
  private known?: string;

  constructor(
    private readonly current: () => SavedGame,
    /** The file that holds this game, if any does. */
    public path?: string,
  ) {
    this.stem = stemOf(gameFile(current().game));
    this.known = path && readText(path);
  }

  /** Saves there, now and from now on. If that fails, it throws a UsageError and nothing changes. */
  moveTo(path: string, { force, notify }: Pick<Writer, "force" | "notify">): void {
    const isOwn = this.path !== undefined && resolve(path) === resolve(this.path) && !this.isTaken(path);
    if (!isOwn && !force) makeRoom(path, notify);
    this.known = saveRecord(path, this.current());
    this.path = slashed(path);
  }

  /** Brings the file up to date, if there is one. Gives the reason if it could not. */
  update(): string | undefined {
    return this.path === undefined ? undefined : this.attempt(this.path);
  }

  /** Saves somewhere: in the game's own file, else in a new one in the working folder, else in a temporary folder. */
  keep(): string {
    const paths = [this.path, freePath(this.stem, ".record.json")].filter((path) => path !== undefined);
    this.path = paths.find((path) => this.attempt(path) === undefined) ?? saveInTempFolder(this.current(), this.stem);
    return this.path;
  }

  /** As when the same record is resumed in two terminals. */
  private isTaken(path: string): boolean {
    const text = readText(path);
    return Boolean(text) && text !== this.known;
  }

  private attempt(path: string): string | undefined {
    return refusalOf(() => {
      if (this.isTaken(path)) throw new UsageError(`${path} has been changed by something else, and is left as it is`);
      this.known = saveRecord(path, this.current());
    });
  }
}
