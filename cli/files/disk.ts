import { readdirSync, readFileSync, statSync } from "node:fs";
import { type Decoded, decodeFile, type Files, isWorkbook, LIMITS, UsageError } from "../../dsl/source.ts";
import { displayPath } from "./paths.ts";
import { DISK_PICTURES } from "./pictures.ts";

export function kindOfPath(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : undefined;
  } catch {
    return undefined;
  }
}

/** Why the disk refused, in plain words. */
export function diskErrorText(error: unknown): string {
  const { code = "", path = "" } = error as NodeJS.ErrnoException;
  const reasons: Record<string, string> = {
    ENOENT: "its folder is not there",
    EACCES: "permission is denied",
    EPERM: "permission is denied, or another program has it open",
    EBUSY: "another program has it open",
    EROFS: "the disk is read-only",
    EEXIST: `${displayPath(path)} is already there`,
    ENOTDIR: "a file stands where a folder is needed",
    ENAMETOOLONG: "the name is too long",
    EISDIR: "it is a folder",
    ENOSPC: "the disk is full",
    EDQUOT: "your share of the disk is full",
    EFBIG: "the file is larger than this disk allows",
  };
  return reasons[code] ?? (error instanceof Error ? error.message : code);
}

/** Runs `act`. If that throws, so does this: a UsageError that gives `failure`, and then why. */
export function withDiskErrors<Result>(failure: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw new UsageError(`${failure}: ${diskErrorText(error)}`);
  }
}

/** Runs `act`, and gives the message of the UsageError that stopped it, if one did. */
export function refusalOf(act: () => void): string | undefined {
  try {
    act();
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

export function readBytes(path: string): Buffer | undefined {
  return kindOfPath(path) === "file" ? withDiskErrors(`${path} cannot be read`, () => readFileSync(path)) : undefined;
}

export function readDecoded(path: string): Decoded | undefined {
  const bytes = readBytes(path);
  return bytes && withDiskErrors(`${path} cannot be read`, () => decodeFile(path, bytes));
}

export function readText(path: string): string | undefined {
  return readDecoded(path)?.text;
}

export function namesIn(folder: string): string[] {
  return kindOfPath(folder) === "folder" ? readdirSync(folder).sort() : [];
}

/** No encoding takes more than four bytes for a character, so a larger file is past the limit whatever it holds. */
function readRules(path: string): string | undefined {
  const [mostBytes, tooLong] = isWorkbook(path)
    ? [LIMITS.workbookBytes, 2 * LIMITS.workbookBytes]
    : [4 * (LIMITS.fileLength + 1), LIMITS.fileLength + 1];
  const isHuge = kindOfPath(path) === "file" && statSync(path).size > mostBytes;
  return isHuge ? " ".repeat(tooLong) : readText(path);
}

function assumedEncoding(path: string): string | undefined {
  const decoded = readDecoded(path);
  return decoded?.isAssumed ? decoded.encoding : undefined;
}

export const DISK: Files = {
  read: readRules,
  assumedEncoding,
  pictures: DISK_PICTURES,
  list: (folder) => namesIn(folder || "."),
};
