import { createHash } from "node:crypto";
import fs from "node:fs";
import { basename, join } from "node:path";
import {
  counted,
  decodeFile,
  encodingNotice,
  isPicture,
  isPlaytestLog,
  isRuleFile,
  isWorkbook,
  LIMITS,
  pointerOf,
  UsageError,
  workbookBytes,
} from "../../../dsl/source.ts";
import {
  FOLDER_LIMITS,
  type FolderListing,
  isIgnoredName,
  mostBytesIn,
  pathProblem,
  type Save,
  type Saved,
  withPlainLineEnds,
} from "../../../workshop/authoring.ts";
import { diskErrorText, withDiskErrors } from "../../files/disk.ts";
import { encodeAsBefore } from "../../files/encoding.ts";
import { makeFolderFor, replaceFile } from "../../files/writing.ts";
import { markOf, PicturePointers } from "./picture-pointers.ts";

/** Files and folders of any sort that one look may pass. */
const MOST_ENTRIES = 50_000;
const MOST = {
  texts: { files: FOLDER_LIMITS.files, bytes: FOLDER_LIMITS.bytes, what: "rule file" },
  workbooks: { files: FOLDER_LIMITS.files, bytes: FOLDER_LIMITS.workbookBytes, what: "workbook" },
  pictures: { files: FOLDER_LIMITS.pictures, bytes: FOLDER_LIMITS.pictureBytes, what: "picture" },
};
const IS_LINK = "it is reached by a symbolic link, which may lead out of the folder";

interface Scan {
  files: Map<string, fs.Stats>;
  leftOut: string[];
  entries: number;
  /** Pictures and workbooks are counted by themselves. Too many of those are left out, since they may be no game's. */
  counts: Record<keyof typeof MOST, { files: number; bytes: number }>;
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

function textOf(path: string, bytes: Uint8Array): string {
  return withPlainLineEnds(decodeFile(path, bytes).text);
}

function checkSize(path: string, size: number): void {
  const most = mostBytesIn(path);
  if (size > most) throw new Error(`it is larger than ${most / 1e6} MB`);
}

/** What a save writes, given the file's bytes so far. */
type Encoder = (old: Uint8Array) => { bytes: Uint8Array; isRecoded?: boolean };

/** The rule files and pictures inside one folder, and its playtest logs, which are only read. Nothing else is ever read or written through it. */
export class ServedFolder {
  readonly root: string;
  readonly key: string;
  private readonly pointers = new PicturePointers();
  /** The path of each picture that has been listed, by pointer. */
  private readonly pictures = new Map<string, string>();

  constructor(path: string) {
    this.root = fs.realpathSync(path);
    this.key = digest(this.root);
  }

  /** Gives nothing if the stamp is still `since`, which costs no reading. */
  list(since?: string): FolderListing | undefined {
    const none = { files: 0, bytes: 0 };
    const counts = { texts: { ...none }, workbooks: { ...none }, pictures: { ...none } };
    const scan: Scan = { files: new Map(), leftOut: [], entries: 0, counts };
    try {
      this.look("", scan);
    } catch (error) {
      throw error instanceof UsageError
        ? error
        : new UsageError(`${this.root} cannot be read: ${diskErrorText(error)}`);
    }
    const { files, leftOut } = scan;
    const marks = [...files].map(([path, stats]) => [path, markOf(stats)]);
    const stamp = digest(JSON.stringify([this.root, marks, leftOut]));
    if (stamp === since) return undefined;
    const texts: Record<string, string> = {};
    const logs: Record<string, string> = {};
    const assumed: string[] = [];
    for (const [path, stats] of files) {
      try {
        if (isPicture(path)) {
          texts[path] = this.pointers.of(join(this.root, path), stats);
          this.pictures.set(texts[path], path);
          continue;
        }
        const decoded = decodeFile(path, fs.readFileSync(join(this.root, path)));
        (isPlaytestLog(path) ? logs : texts)[path] = withPlainLineEnds(decoded.text);
        if (decoded.isAssumed) assumed.push(encodingNotice(path, decoded));
      } catch (error) {
        leftOut.push(`${path} is left out: ${diskErrorText(error)}.`);
      }
    }
    return { name: basename(this.root), key: this.key, stamp, texts, logs, leftOut, assumed };
  }

