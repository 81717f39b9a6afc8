import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Messages, JSON and records write paths with `/` on every system. */
export function slashed(path: string): string {
  return path.replaceAll(sep, "/");
}

/** The way down from a folder to a path, which is empty for the folder itself. Undefined if the path lies outside. */
export function relativeInside(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? undefined : slashed(way);
}

/** The path as messages show it: from the working folder if it lies inside, and else whole. */
export function displayPath(path: string): string {
  return (relativeInside(process.cwd(), path) ?? slashed(resolve(path))) || ".";
}

/** The whole path with links followed, as far as it exists. */
export function realPath(path: string): string {
  const whole = resolve(path);
  try {
    return realpathSync.native(whole);
  } catch {
    return dirname(whole) === whole ? whole : join(realPath(dirname(whole)), basename(whole));
  }
}

export function isInside(folder: string, path: string): boolean {
  return relativeInside(realPath(folder), realPath(path)) !== undefined;
}
