import { UsageError } from "../../dsl/diagnostic.ts";
import { fileName } from "../../dsl/files.ts";
import { counted, inWords } from "../../dsl/wording.ts";
import type { Room } from "../../workshop/host/room.ts";
import { PERSON, type SavedGame } from "../../workshop/play/saved-game.ts";
import { hasPlaytest } from "../../workshop/playtests/append.ts";
import type { Playtest } from "../../workshop/playtests/columns.ts";
import { readText } from "../disk.ts";
import { printDiagnostics, replayAdvice } from "../failures.ts";
import { SaveFile } from "../play/save-file.ts";
import { asArgument } from "../terminal.ts";
import { addPlaytest } from "./playtest-file.ts";
import { type Books, type SavedTable, writeTable } from "./table-file.ts";
import type { Voice } from "./voice.ts";

interface Options {
  paths: { table: string; log: string };
  settings: Pick<SavedTable, "version" | "language" | "bots" | "port">;
  voice: Voice;
}

/** The local date and time, in the one form that every spreadsheet reads alike. */
function localTime(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

function notesOn({ bots = [], names = [] }: SavedGame, winners: readonly number[], path: string): string {
  const people = names.filter((_, seat) => bots[seat] === PERSON);
  const others = [...new Set(bots)]
    .filter((id) => id !== PERSON)
    .map((id) => counted(bots.filter((each) => each === id).length, `${id} bot`));
  const won = winners.map((seat) => names[seat] ?? "");
  const by = inWords([...people, ...others], "and");
  return `Played by ${by}. Won by ${inWords(won, "and") || "nobody"}. ${fileName(path)}`;
}

/** Everything that a table puts on disk. A disk that refuses is complained of, and play goes on. */
export class Bookkeeper {
  /** When the playing time was last brought up to date. */
  private at = performance.now();
  private complaint?: string;

  constructor(
    private readonly room: Room,
    private readonly options: Options,
    private readonly books: Books,
  ) {}

  /** Finishes what a host that was stopped left half done. Throws a UsageError if the table cannot be saved. */
  open(): void {
    const text = readText(this.options.paths.log) ?? "";
    this.books.unlogged = this.books.unlogged.filter((row) => !hasPlaytest(text, row));
    this.write();
    this.log();
    this.closeGame();
  }

  startClock(): void {
    [this.books.milliseconds, this.at] = [0, performance.now()];
  }

  save(): void {
    try {
      this.write();
      this.complaint = undefined;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (error.message !== this.complaint) this.options.voice.warn(`${error.message}. Play goes on, unsaved.`);
      this.complaint = error.message;
    }
  }

  /** Keeps the game's record in a file of its own, and gives the path. */
  keepRecord(): string {
    return new SaveFile(() => this.room.record as SavedGame).keep();
  }

  /** If a game has just been seen to end, reports it and logs it. The row is saved with the table first, so it is never lost. */
  closeGame(): void {
    const { books, room, options } = this;
    const { round, record } = room;
    if (!round?.isOver || !record || round.number <= books.closed) return;
    const { result, failure } = round.match;
    const path = this.keepRecord();
    books.closed = round.number;
    if (failure) {
      printDiagnostics(failure);
      options.voice.warn(`the game stopped at an error in the rules. ${replayAdvice(failure, path)}`);
    }
    if (result) {
      options.voice.say(`\n${round.playFor("onlooker")?.scene.status}`);
      options.voice.say(`To watch it again: houserules replay ${asArgument(path)}`);
      books.unlogged.push({
        date: localTime(new Date()),
        version: options.settings.version,
        variants: [...record.variants.map((each) => fileName(each).replace(/\.ya?ml$/i, "")), ...record.set].join(
          " + ",
        ),
        players: record.players,
        outcome: result.outcome,
        minutes: Math.max(1, Math.round(books.milliseconds / 60_000)),
        notes: notesOn(record, result.winners, path),
      });
    }
    this.save();
    this.log();
  }

  private write(): void {
    const { books, room, options } = this;
    const now = performance.now();
    if (room.isPlaying) books.milliseconds += Math.round(now - this.at);
    this.at = now;
    const stamp = { process: process.pid, savedAt: new Date().toISOString() };
    writeTable(options.paths.table, { ...options.settings, ...stamp, books, room: room.saved });
  }

  private log(): void {
    const { paths, voice } = this.options;
    for (let [row]: (Playtest | undefined)[] = this.books.unlogged; row; [row] = this.books.unlogged) {
      try {
        addPlaytest(paths.log, row);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        return voice.warn(`${error.message}. The result is kept, and is added after the next game or the next start.`);
      }
      this.books.unlogged.shift();
      this.save();
      voice.say(`The result is in ${paths.log}`);
    }
  }
}
