import { readFileSync, statSync } from "node:fs";
import { beside, decodeText } from "../../../dsl/source.ts";
import { withPlainLineEnds } from "../../../workshop/authoring.ts";
import { logBeside, logNamed, type Playtest, withPlaytest } from "../../../workshop/table.ts";
import { withDiskErrors } from "../../files/disk.ts";
import { encodeAsBefore, UTF8_MARK } from "../../files/encoding.ts";
import { isBundled } from "../../files/installed.ts";
import { gameFile, stemOf } from "../../files/locate.ts";
import { replaceFile } from "../../files/writing.ts";

const EMPTY_LOG = Buffer.from(UTF8_MARK);

/** Beside the game, or for a bundled game in the working folder. */
export function playtestPath(game: string): string {
  const file = gameFile(game);
  return isBundled(file) ? logNamed(stemOf(file)) : beside(file, logBeside(file));
}

/** Keeps the file's encoding, line ends and permissions. Throws a UsageError, and leaves it alone, if it cannot. */
export function addPlaytest(path: string, playtest: Playtest): void {
  withDiskErrors(`${path} cannot be added to`, () => {
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined && (mode & 0o222) === 0) throw new Error("it is marked as read-only");
    const old = mode === undefined ? EMPTY_LOG : readFileSync(path);
    const text = withPlaytest(withPlainLineEnds(decodeText(old)), playtest);
    replaceFile(path, encodeAsBefore(old.length > 0 ? old : EMPTY_LOG, text).bytes);
  });
}
