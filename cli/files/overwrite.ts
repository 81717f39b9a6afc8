/**
 * Unless it is forced, a command replaces only what it wrote itself, and only while that is unedited.
 *
 * It knows its files by their digests, which it lists in `.houserules/written` beside them. That list stays behind when
 * files are copied or cloned. An unlisted file with the command's signature is therefore replaced too, but since nothing
 * says whether it was edited, a copy is kept in `.houserules/replaced`.
 */
import { createHash } from "node:crypto";
import { closeSync, constants, openSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { UsageError } from "../../dsl/source.ts";
import { kindOfPath, readBytes, withDiskErrors } from "./disk.ts";
import { displayPath, realPath } from "./paths.ts";
import { freePath, makeIgnoredFolder, writeFile } from "./writing.ts";

export interface Writer {
  command: string;
  force?: boolean;
  /** Whether the file looks like one that this command makes. */
  hasSignature(bytes: Buffer, path: string): boolean;
  /** Tells the user where the copy of a replaced file is. */
  notify(text: string): void;
}

interface Entry {
  digest: string;
  command: string;
  name: string;
}

type Verdict = { is: "free" } | { is: "unlisted"; bytes: Buffer } | { is: "refused"; why: string };

export const FORCE_OPTION = ["--force", "replace a file even if it holds work of your own"] as const;

const APPEND = constants.O_WRONLY | constants.O_CREAT | constants.O_APPEND | constants.O_NOFOLLOW;

function besideIt(path: string, name: "written" | "replaced"): string {
  return join(dirname(realPath(path)), ".houserules", name);
}

/** Git changes line ends on Windows, which is no edit. */
function digestOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1").digest("hex");
}

function nameOf(path: string): string {
  return encodeURIComponent(basename(realPath(path)));
}

function bytesOf(path: string): Buffer {
  return readBytes(path) ?? Buffer.alloc(0);
}

function entriesBeside(path: string): Entry[] {
  const lines = bytesOf(besideIt(path, "written"))
    .toString()
    .matchAll(/^([\da-f]{64}) (\S+) (\S+)$/gm);
  return Array.from(lines, ([, digest = "", command = "", name = ""]) => ({ digest, command, name }));
}

function verdictOn(path: string, writer: Writer): Verdict {
  if (writer.force) return { is: "free" };
  const bytes = bytesOf(path);
  if (bytes.length === 0) return { is: "free" };
  const [entries, digest, name] = [entriesBeside(path), digestOf(bytes), nameOf(path)];
  if (entries.some((entry) => entry.digest === digest && entry.command === writer.command)) return { is: "free" };
  const last = entries.findLast((entry) => entry.name === name);
  if (last?.command === writer.command)
    return { is: "refused", why: `${path} has been changed since \`${writer.command}\` wrote it` };
  if (!last && writer.hasSignature(bytes, path)) return { is: "unlisted", bytes };
  return { is: "refused", why: `${path} is already there, and was not written by \`${writer.command}\`` };
}

function refusal(whys: readonly string[]): UsageError {
  const advice =
    whys.length > 1
      ? ".\nWrite somewhere else, or add --force to replace them"
      : ": write somewhere else, or add --force to replace it";
  return new UsageError(whys.join(".\n") + advice);
}

/** Refuses, before a long run and before any of them is written, every path that `writeOutput` would refuse after it. */
export function checkReplaceable(paths: readonly string[], writer: Writer): void {
  const real = paths.map(realPath);
  const twice = paths.find((_, at) => real.indexOf(real[at] ?? "") < at);
  if (twice !== undefined) throw new UsageError(`${twice} would be written twice: give each file a name of its own`);
  const verdicts = paths.map((path) => verdictOn(path, writer));
  const whys = verdicts.flatMap((verdict) => (verdict.is === "refused" ? [verdict.why] : []));
  if (whys.length > 0) throw refusal(whys);
}

/** For a table or a variant. The game may have come to rest on one, so even an unedited one is the designer's own. */
export function checkNew(path: string, force: boolean | undefined): void {
  if (kindOfPath(path) && !force) throw refusal([`${path} is already there`]);
}

function keepCopy(path: string, bytes: Buffer, writer: Writer): void {
  const folder = besideIt(path, "replaced");
  const { name, ext } = parse(path);
  const copy = displayPath(freePath(join(folder, name), ext));
  withDiskErrors(`${displayPath(folder)} cannot be made`, () => makeIgnoredFolder(dirname(folder)));
  writeFile(copy, bytes, { makesFolder: true });
  writer.notify(`The earlier ${path} is kept as ${copy}`);
}

/**
 * Lists the file, as it stands, as this command's output. The list is only added to, so that commands which run side by
 * side lose none of each other's lines, and an earlier output is still known when git brings it back.
 */
export function noteOutput(path: string, command: string): void {
  const list = besideIt(path, "written");
  try {
    makeIgnoredFolder(dirname(list));
    const file = openSync(list, APPEND);
    try {
      writeFileSync(file, `${digestOf(bytesOf(path))} ${command} ${nameOf(path)}\n`);
    } finally {
      closeSync(file);
    }
  } catch {
    // The output is whole. A file that is missing from the list is only treated with more care.
  }
}

/** Throws a UsageError unless the path may be written to at once. */
export function makeRoomFor(path: string, writer: Writer): void {
  const verdict = verdictOn(path, writer);
  if (verdict.is === "refused") throw refusal([verdict.why]);
  if (verdict.is === "unlisted") keepCopy(path, verdict.bytes, writer);
}

/** Calls `write`, which makes the file at `path`, or throws a UsageError if that would lose someone's work. */
export function writeOutput(path: string, writer: Writer, write: () => void): void {
  makeRoomFor(path, writer);
  write();
  noteOutput(path, writer.command);
}
