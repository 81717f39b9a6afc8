import { printable } from "../../../dsl/source.ts";
import type { Match } from "../../../interpreter/match.ts";
import type { Viewer } from "../../../interpreter/runtime.ts";
import type { LogEntry } from "../../../interpreter/view.ts";
import type { Drawing } from "../../terminal/drawing.ts";
import { type Keyboard, Quit } from "./keyboard.ts";
import { type CommandName, commandCalled } from "./menu.ts";

/** What is on the screen, and for whose eyes. It shows views and nothing else. */
export class Screen {
  /** The seat whose secrets are on the screen. */
  holder?: number;
  private readonly read = new Map<Viewer, number>();
  private drawn = "";

  constructor(
    private readonly match: Match,
    private readonly drawing: Drawing,
    private readonly keyboard: Keyboard,
    /** Whether several people share it, in a game with secrets. */
    readonly isCovered: boolean,
    /** Whose log is shown when there is no cover. */
    private readonly reader: Viewer,
    /** Called when the holder asks for an undo instead of handing over. It throws if there was one to make. */
    private readonly undo: () => void,
  ) {}

  /** The log's entries that are new to a viewer. They are news no longer. */
  takeNews(viewer: Viewer): LogEntry[] {
    const { log } = this.match.view(viewer);
    const news = log.slice(this.read.get(viewer));
    this.read.set(viewer, log.length);
    return news;
  }

  showNews(): void {
    this.keyboard.say(this.drawing.log(this.takeNews(this.holder ?? this.reader)));
  }

  /** A table that has not changed since it was last drawn is left out, unless it is asked for. */
  showTable(viewer: Viewer, isAskedFor = false): void {
    const lines = this.drawing.table(this.match.view(viewer));
    if (isAskedFor) this.keyboard.say(lines.length > 0 ? lines : [this.drawing.words.emptyTable]);
    else if (lines.join("\n") !== this.drawn) this.keyboard.say(lines);
    this.drawn = lines.join("\n");
  }

  /** Call after an undo, which shortens the logs. */
  rewind(): void {
    for (const [viewer, read] of this.read) this.read.set(viewer, Math.min(read, this.match.view(viewer).log.length));
    this.drawn = "";
  }

  /** Lets the holder read what came of their turn, and then takes it off the screen. */
  async release({ withNews }: { withNews: boolean }): Promise<void> {
    if (this.holder === undefined) return;
    if (withNews) this.showNews();
    while ((await this.pause(this.drawing.words.handOver)) === "undo") this.undo();
    this.hide();
  }

  hide(): void {
    if (this.holder === undefined) return;
    this.keyboard.wipe();
    [this.holder, this.drawn] = [undefined, ""];
  }

  /** The cover: it shows `reason` and the next person's name, and waits for them. */
  async handTo(seat: number, reason?: string): Promise<void> {
    const name = this.drawing.speaker.player(seat);
    this.keyboard.say([...(reason ? [reason] : []), this.drawing.heading(this.drawing.words.passTo(name))]);
    await this.pause(printable(this.drawing.words.whenAlone(name)));
    this.holder = seat;
  }

  private async pause(prompt: string): Promise<CommandName | undefined> {
    const command = commandCalled((await this.keyboard.ask(`${prompt} `)).replace(/^\//, ""), this.drawing.words);
    if (command === "quit") throw new Quit();
    return command;
  }
}
