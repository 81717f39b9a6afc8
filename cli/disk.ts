import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { UsageError } from "../dsl/diagnostic.ts";
import type { Files } from "../dsl/files.ts";

export function kindOfPath(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : undefined;
  } catch {
    return undefined;
  }
}

/** Windows-1252 from 0x80 to 0x9F, which Node's own decoder reads as Latin-1 in some versions. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";

/** Text as editors save it: UTF-8, UTF-16 in either order, or Windows-1252. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Buffer.from(bytes)
      .toString("latin1")
      .replace(/[\u0080-\u009F]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
  }
}

/** Why the disk refused, in plain words. */
export function reason(error: unknown): string {
  const { code = "", path } = error as NodeJS.ErrnoException;
  const reasons: Record<string, string> = {
    ENOENT: "its folder is not there",
    EACCES: "permission is denied",
    EEXIST: `${path} is already there`,
    ENOTDIR: "a file stands where a folder is needed",
    ENAMETOOLONG: "the name is too long",
    EISDIR: "it is a folder",
    ENOSPC: "the disk is full",
  };
  return reasons[code] ?? (error instanceof Error ? error.message : code);
}

export function readText(path: string): string | undefined {
  if (kindOfPath(path) !== "file") return undefined;
  try {
    return decode(readFileSync(path));
  } catch (error) {
    throw new UsageError(`${path} cannot be read: ${reason(error)}`);
  }
}

export function namesIn(folder: string): string[] {
  return kindOfPath(folder) === "folder" ? readdirSync(folder).sort() : [];
}

export const DISK: Files = { read: readText, list: (folder) => namesIn(folder || ".") };

/** Replaces a file whole, so that a crash never leaves half of one. */
export function writeText(path: string, text: string): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new UsageError(`${path} cannot be written: ${reason(error)}`);
  }
}
