import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { UsageError } from "../dsl/diagnostic.ts";
import { kindOfPath } from "./disk.ts";
import { packageFolder } from "./locate.ts";

export function isInside(folder: string, path: string): boolean {
  const way = relative(realpathSync(folder), realpathSync(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** An upgrade replaces an installed package whole. A clone of the project is its owner's to write in. */
export function refuseInstalledPackage(path: string): void {
  let folder = dirname(resolve(path));
  while (!kindOfPath(folder) && dirname(folder) !== folder) folder = dirname(folder);
  if (packageFolder().split(sep).includes("node_modules") && isInside(packageFolder(), folder))
    throw new UsageError(`${path} would be inside houserules itself, and lost in an upgrade: use a folder of your own`);
}
