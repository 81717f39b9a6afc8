import { fileName } from "../../../dsl/source.ts";
import {
  hasPlaytest,
  notesOn,
  PERSON,
  type Room,
  type SavedGame,
  variantName,
  withPlaytest,
} from "../../../workshop/table.ts";
import { readText, refusalOf } from "../../files/disk.ts";
import { SaveFile } from "../../files/save-file.ts";
import { printDiagnostics, replayAdvice } from "../../terminal/failures.ts";
import { asArgument } from "../../terminal/output.ts";
import type { HostOutput } from "./output.ts";
import { addPlaytest } from "./playtest-file.ts";
import type { RecorderState, SavedTable } from "./saved-table.ts";
import type { TableStore } from "./table-store.ts";

interface Options {
  store: Pick<TableStore, "open" | "write">;
  /** The path of the playtest log. */
  log: string;
  settings: Pick<SavedTable, "version" | "language" | "address" | "port">;
  output: HostOutput;
}

/** The local date and time, in the one form that every spreadsheet reads alike. */
function localTime(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

/** Everything that a table puts on disk. A disk that refuses is complained of, and play goes on. */
export class Recorder {
  /** When the playing time was last brought up to date. */
  private at = performance.now();
  /** Why the table on disk is out of date, if it is. */
  private complaint?: string;

  constructor(
    private readonly room: Room,
    private readonly options: Options,
    private readonly state: RecorderState,
  ) {}

  /** Finishes what a host that was stopped left half done. Throws a UsageError if the table cannot be saved. */
  open(): void {
    const text = readText(this.options.log) ?? "";
    this.state.unlogged = this.state.unlogged.filter((row) => !hasPlaytest(text, row));
    this.options.store.open(this.table());
    this.log();
    this.closeGame();
  }

  startClock(): void {
    [this.state.milliseconds, this.at] = [0, performance.now()];
  }

  save(): void {
    const { store, output } = this.options;
    const why = refusalOf(() => store.write(this.table()));
    if (why === this.complaint) return;
    if (why === undefined) output.say("The table is being saved again.");
    else output.warn(`${why}. Play goes on, unsaved.`);
    this.complaint = why;
  }

  /** Keeps the game's record in a file of its own, and gives the path, if any disk will take it. */
  keepRecord(): string | undefined {
    let path: string | undefined;
    const why = refusalOf(() => (path = new SaveFile(() => this.room.record as SavedGame).keep()));
    if (why) this.options.output.warn(`the game's record is not kept: ${why}`);
    return path;
  }

  /** If a game has just been seen to end, reports it and logs it. The row is saved with the table first, so it is never lost. */
  closeGame(): void {
    const { state, room, options } = this;
    const { hostedGame, record } = room;
    if (!hostedGame?.isOver || !record || hostedGame.number <= state.closed) return;
    const { result, failure } = hostedGame.match;
    const path = this.keepRecord();
    state.closed = hostedGame.number;
    if (failure) {
      printDiagnostics(failure);
      options.output.warn(`the game stopped at an error in the rules. ${path ? replayAdvice(failure, path) : ""}`);
    }
    if (result) {
      options.output.say(`\n${hostedGame.playFor("onlooker")?.scene.status}`);
      if (path) options.output.say(`To watch it again: houserules replay ${asArgument(path)}`);
      state.unlogged.push({
        date: localTime(new Date()),
        version: options.settings.version,
        variants: [...record.variants.map(variantName), ...record.set].join(" + "),
        players: record.players,
        outcome: result.outcome,
        minutes: Math.max(1, Math.round(state.milliseconds / 60_000)),
        notes: notesOn(
          { ...record, bots: room.playedBy.map((ids) => ids.join("-then-")) },
          result.winners,
          fileName(path ?? ""),
        ),
        bots: record.bots?.filter((id) => id !== PERSON).length,
      });
    }
    this.save();
    this.log();
  }

  private table(): SavedTable {
    const { state, room, options } = this;
    const now = performance.now();
    if (room.isPlaying) state.milliseconds += Math.round(now - this.at);
    this.at = now;
    const stamp = { process: process.pid, savedAt: new Date().toISOString() };
    const bots = { bots: [...room.bots.names], areBotsNamed: room.bots.named !== undefined };
    return { ...options.settings, ...bots, ...stamp, books: state, room: room.saved };
  }

  /** Rows that the log has refused outlast this host only if the table was saved with them. */
  private fateOfResults(): string {
    if (this.complaint === undefined) return "The result is kept, and is added after the next game or the next start.";
    const rows = this.state.unlogged.reduce(withPlaytest, "").trimEnd();
    return `The result is not saved, and is lost if you stop the host. It is tried again after the next game. To add it yourself:\n${rows}`;
  }

  private log(): void {
    const { log, output } = this.options;
    for (const row of this.state.unlogged.slice()) {
      const why = refusalOf(() => addPlaytest(log, row));
      if (why) return output.warn(`${why}. ${this.fateOfResults()}`);
      this.state.unlogged.shift();
      this.save();
      output.say(`The result is in ${log}`);
    }
  }
}
