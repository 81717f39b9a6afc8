import { join, sep } from "node:path";
import { UsageError } from "../../dsl/source.ts";
import { packageFolder } from "./locate.ts";
import { isInside } from "./paths.ts";

/** What a designer makes for a bundled game goes in their working folder, not beside the game. */
export function isBundled(file: string): boolean {
  return isInside(join(packageFolder(), "rules"), file);
}

/** An upgrade replaces an installed package whole. A clone of the project is its owner's to write in. */
export function refuseInstalledPackage(path: string): void {
  if (packageFolder().split(sep).includes("node_modules") && isInside(packageFolder(), path))
    throw new UsageError(`${path} would be inside houserules itself, and lost in an upgrade: use a folder of your own`);
}
