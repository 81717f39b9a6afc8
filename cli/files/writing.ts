import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse, resolve } from "node:path";
import { UsageError } from "../../dsl/source.ts";
import { kindOfPath, withDiskErrors } from "./disk.ts";
import { realPath, slashed } from "./paths.ts";

const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)/i;
/** Milliseconds to wait before each further try. */
const PAUSES = [10, 30, 100, 300];

/** Node can make such a file on Windows, or a hidden stream in its place, and no other program could then open it. */
function checkName(path: string): void {
  if (process.platform !== "win32") return;
  const whole = resolve(path);
  for (const name of whole.slice(parse(whole).root.length).split(/[/\\]/)) {
    const mark = /[<>:"|?*]/.exec(name)?.[0];
    if (mark) throw new Error(`Windows allows no \`${mark}\` in a name`);
    if (DEVICE.test(name) || /[. ]$/.test(name)) throw new Error(`Windows allows nothing to be called \`${name}\``);
  }
}

/** Windows will not replace a file that is open, and virus scanners and editors open each new one for a moment. */
function renameWithRetries(from: string, to: string, [pause, ...later]: readonly number[] = PAUSES): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (process.platform !== "win32" || !["EPERM", "EACCES", "EBUSY"].includes(code) || !pause) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    renameWithRetries(from, to, later);
  }
}

/** Throws the disk's own error. */
export function makeFolderFor(path: string): void {
  checkName(path);
  mkdirSync(dirname(path), { recursive: true });
}

/** Makes the folder if need be, with a `.gitignore` of its own, so that `git add` takes nothing in it. Throws the disk's own error. */
export function makeIgnoredFolder(folder: string): void {
  const ignore = join(folder, ".gitignore");
  makeFolderFor(ignore);
  // A full disk can leave the file there, and empty.
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n", { flush: true });
}

/**
 * A crash or a power cut leaves the old file or the new one, never half of either, and git ignores what else it leaves.
 * A link to the file stays a link, and without a `mode` the file keeps its own. Throws the disk's own error.
 * `atomically` and `write-file-atomic` will not do: on a disk that fills up, both take half a write for a whole one.
 */
export function replaceFile(path: string, bytes: Uint8Array | string, mode?: number): void {
  checkName(path);
  const real = realPath(path);
  const old = statSync(real, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error(old.isDirectory() ? "it is a folder" : "it is not a plain file");
  const folder = mkdtempSync(join(dirname(real), ".houserules-"));
  const temporary = join(folder, "unfinished.tmp");
  const wanted = mode ?? old?.mode;
  try {
    makeIgnoredFolder(folder);
    writeFileSync(temporary, bytes, { flag: "wx", flush: true, mode: wanted });
    if (wanted !== undefined) chmodSync(temporary, wanted);
    renameWithRetries(temporary, real);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Replaces a file whole, or throws a UsageError that says why not. A path that the user named goes through `overwrite.ts`. */
export function writeFile(
  path: string,
  content: string | Uint8Array,
  { mode, makesFolder }: { mode?: number; makesFolder?: boolean } = {},
): void {
  if (makesFolder) withDiskErrors(`${path} cannot be made`, () => makeFolderFor(path));
  withDiskErrors(`${path} cannot be written`, () => replaceFile(path, content, mode));
}

/** Refuses, before a long run, a path that could not be written after it. */
export function checkWritable(path: string): void {
  if (path === "" || kindOfPath(path) === "folder") throw new UsageError(`${path || "."} is a folder: name a file`);
  if (kindOfPath(dirname(path)) !== "folder")
    throw new UsageError(`${path} cannot be written: its folder is not there`);
}

/** The first of `stem`, `stem-2`, `stem-3` and so on that no file has. */
export function freePath(stem: string, ending: string): string {
  for (let number = 1; ; number++) {
    const path = `${stem}${number > 1 ? `-${number}` : ""}${ending}`;
    if (!kindOfPath(path)) return path;
  }
}

/** A new folder, outside the designer's own. */
export function makeTempFolder(): string {
  return withDiskErrors(`no folder can be made in ${tmpdir()}`, () =>
    slashed(mkdtempSync(join(tmpdir(), "houserules-"))),
  );
}
