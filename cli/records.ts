import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../dsl/diagnostic.ts";
import { asRecord, type GameRecord } from "../interpreter/record.ts";
import { kindOfPath, readText, writeText } from "./disk.ts";

function withPaths(record: GameRecord, change: (name: string) => string): GameRecord {
  return { ...record, game: change(record.game), variants: record.variants.map(change) };
}

/** A saved record names files from its own folder, with a leading dot, so that it opens from anywhere. Ids stay ids. */
export function saveRecord(path: string, record: GameRecord): void {
  const { steps, ...heading } = withPaths(record, (name) => {
    const isPath =
      kindOfPath(name) === "file" || ["game.yaml", "game.yml"].some((main) => kindOfPath(join(name, main)));
    const near = relative(dirname(resolve(path)), resolve(name)).replaceAll(sep, "/");
    return !isPath ? name : near.startsWith("..") || isAbsolute(near) ? near : `./${near}`;
  });
  const lines = steps.map((step) => `    ${JSON.stringify(step)}`).join(",\n");
  writeText(path, `${JSON.stringify(heading, undefined, 2).slice(0, -2)},\n  "steps": [\n${lines}\n  ]\n}\n`);
}

export function readRecord(path: string): GameRecord {
  const text = readText(path);
  if (text === undefined) throw new UsageError(`there is no file called ${path}`);
  try {
    return withPaths(asRecord(JSON.parse(text)), (name) => (name.startsWith(".") ? join(dirname(path), name) : name));
  } catch (error) {
    throw new UsageError(
      `${path}: ${error instanceof UsageError ? error.message : "this is not the record of a game: it is not JSON, or is cut short"}`,
    );
  }
}

/** Keeps the record of a game that went wrong, outside the designer's folder, and gives its path. */
export function saveFailure(record: GameRecord): string {
  const path = join(mkdtempSync(join(tmpdir(), "houserules-")), "failed.record.json");
  saveRecord(path, record);
  return path;
}
