import { unzipSync, type Zippable, zipSync } from "fflate";
import {
  beside,
  counted,
  decodeFile,
  encodingNotice,
  isPicture,
  isTableFile,
  isWorkbook,
  LIMITS,
  UsageError,
  workbookBytes,
} from "../../dsl/source.ts";
import { FOLDER_LIMITS, mostBytesIn, pathProblem, type Texts, withPlainLineEnds } from "../../workshop/authoring.ts";
import { notify } from "../ui/notices.ts";
import { inBatches } from "../workspace/in-batches.ts";
import { holdPicture } from "../workspace/pictures.ts";
import { isSettingsFile } from "./zip-settings.ts";

const MOST_NOTICES = 3;
const WORKBOOK_ADVICE = ": save a copy without the pictures that are pasted into it, or save its cards as CSV";
const NOTHING_THERE =
  "there is no rule file or picture in that: their names end in .yaml, .rules, .csv, .tsv, .xlsx, .png, .jpg, .webp or .svg";

/** A table starts with the mark by which spreadsheets know UTF-8. A workbook is as it came. */
export function bytesOf(path: string, text: string): Uint8Array<ArrayBuffer> {
  if (isWorkbook(path)) return workbookBytes(text);
  return new TextEncoder().encode(isTableFile(path) ? `\uFEFF${text}` : text);
}

/** Files that are given as bytes are taken to be packed already, as pictures are. */
export function zipOf(files: Readonly<Record<string, string | Uint8Array>>): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([path, content]): [string, Zippable[string]] => [
    path,
    typeof content === "string" ? bytesOf(path, content) : [content, { level: 0 }],
  ]);
  return zipSync(Object.fromEntries(entries));
}

export function isWanted(path: string): boolean {
  return !pathProblem(isSettingsFile(path) ? beside(path, "game.yaml") : path, { mayBeLog: true, mayBePicture: true });
}

/** The files of one upload, counted as they come. It throws once they are too many or too large. */
class Reading {
  readonly texts: Record<string, string> = {};
  readonly notices: string[] = [];
  private readonly rules = { files: 0, bytes: 0 };
  private readonly pictures = { files: 0, bytes: 0 };
  private workbookBytes = 0;

  /** Whether to read a file. A picture that is too large does not keep the others out. */
  admits(path: string, size: number): boolean {
    if (!isPicture(path)) return this.admitsRules(path, size);
    if (size > LIMITS.pictureBytes) {
      this.notices.push(`${path} is left out: it is larger than ${LIMITS.pictureBytes / 1e6} MB.`);
      return false;
    }
    if (++this.pictures.files > FOLDER_LIMITS.pictures || (this.pictures.bytes += size) > FOLDER_LIMITS.pictureBytes)
      throw new UsageError(
        `an upload may hold ${counted(FOLDER_LIMITS.pictures, "picture")}, and ${FOLDER_LIMITS.pictureBytes / 1e9} GB of them`,
      );
    return true;
  }

  add(path: string, bytes: Uint8Array): void {
    if (isPicture(path)) {
      this.texts[path] = holdPicture(bytes);
      return;
    }
    const decoded = decodeFile(path, bytes);
    if (decoded.isAssumed) this.notices.push(encodingNotice(path, decoded));
    this.texts[path] = withPlainLineEnds(decoded.text);
  }

  /** From here on the page has only texts, so this is when to say which files were not Unicode. */
  finish(): Texts {
    const more = this.notices.length - MOST_NOTICES;
    const lines = [...this.notices.slice(0, MOST_NOTICES), ...(more > 0 ? [`(${more} more such files.)`] : [])];
    if (lines.length > 0) notify("warning", lines.join(" "));
    return this.texts;
  }

  admitsRules(path: string, size: number): true {
    if (size > mostBytesIn(path))
      throw new UsageError(
        `${path} is larger than ${mostBytesIn(path) / 1e6} MB${isWorkbook(path) ? WORKBOOK_ADVICE : ""}`,
      );
    if (isWorkbook(path)) this.workbookBytes += size;
    else this.rules.bytes += size;
    if (this.workbookBytes > FOLDER_LIMITS.workbookBytes)
      throw new UsageError(`an upload may hold ${FOLDER_LIMITS.workbookBytes / 1e6} MB of workbooks`);
    if (++this.rules.files > FOLDER_LIMITS.files || this.rules.bytes > FOLDER_LIMITS.bytes)
      throw new UsageError(
        `an upload may hold ${counted(FOLDER_LIMITS.files, "rule file")}, and ${FOLDER_LIMITS.bytes / 1e6} MB of them`,
      );
    return true;
  }
}

/** A Mac spells a name's accents apart from their letters, and the rules spell them joined. */
function plainPath(name: string): string {
  return name.replaceAll("\\", "/").replace(/^\.\//, "").normalize();
}

/** An entry is given only the room that the zip declares for it, so a false size cannot get past the limits. */
async function unzipped(zip: File, reading: Reading): Promise<Record<string, Uint8Array>> {
  if (zip.size > FOLDER_LIMITS.bytes + FOLDER_LIMITS.workbookBytes + FOLDER_LIMITS.pictureBytes)
    throw new UsageError(`${zip.name} is larger than ${FOLDER_LIMITS.pictureBytes / 1e9} GB`);
  try {
    return unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      filter: ({ name, size, originalSize }) =>
        isWanted(plainPath(name)) && reading.admits(name, Math.max(size, originalSize)),
    });
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`${zip.name} cannot be read as a zip`);
  }
}

/** A file that was picked as a playtest log, whatever it is called. */
export async function textsOfLog(file: File): Promise<Texts> {
  const reading = new Reading();
  reading.admitsRules(file.name, file.size);
  reading.add(file.name, new Uint8Array(await file.arrayBuffer()));
  return reading.finish();
}

/**
 * The rule files, workbooks, pictures, playtest logs and settings among some files, a folder's files or zips.
 * Throws a UsageError if there are none.
 */
export async function textsOfUpload(files: readonly File[]): Promise<Texts> {
  const reading = new Reading();
  const pathOf = (file: File): string => plainPath(file.webkitRelativePath || file.name);
  const loose = files.filter((file) => isWanted(pathOf(file)) && reading.admits(pathOf(file), file.size));
  for (const zip of files.filter((file) => /^[^/]*\.zip$/i.test(pathOf(file))))
    for (const [name, bytes] of Object.entries(await unzipped(zip, reading))) reading.add(plainPath(name), bytes);
  // The files keep their order, whichever is read first.
  for (const file of loose) reading.texts[pathOf(file)] = "";
  await inBatches(loose, async (file) => reading.add(pathOf(file), new Uint8Array(await file.arrayBuffer())));
  if (Object.keys(reading.texts).every(isSettingsFile))
    throw new UsageError(reading.notices[0]?.replace(/\.$/, "") ?? NOTHING_THERE);
  return reading.finish();
}
