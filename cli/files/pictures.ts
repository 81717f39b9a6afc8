import { closeSync, type Dirent, openSync, readdirSync, readSync, statSync } from "node:fs";
import { isPicture, LIMITS, type PictureFacts, type PictureFiles, pictureFacts } from "../../dsl/source.ts";
import { isInside, realPath } from "./paths.ts";

/** What the disk refuses counts as missing, since a picture must never stop a game. */
function unlessRefused<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export function isPassedOver(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "__MACOSX";
}

/** The nearest folders come first, so a game that lies in a huge one still finds the pictures beside it. */
function list(top: string): string[] {
  const [folders, found] = [[top], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    if (seen > LIMITS.filesSearched) break;
    const entries: Dirent[] = unlessRefused(() => readdirSync(folder || ".", { withFileTypes: true })) ?? [];
    seen += entries.length;
    for (const entry of entries.filter(({ name }) => !isPassedOver(name))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isDirectory()) folders.push(path);
      else if (isPicture(path) && (entry.isFile() || (entry.isSymbolicLink() && isInside(top || ".", path))))
        found.push(path);
    }
  }
  return found.sort();
}

function sizeOf(path: string): number | undefined {
  const stats = unlessRefused(() => statSync(path));
  return stats?.isFile() ? stats.size : undefined;
}

function firstBytes(path: string, most: number): Uint8Array {
  const [file, bytes] = [openSync(path, "r"), new Uint8Array(most)];
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, most, 0));
  } finally {
    closeSync(file);
  }
}

function facts(path: string): PictureFacts | undefined {
  const size = sizeOf(path);
  return size === undefined ? undefined : unlessRefused(() => pictureFacts(size, (most) => firstBytes(path, most)));
}

function bytes(path: string): Uint8Array | undefined {
  const size = sizeOf(path);
  return size === undefined || size > LIMITS.pictureBytes ? undefined : unlessRefused(() => firstBytes(path, size));
}

export const DISK_PICTURES: PictureFiles = { list, facts, bytes, identity: realPath };
