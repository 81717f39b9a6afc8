import { readFileSync, statSync } from "node:fs";
import { decodeText } from "../../dsl/decode.ts";
import { UsageError } from "../../dsl/diagnostic.ts";
import { beside } from "../../dsl/files.ts";
import { withPlainLineEnds } from "../../workshop/folder.ts";
import { withPlaytest } from "../../workshop/playtests/append.ts";
import type { Playtest } from "../../workshop/playtests/columns.ts";
import { logBeside, logNamed } from "../../workshop/playtests/place.ts";
import { reason } from "../disk.ts";
import { isBundled } from "../installed.ts";
import { gameFile, stemOf } from "../locate.ts";
import { encodeLike } from "../serve/encoding.ts";
import { UTF8_MARK } from "../sheets.ts";
import { replaceFile } from "../writing.ts";

const EMPTY_LOG = Buffer.from(UTF8_MARK);

/** Beside the game, or for a bundled game in the working folder. */
export function playtestPath(game: string): string {
  const file = gameFile(game);
  return isBundled(file) ? logNamed(stemOf(file)) : beside(file, logBeside(file));
}

/** Keeps the file's encoding, line ends and permissions. Throws a UsageError, and leaves it alone, if it cannot. */
export function addPlaytest(path: string, playtest: Playtest): void {
  try {
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined && (mode & 0o222) === 0) throw new Error("it is marked as read-only");
    const old = mode === undefined ? EMPTY_LOG : readFileSync(path);
    const text = withPlaytest(withPlainLineEnds(decodeText(old)), playtest);
    replaceFile(path, encodeLike(old.length > 0 ? old : EMPTY_LOG, text).bytes);
  } catch (error) {
    throw new UsageError(`${path} cannot be added to: ${reason(error)}`);
  }
}
