import { printable, UsageError } from "../../dsl/diagnostic.ts";
import type { Program } from "../../interpreter/lowered.ts";
import type { Match } from "../../interpreter/match.ts";
import type { Decision } from "../../interpreter/narrator.ts";
import type { Viewer } from "../../interpreter/observations.ts";
import { letBotChoose } from "../../workshop/bots.ts";
import type { Drawing } from "../drawing.ts";
import { indented } from "../layouts.ts";
import { type Keyboard, Leaving } from "./keyboard.ts";
import { type CommandName, helpLines, menuLines, replyTo } from "./menu.ts";
import type { TerminalPhrases } from "./phrases.ts";
import type { SaveFile } from "./save-file.ts";
import { Screen } from "./screen.ts";
import type { Seating } from "./seating.ts";
import { hasSecrets, isInTheOpen } from "./secrecy.ts";

export interface Setting {
  program: Program;
  match: Match;
  seating: Seating;
  drawing: Drawing;
  keyboard: Keyboard;
  file: SaveFile;
}

/** A decision was taken back, so whatever was going on is dropped. */
class Rewound extends Error {
  override name = "Rewound";
}

/**
 * People and bots playing one match at one keyboard.
 *
 * Everyone sees whom the cover asks for, so it names a seat only if that seat's turn is in the open. For any other
 * decision the keyboard goes round to every person, and those with nothing to decide are told so in private.
 * A bot's hidden step sends it round too, or a round would prove that a person holds the hidden role.
 */
export class Sitting {
  private readonly match: Match;
  private readonly screen: Screen;
  private readonly words: TerminalPhrases;
  private readonly people: number[];
  /** The view that everyone at the keyboard may see. */
  private readonly shared: Viewer;
  /** Who made the last decision, and how many announcements there had been by then. */
  private last?: { seat: number; announcements: number };
  private saveProblem?: string;

  constructor(private readonly setting: Setting) {
    const { program, match, seating, drawing, keyboard } = setting;
    this.match = match;
    this.words = drawing.words;
    this.people = seating.people;
    const [first, second] = this.people;
    this.shared = first === undefined || second !== undefined ? "onlooker" : first;
    this.screen = new Screen(match, drawing, keyboard, second !== undefined && hasSecrets(program), this.shared, () =>
      this.undo(),
    );
  }

  /** Plays to the end, or until the people leave. Throws a PlayError if the rules go wrong. */
  async run(): Promise<void> {
    const { screen, match } = this;
    try {
      if (screen.isCovered && match.pending.length > 0) await this.untilDone(() => this.firstLooks());
      await this.untilDone(() => this.playOn());
    } catch (error) {
      if (!(error instanceof Leaving)) throw error;
    } finally {
      screen.hide();
      if (match.pending.length === 0) this.showEnding();
    }
  }

  /** Starts the task afresh after each undo. */
  private async untilDone(task: () => Promise<void>): Promise<void> {
    for (;;) {
      try {
        return await task();
      } catch (error) {
        if (!(error instanceof Rewound)) throw error;
      }
    }
  }

  private async playOn(): Promise<void> {
    const { screen, match } = this;
    for (let decision = this.next(); decision; decision = this.next()) await this.step(decision);
    if (screen.isCovered && match.result) await this.looks(screen.holder, this.words.lastLook);
  }

  private isPerson(seat: number): boolean {
    return this.people.includes(seat);
  }

  /** Among those who choose at once, bots go first. */
  private next(): Decision | undefined {
    const { pending } = this.match;
    return pending.find(({ seat }) => !this.isPerson(seat)) ?? pending[0];
  }

  private async step(decision: Decision): Promise<void> {
    const { screen } = this;
    const { seat } = decision;
    if (screen.isCovered && !this.goesOn(decision) && !isInTheOpen(this.setting.program, this.match, seat))
      return this.round();
    if (screen.isCovered && this.isPerson(seat) && screen.holder !== seat) await screen.handTo(seat);
    await this.decide(decision);
  }

  private announcements(): number {
    return this.match.observations("onlooker").filter(({ event }) => event === "say").length;
  }

  /**
   * Whether this is more of the turn that the seat is taking, so that nothing need change hands. A wholly secret choice
   * after an announcement is not: were night to fall with no round, whoever had the keyboard would be the wolf.
   */
  private goesOn({ seat, choice }: Decision): boolean {
    if (this.last?.seat !== seat || this.match.pending.length > 1) return false;
    const rules = this.setting.program.game.choices.find(({ id }) => id === choice);
    const isWhollySecret = rules?.secret && rules.words.every((word) => word.secret);
    return !isWhollySecret || this.last.announcements === this.announcements();
  }

