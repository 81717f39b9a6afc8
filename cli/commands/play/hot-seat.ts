import { printable } from "../../../dsl/source.ts";
import type { Match } from "../../../interpreter/match.ts";
import type { Viewer } from "../../../interpreter/runtime.ts";
import type { Decision } from "../../../interpreter/view.ts";
import { withIconsAsWords } from "../../../workshop/art.ts";
import { letBotChoose } from "../../../workshop/bots.ts";
import { type Cue, HandOver, type HandOverReason } from "../../../workshop/table.ts";
import { refusalOf } from "../../files/disk.ts";
import type { SaveFile } from "../../files/save-file.ts";
import type { Drawing } from "../../terminal/drawing.ts";
import { printNotice } from "../../terminal/output.ts";
import type { TerminalPhrases } from "../../terminal/phrases.ts";
import { indented } from "../../terminal/text-blocks.ts";
import { type Keyboard, Quit } from "./keyboard.ts";
import type { UsualBot } from "./learning-bots.ts";
import { type CommandName, helpLines, menuLines, replyTo } from "./menu.ts";
import { Screen } from "./screen.ts";
import type { PlaySeating } from "./seating.ts";

interface HotSeatOptions {
  match: Match;
  seating: PlaySeating;
  drawing: Drawing;
  keyboard: Keyboard;
  file: SaveFile;
  usualBot?: UsualBot;
}

/** A decision was taken back, so whatever was going on is dropped. */
class Undone extends Error {
  override name = "Undone";
}

/** People and bots playing one match at one keyboard. */
export class HotSeat {
  private readonly match: Match;
  private readonly screen: Screen;
  private readonly words: TerminalPhrases;
  private readonly handOver: HandOver;
  /** The view that everyone at the keyboard may see. */
  private readonly shared: Viewer;
  private saveProblem?: string;

  constructor(private readonly options: HotSeatOptions) {
    const { match, seating, drawing, keyboard } = options;
    this.match = match;
    this.words = drawing.words;
    const [first, second] = seating.people;
    this.shared = first === undefined || second !== undefined ? "onlooker" : first;
    this.handOver = new HandOver(match, seating.people);
    this.screen = new Screen(match, drawing, keyboard, this.handOver.isCovered, this.shared, () => this.undo());
  }

  /** Plays to the end, or until the people leave. Throws a PlayError if the rules go wrong. */
  async run(): Promise<void> {
    const { screen, match, handOver } = this;
    try {
      await this.follow(() => handOver.firstLooks());
      await this.follow(() => handOver.play());
    } catch (error) {
      if (!(error instanceof Quit)) throw error;
    } finally {
      screen.hide();
      if (match.pending.length === 0) this.showEnding();
    }
  }

  /** Starts the cues afresh after each undo. */
  private async follow(cues: () => Iterable<Cue>): Promise<void> {
    for (;;) {
      try {
        for (const cue of cues()) await this.take(cue);
        return;
      } catch (error) {
        if (!(error instanceof Undone)) throw error;
      }
    }
  }

  private async take(cue: Cue): Promise<void> {
    const { screen, words } = this;
    const reasons: Partial<Record<HandOverReason, string>> = {
      round: words.goesRound,
      "first look": words.firstLook,
      "last look": words.lastLook,
    };
    switch (cue.is) {
      case "hand over":
        return screen.handTo(cue.seat, reasons[cue.visit]);
      case "decide":
        return this.decide(cue.decision);
      case "put down":
        if (cue.after === "nothing") this.options.keyboard.say([words.pretend]);
        if (cue.after === "look") screen.showNews();
        if (cue.after === "look") screen.showTable(cue.seat);
        return screen.release({ withNews: cue.after === "turn" });
    }
  }

  private showEnding(): void {
    const { screen, match, shared } = this;
    const { drawing, keyboard } = this.options;
    const { log } = match.view(shared);
    keyboard.say(drawing.log(screen.takeNews(shared).filter(({ event }) => event !== "end")));
    screen.showTable(shared);
    if (!match.result) return;
    keyboard.say(drawing.scores(match.result));
    keyboard.say(drawing.log(log.filter(({ event }) => event === "end")));
  }

  private async decide({ seat, options }: Decision): Promise<void> {
    const { match, screen } = this;
    const { seating, file, keyboard } = this.options;
    const bot = seating.bots[seat];
    const [only, another] = options;
    const option = bot || !another ? (only?.id ?? "") : await this.ask(seat);
    if (screen.isCovered) screen.takeNews("onlooker");
    if (bot) letBotChoose(match, seat, bot);
    else match.choose(seat, option);
    const problem = file.update();
    if (problem && problem !== this.saveProblem) keyboard.say([printable(`warning: ${problem}`)]);
    this.saveProblem = problem;
  }

  /** Gives the id of the option chosen. */
  private async ask(seat: number): Promise<string> {
    const { drawing, keyboard } = this.options;
    const { prompt, options: written } = this.match.view(seat).decisions[0] as Decision;
    const options = written.map((option) => ({ ...option, label: withIconsAsWords(option.label) }));
    const menu = [
      drawing.heading(`${drawing.speaker.player(seat)}: ${prompt}`),
      ...indented(menuLines(options, drawing.width)),
    ];
    this.screen.showNews();
    // Only as a person is asked, since at a bot's turn the news would show that it had one.
    const news = this.options.usualBot?.takeOver();
    if (news) keyboard.say([drawing.prose(news)]);
    this.screen.showTable(seat);
    keyboard.say(menu);
    for (;;) {
      const line = await keyboard.ask("> ");
      if (line === "") continue;
      const reply = replyTo(line, options, this.words);
      if (reply.is === "option") return reply.id;
      if (reply.is === "mistake") keyboard.say([reply.message]);
      else this.runCommand(reply.name, reply.argument, seat, menu);
    }
  }

  private runCommand(command: CommandName, argument: string, seat: number, menu: string[]): void {
    const { drawing, keyboard } = this.options;
    switch (command) {
      case "undo":
        return this.undo();
      case "quit":
        throw new Quit();
      case "save":
        return keyboard.say([printable(this.save(argument))]);
      case "help":
        return keyboard.say(helpLines(this.words));
      case "log":
        keyboard.say(drawing.log(this.match.view(seat).log, true));
        return keyboard.say(menu);
      case "table":
        this.screen.showTable(seat, true);
        return keyboard.say(menu);
    }
  }

  private save(path: string): string {
    const { file } = this.options;
    const why = refusalOf(() => (path ? file.moveTo(path, { notify: printNotice }) : file.keep()));
    return why ? this.words.notSaved(why) : this.words.savedTo(path || (file.path ?? ""));
  }

  /** Goes back to the last decision that was put to a person. One with a single option would only be taken again. */
  private undo(): void {
    const { match } = this;
    const { keyboard, file, seating } = this.options;
    const seats = match.record.steps.flatMap((step) => ("seat" in step ? step.seat : [])).reverse();
    const back = seats.findIndex((seat, count) => {
      if (!seating.people.includes(seat)) return false;
      const earlier = match.copy();
      earlier.undo(count + 1);
      return earlier.pending.some((decision) => decision.seat === seat && decision.options.length > 1);
    });
    keyboard.say([back < 0 ? this.words.nothingToTakeBack : this.words.takenBack]);
    if (back < 0) return;
    match.undo(back + 1);
    file.update();
    this.screen.rewind();
    this.handOver.rewound();
    throw new Undone();
  }
}