  /** The bytes of a listed picture, if it is still on disk as it was listed. */
  picture(pointer: string): Buffer | undefined {
    const path = this.pictures.get(pointer);
    if (path === undefined) return undefined;
    return withDiskErrors(`${path} cannot be read`, () => {
      const file = this.placeOf(path);
      const stats = fs.lstatSync(file, { throwIfNoEntry: false });
      const isListed =
        stats?.isFile() && stats.size <= LIMITS.pictureBytes && this.pointers.of(file, stats) === pointer;
      return isListed ? fs.readFileSync(file) : undefined;
    });
  }

  /** Writes, makes or deletes a rule file, or deletes a picture. */
  save(save: Save): Saved {
    const { path, text = "" } = save;
    return this.write(save, (old) => {
      if (isPicture(path)) throw new Error("a picture is not a text");
      if (!isWorkbook(path)) return encodeAsBefore(old, text);
      const bytes = workbookBytes(text);
      if (textOf(path, bytes) !== text) throw new Error("that is not a workbook's bytes");
      return { bytes };
    });
  }

  savePicture(path: string, before: string | undefined, bytes: Uint8Array): Saved {
    if (!isPicture(path)) throw new UsageError(`${path} cannot be saved: that is not the name of a picture`);
    return this.write({ path, before, text: pointerOf(bytes) }, () => ({ bytes }));
  }

  /** Changes a file only if it is still as the page last saw it. */
  private write({ path, before, text }: Save, encode: Encoder): Saved {
    return withDiskErrors(`${path} cannot be saved`, () => {
      const file = this.placeOf(path);
      const stats = fs.lstatSync(file, { throwIfNoEntry: false });
      if (stats && !stats.isFile()) throw new Error("it is not a plain file");
      if (stats && !isPicture(path)) checkSize(path, stats.size);
      const old = stats && !isPicture(path) ? fs.readFileSync(file) : undefined;
      const now = old ? textOf(path, old) : stats && this.pointers.of(file, stats);
      if (now === text) return { is: "saved" };
      if (now !== before) return { is: "conflict" };
      if (stats && (stats.mode & 0o222) === 0) throw new Error("it is marked as read-only");
      if (text === undefined) {
        fs.rmSync(file);
        return { is: "saved" };
      }
      const { bytes, isRecoded } = encode(old ?? new Uint8Array());
      checkSize(path, bytes.length);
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
    const fault = pathProblem(path, { mayBeLog, mayBePicture: true });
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
        else if (isRuleFile(path) || isPlaytestLog(path) || isPicture(path)) this.note(path, scan);
      } catch (error) {
        if (error instanceof UsageError) throw error;
        scan.leftOut.push(`${path} is left out: ${diskErrorText(error)}.`);
      }
    }
  }

  private note(path: string, scan: Scan): void {
    const stats = fs.lstatSync(this.placeOf(path, { mayBeLog: true }), { throwIfNoEntry: false });
    if (!stats?.isFile()) return;
    // The checker names a picture that is too large, if a game asks for it.
    if (!isPicture(path)) checkSize(path, stats.size);
    const sort = isPicture(path) ? "pictures" : isWorkbook(path) ? "workbooks" : "texts";
    const [count, { files, bytes, what }] = [scan.counts[sort], MOST[sort]];
    const isOver = (): boolean => count.files > files || count.bytes > bytes;
    if (isOver()) return;
    count.files++;
    count.bytes += stats.size > LIMITS.pictureBytes ? 0 : stats.size;
    if (!isOver()) return void scan.files.set(path, stats);
    const most = count.files > files ? counted(files, what) : `${(bytes / 1e6).toLocaleString("en")} MB of ${what}s`;
    if (sort === "texts") this.refuse(most);
    scan.leftOut.push(`${path} and the ${what}s after it are left out: the folder holds more than ${most}.`);
  }

  private refuse(most: string): never {
    throw new UsageError(`${this.root} holds more than ${most}: name the game's own folder`);
  }
}