  /** Visits every person once, in seat order, whether or not they have a hidden step to take. */
  private async round(): Promise<void> {
    const { screen, match, setting } = this;
    await screen.release();
    for (const person of this.people) {
      await this.hiddenSteps(undefined);
      await screen.handTo(person, this.words.goesRound);
      const before = match.decisionsMade(person);
      await this.hiddenSteps(person);
      if (match.decisionsMade(person) > before) {
        await screen.release();
      } else {
        // The log would show whether the hidden step came before this visit or is still to come.
        setting.keyboard.say([this.words.pretend]);
        await screen.release({ withNews: false });
      }
    }
    this.last = undefined;
  }

  /** Lets the bots and one person take the steps that nobody knows they were asked for. */
  private async hiddenSteps(person: number | undefined): Promise<void> {
    const { match } = this;
    for (;;) {
      const { waitingFor } = match.view("onlooker");
      const decision = match.pending.find(
        ({ seat }) => (seat === person || !this.isPerson(seat)) && !waitingFor.includes(seat),
      );
      if (!decision) return;
      await this.decide(decision);
    }
  }

  /** Everyone learns what they hold before play starts. Whoever openly goes first sees it on their turn. */
  private async firstLooks(): Promise<void> {
    const { match, setting } = this;
    const first = this.next()?.seat ?? 0;
    const starter = isInTheOpen(setting.program, match, first) ? first : undefined;
    await this.looks(starter, this.words.firstLook);
  }

  private async looks(except: number | undefined, reason: string): Promise<void> {
    const { screen } = this;
    for (const person of this.people.filter((seat) => seat !== except)) {
      await screen.handTo(person, reason);
      screen.showNews();
      screen.showTable(person);
    }
    await screen.release();
  }

  private showEnding(): void {
    const { screen, match, shared } = this;
    const { drawing, keyboard } = this.setting;
    const { log } = match.view(shared);
    keyboard.say(drawing.log(screen.takeNews(shared).filter(({ event }) => event !== "end")));
    screen.showTable(shared);
    if (!match.result) return;
    keyboard.say(drawing.scores(match.result));
    keyboard.say(drawing.log(log.filter(({ event }) => event === "end")));
  }

  private async decide({ seat, options }: Decision): Promise<void> {
    const { match, screen } = this;
    const { seating, file, keyboard } = this.setting;
    const bot = seating.bots[seat];
    const [only, another] = options;
    const option = bot || !another ? (only?.id ?? "") : await this.ask(seat);
    if (screen.isCovered) {
      screen.takeNews("onlooker");
      this.last = { seat, announcements: this.announcements() };
    }
    if (bot) letBotChoose(match, seat, bot);
    else match.choose(seat, option);
    const problem = file.update();
    if (problem && problem !== this.saveProblem) keyboard.say([printable(`warning: ${problem}`)]);
    this.saveProblem = problem;
  }

  /** Gives the id of the option chosen. */
  private async ask(seat: number): Promise<string> {
    const { drawing, keyboard } = this.setting;
    const { prompt, options } = this.match.view(seat).decisions[0] as Decision;
    const menu = [
      drawing.heading(`${drawing.speaker.player(seat)}: ${prompt}`),
      ...indented(menuLines(options, drawing.width)),
    ];
    this.screen.showNews();
    this.screen.showTable(seat);
    keyboard.say(menu);
    for (;;) {
      const line = await keyboard.ask("> ");
      if (line === "") continue;
      const reply = replyTo(line, options, this.words);
      if (reply.is === "option") return reply.id;
      if (reply.is === "mistake") keyboard.say([reply.message]);
      else this.obey(reply.name, reply.argument, seat, menu);
    }
  }

  private obey(command: CommandName, argument: string, seat: number, menu: string[]): void {
    const { drawing, keyboard } = this.setting;
    switch (command) {
      case "undo":
        return this.undo();
      case "quit":
        throw new Leaving();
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
    const { file } = this.setting;
    try {
      if (path) file.moveTo(path);
      return this.words.savedTo(path || file.keep());
    } catch (error) {
      if (error instanceof UsageError) return this.words.notSaved(error.message);
      throw error;
    }
  }

  /** Goes back to the last decision that was put to a person. One with a single option would only be taken again. */
  private undo(): void {
    const { match } = this;
    const { keyboard, file } = this.setting;
    const seats = match.record.steps.flatMap((step) => ("seat" in step ? step.seat : [])).reverse();
    const back = seats.findIndex((seat, count) => {
      if (!this.isPerson(seat)) return false;
      const earlier = match.copy();
      earlier.undo(count + 1);
      return earlier.pending.some((decision) => decision.seat === seat && decision.options.length > 1);
    });
    keyboard.say([back < 0 ? this.words.nothingToTakeBack : this.words.takenBack]);
    if (back < 0) return;
    match.undo(back + 1);
    file.update();
    this.screen.rewind();
    this.last = { seat: this.screen.holder ?? -1, announcements: this.announcements() };
    throw new Rewound();
  }
}
