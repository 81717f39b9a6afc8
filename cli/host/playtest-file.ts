import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../dsl/decode.ts";
import { UsageError } from "../../dsl/diagnostic.ts";
import { beside } from "../../dsl/files.ts";
import { withPlainLineEnds } from "../../workshop/folder.ts";
import { withPlaytest } from "../../workshop/playtests/append.ts";
import type { Playtest } from "../../workshop/playtests/columns.ts";
import { logBeside, logNamed } from "../../workshop/playtests/place.ts";
import { kindOfPath, reason } from "../disk.ts";
import { isInside } from "../installed.ts";
import { gameFile, packageFolder } from "../locate.ts";
import { stemOf } from "../play/save-file.ts";
import { replaceFile } from "../replace-file.ts";
import { encodeLike } from "../serve/encoding.ts";

/** By this mark a spreadsheet knows a new log for UTF-8. */
const EMPTY_LOG = Buffer.from("\uFEFF");

/** Beside the game, or for a bundled game in the working folder. */
export function playtestPath(game: string): string {
  const file = gameFile(game);
  return isInside(join(packageFolder(), "rules"), file) ? logNamed(stemOf(game)) : beside(file, logBeside(file));
}

/** Keeps the file's encoding, line ends and permissions. Throws a UsageError, and leaves it alone, if it cannot. */
export function addPlaytest(path: string, playtest: Playtest): void {
  try {
    const real = kindOfPath(path) ? realpathSync(path) : path;
    const mode = statSync(real, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined && (mode & 0o222) === 0) throw new Error("it is marked as read-only");
    const old = mode === undefined ? EMPTY_LOG : readFileSync(real);
    const text = withPlaytest(withPlainLineEnds(decodeText(old)), playtest);
    replaceFile(real, encodeLike(old.length > 0 ? old : EMPTY_LOG, text).bytes, mode);
  } catch (error) {
    throw new UsageError(`${path} cannot be added to: ${reason(error)}`);
  }
}
