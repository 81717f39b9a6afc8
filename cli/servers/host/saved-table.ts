import { UsageError } from "../../../dsl/source.ts";
import { asSavedGame, type Playtest, type SavedRoom } from "../../../workshop/table.ts";

const FORMAT = 1;

/** What has to be done about a game once, whenever the host is stopped. */
export interface RecorderState {
  /** How long the game on the table has been played for, without the time that the host was down. */
  milliseconds: number;
  /** The number of the last game whose end has been dealt with. */
  closed: number;
  /** Rows that may not have reached the playtest log. */
  unlogged: Playtest[];
}

export interface SavedTable {
  /** The stamp of the rules. */
  version: string;
  language: string;
  bots: string[];
  /** False if they are only the usual ones. Release 1.0 did not say, and its bots are kept as they were. */
  areBotsNamed?: boolean;
  /** Where its host listens. Release 1.0 did not say. */
  address?: string;
  port: number;
  process: number;
  /** ISO 8601. */
  savedAt: string;
  books: RecorderState;
  room: SavedRoom;
}

function isSound({ version, language, bots, address = "none", port, savedAt, books, room }: SavedTable): boolean {
  const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
  const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
  const record = room.record && asSavedGame(JSON.stringify(room.record));
  const isSeat = (seat: number | undefined): boolean =>
    seat === undefined || (isCount(seat) && seat < (record?.players ?? Infinity));
  return (
    [version, language, address, savedAt, room.key, bots[0], ...bots].every(isText) &&
    [port, books.milliseconds, books.closed, room.games].every(isCount) &&
    port <= 65_535 &&
    books.unlogged.every(({ outcome }) => isText(outcome)) &&
    room.seats.every((person) => !person || (isText(person.name) && isText(person.token) && isSeat(person.playing))) &&
    (room.playedBy ?? []).every((ids) => ids.every(isText)) &&
    (!record || (record.bots !== undefined && record.names !== undefined))
  );
}

/** Reads the text of the file at `path`. Throws a UsageError if it is damaged or newer. */
export function asTable(text: string, path: string): SavedTable {
  let fault = "is damaged, or is not a saved table";
  try {
    const saved = JSON.parse(text) as SavedTable & { table: number };
    if (saved.table === FORMAT && isSound(saved)) return saved;
    if (Number.isSafeInteger(saved.table) && saved.table > FORMAT)
      fault = `is in format ${saved.table}, and this houserules reads format ${FORMAT}: upgrade to open it`;
  } catch (error) {
    // Only the game's record, which has a format of its own, can say what is wrong with it.
    if (error instanceof UsageError) fault = `holds a game, but ${error.message}`;
  }
  throw new UsageError(`${path} ${fault}. It has been left as it is: move it away, or name another file with --save`);
}

export function tableText(table: SavedTable): string {
  return `${JSON.stringify({ table: FORMAT, ...table })}\n`;
}
