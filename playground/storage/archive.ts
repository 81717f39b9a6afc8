import { unzipSync, zipSync } from "fflate";
import { beside, counted, decode, encodingNotice, isTableFile, UsageError } from "../../dsl/source.ts";
import { FOLDER_LIMITS, pathProblem, type Texts, withPlainLineEnds } from "../../workshop/authoring.ts";
import { notify } from "../ui/notices.ts";
import { isSettingsFile } from "./zip-settings.ts";

/** A table starts with the mark by which spreadsheets know UTF-8. */
export function bytesOf(path: string, text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(isTableFile(path) ? `\uFEFF${text}` : text);
}

export function zipOf(texts: Texts): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, bytesOf(path, text)])));
}

export function isWanted(path: string): boolean {
  return !pathProblem(isSettingsFile(path) ? beside(path, "game.yaml") : path, { mayBeLog: true });
}

/** Counts files as they come, and throws once they are too many or too large. */
function budget(): (path: string, size: number) => true {
  let [files, bytes] = [0, 0];
  return (path, size) => {
    if (size > FOLDER_LIMITS.fileBytes)
      throw new UsageError(`${path} is larger than ${FOLDER_LIMITS.fileBytes / 1e6} MB`);
    if (++files > FOLDER_LIMITS.files || (bytes += size) > FOLDER_LIMITS.bytes)
      throw new UsageError(
        `an upload may hold ${counted(FOLDER_LIMITS.files, "rule file")}, and ${FOLDER_LIMITS.bytes / 1e6} MB of them`,
      );
    return true;
  };
}

/** An entry is given only the room that the zip declares for it, so a false size cannot get past the budget. */
async function unzipped(zip: File, admit: ReturnType<typeof budget>): Promise<[string, Uint8Array][]> {
  if (zip.size > FOLDER_LIMITS.bytes)
    throw new UsageError(`${zip.name} is larger than ${FOLDER_LIMITS.bytes / 1e6} MB`);
  const plain = (name: string): string => name.replaceAll("\\", "/").replace(/^\.\//, "");
  try {
    const entries = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      filter: ({ name, size, originalSize }) => isWanted(plain(name)) && admit(name, Math.max(size, originalSize)),
    });
    return Object.entries(entries).map(([name, bytes]) => [plain(name), bytes]);
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`${zip.name} cannot be read as a zip`);
  }
}

/** From here on the page has only texts, so this is when to say which files were not Unicode. */
function textsOf(found: [path: string, bytes: Uint8Array][]): Texts {
  const read = found.map(([path, bytes]) => ({ path, ...decode(bytes) }));
  const notices = read.filter(({ isAssumed }) => isAssumed).map((each) => encodingNotice(each.path, each));
  if (notices.length > 0) notify("warning", notices.slice(0, 3).join(" "));
  return Object.fromEntries(read.map(({ path, text }) => [path, withPlainLineEnds(text)]));
}

/** A file that was picked as a playtest log, whatever it is called. */
export async function textsOfLog(file: File): Promise<Texts> {
  budget()(file.name, file.size);
  return textsOf([[file.name, new Uint8Array(await file.arrayBuffer())]]);
}

/** The rule files, playtest logs and settings among some files, a folder's files or zips. Throws a UsageError if there are none. */
export async function textsOfUpload(files: readonly File[]): Promise<Texts> {
  const admit = budget();
  const found: [string, Uint8Array][] = [];
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    if (/^[^/]*\.zip$/i.test(path)) found.push(...(await unzipped(file, admit)));
    else if (isWanted(path) && admit(path, file.size)) found.push([path, new Uint8Array(await file.arrayBuffer())]);
  }
  if (found.every(([path]) => isSettingsFile(path)))
    throw new UsageError("there is no rule file in that: their names end in .yaml, .rules, .csv or .tsv");
  return textsOf(found);
}
