import { UsageError } from "../../dsl/diagnostic.ts";
import { ReplayError } from "../../interpreter/match.ts";
import { Room, type RoomOptions } from "../../workshop/host/room.ts";
import type { SavedGame } from "../../workshop/play/saved-game.ts";
import { SaveFile } from "../play/save-file.ts";
import { asArgument } from "../terminal.ts";
import type { SavedTable } from "./table-file.ts";

/** After this long, a table between games is of another evening, and its people are not waited for. */
const EVENING_HOURS = 12;

/** The game that is not over, or whose end has not been logged. */
export function openGameIn({ room, books }: SavedTable): SavedGame | undefined {
  return room.games > books.closed ? room.record : undefined;
}

export function isOfAnotherEvening(saved: SavedTable): boolean {
  return !openGameIn(saved) && Date.now() - Date.parse(saved.savedAt) > EVENING_HOURS * 3_600_000;
}

/** Keeps a game that will not be gone on with as an ordinary record, and gives its path. */
export function setAside(record: SavedGame, game: string): string {
  return new SaveFile(() => ({ ...record, game })).keep();
}

function flagsOf({ variants, set }: SavedGame): string {
  const flags = [
    ...variants.map((each) => `--variant ${asArgument(each)}`),
    ...set.map((each) => `--set ${asArgument(each)}`),
  ];
  return flags.length > 0 ? `with ${flags.join(" ")}` : "with no variant";
}

/** The room as it was saved. Throws a UsageError, having changed nothing, if its game does not fit these rules. */
export function resumedRoom(options: RoomOptions, saved: SavedTable, path: string): Room {
  const record = openGameIn(saved);
  const misfit = (why: string): UsageError =>
    new UsageError(
      `${path} holds a game that is not over, and ${why}. Nothing has been changed.\n` +
        `To go on with it, host the rules as they were, ${record && flagsOf(record)}. To start afresh, add --new: the game is then kept as a record.`,
    );
  const { version } = options.heading;
  if (record && saved.version !== version)
    throw misfit(`it was played by version ${saved.version} of the rules, while these are ${version}`);
  const most = options.players ?? options.game.players.max;
  const people = saved.room.seats.filter(Boolean).length;
  if (people > most)
    throw new UsageError(
      `${people} people are seated in ${path}, and there is room for ${most}: add --new to start afresh`,
    );
  try {
    return new Room(options, saved.version === version ? saved.room : { ...saved.room, record: undefined });
  } catch (error) {
    if (!(error instanceof ReplayError || error instanceof UsageError)) throw error;
    // The reason would name a seat's options, on a screen that the players may see.
    throw misfit(
      `its record does not fit these rules${error instanceof ReplayError ? ` at step ${error.step + 1}` : ""}`,
    );
  }
}
