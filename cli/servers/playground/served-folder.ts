import { createHash } from "node:crypto";
import fs from "node:fs";
import { basename, join } from "node:path";
import {
  counted,
  decode,
  decodeText,
  encodingNotice,
  isPlaytestLog,
  isRuleFile,
  UsageError,
} from "../../../dsl/source.ts";
import {
  FOLDER_LIMITS,
  type FolderListing,
  isIgnoredName,
  pathProblem,
  type Save,
  type Saved,
  withPlainLineEnds,
} from "../../../workshop/authoring.ts";
import { diskErrorText, withDiskErrors } from "../../files/disk.ts";
import { encodeAsBefore } from "../../files/encoding.ts";
import { makeFolderFor, replaceFile } from "../../files/writing.ts";

/** Files and folders of any sort that one look may pass. */
const MOST_ENTRIES = 50_000;
const TOO_LARGE = `it is larger than ${FOLDER_LIMITS.fileBytes / 1e6} MB`;
const IS_LINK = "it is reached by a symbolic link, which may lead out of the folder";

interface Scan {
  files: Map<string, fs.Stats>;
  leftOut: string[];
  entries: number;
  bytes: number;
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

function textOf(bytes: Uint8Array): string {
  return withPlainLineEnds(decodeText(bytes));
}

/** The rule files inside one folder, and its playtest logs, which are only read. Nothing else is ever read or written through it. */
export class ServedFolder {
  readonly root: string;
  readonly key: string;

  constructor(path: string) {
    this.root = fs.realpathSync(path);
    this.key = digest(this.root);
  }

  /** Gives nothing if the stamp is still `since`, which costs no reading. */
  list(since?: string): FolderListing | undefined {
    const scan: Scan = { files: new Map(), leftOut: [], entries: 0, bytes: 0 };
    try {
      this.look("", scan);
    } catch (error) {
      throw error instanceof UsageError
        ? error
        : new UsageError(`${this.root} cannot be read: ${diskErrorText(error)}`);
    }
    const { files, leftOut } = scan;
    const marks = [...files].map(([path, { ino, size, mtimeMs, ctimeMs }]) => [path, ino, size, mtimeMs, ctimeMs]);
    const stamp = digest(JSON.stringify([this.root, marks, leftOut]));
    if (stamp === since) return undefined;
    const texts: Record<string, string> = {};
    const logs: Record<string, string> = {};
    const assumed: string[] = [];
    for (const path of files.keys()) {
      try {
        const decoded = decode(fs.readFileSync(join(this.root, path)));
        (isPlaytestLog(path) ? logs : texts)[path] = withPlainLineEnds(decoded.text);
        if (decoded.isAssumed) assumed.push(encodingNotice(path, decoded));
      } catch (error) {
        leftOut.push(`${path} is left out: ${diskErrorText(error)}.`);
      }
    }
    return { name: basename(this.root), key: this.key, stamp, texts, logs, leftOut, assumed };
  }

  /** Writes, makes or deletes a file, but only if it is still as the page last saw it. */
  save({ path, before, text }: Save): Saved {
    return withDiskErrors(`${path} cannot be saved`, () => {
      const file = this.placeOf(path);
      const stats = fs.lstatSync(file, { throwIfNoEntry: false });
      if (stats && !stats.isFile()) throw new Error("it is not a plain file");
      if (stats && stats.size > FOLDER_LIMITS.fileBytes) throw new Error(TOO_LARGE);
      const old = stats && fs.readFileSync(file);
      const now = old && textOf(old);
      if (now === text) return { is: "saved" };
      if (now !== before) return { is: "conflict" };
      if (stats && (stats.mode & 0o222) === 0) throw new Error("it is marked as read-only");
      if (text === undefined) {
        fs.rmSync(file);
        return { is: "saved" };
      }
      const { bytes, isRecoded } = encodeAsBefore(old ?? new Uint8Array(), text);
      if (bytes.length > FOLDER_LIMITS.fileBytes) throw new Error(TOO_LARGE);
      makeFolderFor(file);
      replaceFile(file, bytes);
      if (!isRecoded) return { is: "saved" };
      return {
        is: "saved",
        note: `${path} is now saved as UTF-8, because in its old encoding it would not read as you typed it.`,
      };
    });
  }

  private placeOf(path: string, { mayBeLog = false } = {}): string {
    const fault = pathProblem(path, { mayBeLog });
    if (fault) throw new Error(fault);
    let place = this.root;
    for (const name of path.split("/")) {
      place = join(place, name);
      if (fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error(IS_LINK);
    }
    return place;
  }

  private look(folder: string, scan: Scan): void {
    for (const entry of fs.readdirSync(join(this.root, folder), { withFileTypes: true })) {
      if (++scan.entries > MOST_ENTRIES) this.refuse(counted(MOST_ENTRIES, "file"));
      if (isIgnoredName(entry.name)) continue;
      // macOS finds a name however its accents are spelt, and the rules spell them joined to their letters.
      const path = folder + (process.platform === "darwin" ? entry.name.normalize() : entry.name);
      try {
        if (entry.isDirectory()) this.look(`${path}/`, scan);
        else if (isRuleFile(path) || isPlaytestLog(path)) this.note(path, scan);
      } catch (error) {
        if (error instanceof UsageError) throw error;
        scan.leftOut.push(`${path} is left out: ${diskErrorText(error)}.`);
      }
    }
  }

  private note(path: string, scan: Scan): void {
    const stats = fs.lstatSync(this.placeOf(path, { mayBeLog: true }), { throwIfNoEntry: false });
    if (!stats?.isFile()) return;
    if (stats.size > FOLDER_LIMITS.fileBytes) throw new Error(TOO_LARGE);
    scan.files.set(path, stats);
    scan.bytes += stats.size;
    if (scan.files.size > FOLDER_LIMITS.files) this.refuse(counted(FOLDER_LIMITS.files, "rule file"));
    if (scan.bytes > FOLDER_LIMITS.bytes) this.refuse(`${FOLDER_LIMITS.bytes / 1e6} MB of rule files`);
  }

  private refuse(most: string): never {
    throw new UsageError(`${this.root} holds more than ${most}: name the game's own folder`);
  }
}
