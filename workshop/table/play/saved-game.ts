import { fileName, UsageError } from "../../../dsl/source.ts";
import { asRecord, type GameRecord } from "../../../interpreter/runtime.ts";

/** In a list of seats, what stands for a person rather than a bot. */
export const PERSON = "human";

/** In a list of seats, what stands for a bot that nobody has named. */
export const USUAL_BOT = "";

/** A record, with what `play` adds so as to seat everyone as they were. */
export interface SavedGame extends GameRecord {
  /** For each seat, a bot's name or `human`. */
  bots?: string[];
  names?: string[];
  language?: string;
  /** There once the game is over. */
  outcome?: string;
}

/** A variant's id, however a record names it. */
export function variantName(named: string): string {
  return fileName(named).replace(/\.ya?ml$/i, "");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UsageError("this is not the record of a game: it is not JSON, or is cut short");
  }
}

/** Reads the text of a record's file. Throws a UsageError that says what is wrong with it. */
export function asSavedGame(text: string): SavedGame {
  const saved: SavedGame = asRecord(parsed(text));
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

/** One step to a line, so that two records can be compared. */
export function savedGameText({ steps, ...heading }: SavedGame): string {
  const lines = steps.map((step) => `    ${JSON.stringify(step)}`).join(",\n");
  return `${JSON.stringify(heading, undefined, 2).slice(0, -2)},\n  "steps": [\n${lines}\n  ]\n}\n`;
}
