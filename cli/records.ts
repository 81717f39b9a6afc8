import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../dsl/diagnostic.ts";
import { asRecord, type GameRecord } from "../interpreter/record.ts";
import { kindOfPath, readText, writeText } from "./disk.ts";

/** A record, with what `play` adds so as to seat everyone as they were. */
export interface SavedGame extends GameRecord {
  /** For each seat, a bot's name or `human`. */
  bots?: string[];
  names?: string[];
  language?: string;
  /** There once the game is over. */
  outcome?: string;
}

function asSavedGame(value: unknown): SavedGame {
  const saved: SavedGame = asRecord(value);
  const isForSeats = (list: unknown): boolean =>
    Array.isArray(list) && list.length === saved.players && list.every((item) => typeof item === "string");
  for (const field of ["bots", "names"] as const) {
    if (field in saved && !isForSeats(saved[field]))
      throw new UsageError(`this record is damaged: its \`${field}\` is not one text for each seat`);
  }
  if ("language" in saved && typeof saved.language !== "string")
    throw new UsageError("this record is damaged: its `language` is not a text");
  return saved;
}

function withPaths(record: SavedGame, change: (name: string) => string): SavedGame {
  return { ...record, game: change(record.game), variants: record.variants.map(change) };
}

/** A saved record names files from its own folder, with a leading dot, so that it opens from anywhere. Ids stay ids. */
export function saveRecord(path: string, record: SavedGame): void {
  const { steps, ...heading } = withPaths(record, (name) => {
    const isPath =
      kindOfPath(name) === "file" || ["game.yaml", "game.yml"].some((main) => kindOfPath(join(name, main)));
    const near = relative(dirname(resolve(path)), resolve(name)).replaceAll(sep, "/");
    return !isPath ? name : near.startsWith("..") || isAbsolute(near) ? near : `./${near}`;
  });
  const lines = steps.map((step) => `    ${JSON.stringify(step)}`).join(",\n");
  writeText(path, `${JSON.stringify(heading, undefined, 2).slice(0, -2)},\n  "steps": [\n${lines}\n  ]\n}\n`);
}

export function readRecord(path: string): SavedGame {
  const text = readText(path);
  if (text === undefined) throw new UsageError(`there is no file called ${path}`);
  try {
    return withPaths(asSavedGame(JSON.parse(text)), (name) =>
      name.startsWith(".") ? join(dirname(path), name) : name,
    );
  } catch (error) {
    throw new UsageError(
      `${path}: ${error instanceof UsageError ? error.message : "this is not the record of a game: it is not JSON, or is cut short"}`,
    );
  }
}

/** Keeps a record outside the designer's folder, and gives its path. */
export function saveAside(record: SavedGame, stem: string): string {
  const path = join(mkdtempSync(join(tmpdir(), "houserules-")), `${stem}.record.json`);
  saveRecord(path, record);
  return path;
}
