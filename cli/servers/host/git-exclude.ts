import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../../../dsl/source.ts";
import { diskErrorText, namesIn, readText } from "../../files/disk.ts";
import { git } from "../../files/git.ts";
import { realPath } from "../../files/paths.ts";

// A saved table holds every seat's key and every secret of its game, so `git add .` must never take one.

export function isTracked(path: string): boolean {
  const real = realPath(path);
  return Boolean(git(dirname(real), "--literal-pathspecs", "ls-files", "--", basename(real)).output?.length);
}

/** Has the repository round a file ignore it, by the list that is never committed. Throws a UsageError if it cannot. */
export function excludeFromGit(path: string): void {
  const [folder, name] = [dirname(realPath(path)), basename(realPath(path))];
  const answer = git(folder, "rev-parse", "--git-path", "info/exclude", "--show-prefix").output;
  if (!answer || git(folder, "check-ignore", "--quiet", "--no-index", "--", `./${name}`).output) return;
  const [list = "", prefix = ""] = answer.toString().split(/\r?\n/);
  try {
    mkdirSync(dirname(resolve(folder, list)), { recursive: true });
    appendFileSync(resolve(folder, list), `\n/${`${prefix}${name}`.replace(/[\\*?[ ]/g, "\\$&")}\n`);
  } catch (error) {
    throw new UsageError(
      `git cannot be told to ignore ${path}: ${diskErrorText(error)}. Name another file with --save`,
    );
  }
}

/** Release 1.0, if it was stopped while it saved, left a copy of its table beside the file. */
export function removeStaleTables(folder: string): void {
  for (const name of namesIn(folder).filter((each) => /^\.houserules-.+\.tmp$/.test(each))) {
    try {
      if (readText(join(folder, name))?.startsWith('{"table":')) rmSync(join(folder, name));
    } catch {
      // Another user's, which git cannot read either.
    }
  }
}
