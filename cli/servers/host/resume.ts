import { UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { ReplayError } from "../../../interpreter/match.ts";
import { mismatchOf, otherVersionOf, Room, type RoomOptions, type SavedGame } from "../../../workshop/table.ts";
import { SaveFile } from "../../files/save-file.ts";
import { asArgument } from "../../terminal/output.ts";
import type { SavedTable } from "./saved-table.ts";

/** After this long, a table between games is of another evening, and its people are not waited for. */
const EVENING_HOURS = 12;

/** The game that is not over, or whose end has not been logged. */
export function unfinishedGameIn({ room, books, version }: SavedTable): SavedGame | undefined {
  return room.games > books.closed && room.record ? { ...room.record, version } : undefined;
}

export function hasExpired(saved: SavedTable): boolean {
  return !unfinishedGameIn(saved) && Date.now() - Date.parse(saved.savedAt) > EVENING_HOURS * 3_600_000;
}

/** Keeps a game that will not be gone on with as an ordinary record, and gives its path. */
export function keepAsRecord(record: SavedGame, game: string): string {
  return new SaveFile(() => ({ ...record, game })).keep();
}

function flagsOf({ variants, set }: SavedGame): string {
  const flags = [
    ...variants.map((each) => `--variant ${asArgument(each)}`),
    ...set.map((each) => `--set ${asArgument(each)}`),
  ];
  return flags.length > 0 ? `with ${flags.join(" ")}` : "with no variant";
}

/** Why the saved game would not be the same game by these rules. */
function whyNotResumed(game: Game, { room, version }: SavedTable): string | undefined {
  if (!room.record) return undefined;
  const record = { ...room.record, version };
  try {
    return otherVersionOf(record, game.origin) ?? mismatchOf(record, game.resume(record));
  } catch (error) {
    if (!(error instanceof ReplayError || error instanceof UsageError)) throw error;
    // The reason would name a seat's options, on a screen that the players may see.
    return `its record does not fit these rules${error instanceof ReplayError ? ` at step ${error.step + 1}` : ""}`;
  }
}

/** The room as it was saved. Throws a UsageError, having changed nothing, if its game does not fit these rules. */
export function resumedRoom(options: RoomOptions, saved: SavedTable, path: string): Room {
  const most = options.players ?? options.game.players.max;
  const people = saved.room.seats.filter(Boolean).length;
  const record = unfinishedGameIn(saved);
  const why = whyNotResumed(options.game, saved);
  if (record && why)
    throw new UsageError(
      `${path} holds a game that is not over, and ${why}. Nothing has been changed.\n` +
        `To go on with it, host the rules as they were, ${flagsOf(record)}. To start afresh, add --new: the game is then kept as a record.`,
    );
  if (people > most)
    throw new UsageError(
      `${people} people are seated in ${path}, and there is room for ${most}: add --new to start afresh`,
    );
  // A game that is over has its own record by now, and need not stay on a table that would show it otherwise.
  return new Room(options, why ? { ...saved.room, record: undefined } : saved.room);
}
