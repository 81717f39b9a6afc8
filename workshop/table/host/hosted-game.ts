import { capitalised } from "../../../dsl/source.ts";
import type { Match } from "../../../interpreter/match.ts";
import type { Observation } from "../../../interpreter/runtime.ts";
import type { Decision } from "../../../interpreter/view.ts";
import { PERSON } from "../play/saved-game.ts";
import { hasSecrets, isWhollySecret } from "../play/secrecy.ts";
import { sceneOf } from "../scene/scene.ts";
import { HOST_LIMITS, type HostRefusal, type PhonePlay, type ScoreSheet } from "./protocol.ts";

/** A decision that needs no person: a bot's, or one with a single `option`. */
export type AutomaticDecision = { seat: number; bot: string } | { seat: number; option: string };

/**
 * One game at a hosted table.
 *
 * The match runs ahead as far as it can without a person, and the phones follow it from stop to stop. A *stop* is a
 * position at which everyone has just seen somebody asked, or is about to see somebody choose, or at which the match
 * rests. So a bot's secret step makes no frame, splits no frame in two, and takes no beat:
 *
 *     match   Ann votes · night falls · the wolf bot chooses · day breaks · Bo is asked
 *     phones  Ann votes, night falls, day breaks, Bo is asked                             as with no wolf at all
 */
export class HostedGame {
  /** The stop that the phones are at, as a number of decisions. That number is a secret. There is none at first. */
  private shown?: number;
  readonly hasSecrets: boolean;

  constructor(
    readonly number: number,
    readonly match: Match,
    /** For each seat, a bot's name or `human`. */
    readonly players: string[],
    /** For each seat, the bots that have really decided for it, in order. It may tell who has had a secret step. */
    readonly playedBy: string[][] = players.map(() => []),
  ) {
    this.hasSecrets = hasSecrets(match.program);
  }

  /** For a game that is resumed: goes straight to the latest stop. */
  catchUp(): this {
    for (let position = this.match.decisionsMade(); position >= 0 && this.shown === undefined; position--)
      if (this.isStop(position)) this.shown = position;
    return this;
  }

  /** Whether the phones have been shown the end. */
  get isOver(): boolean {
    return this.shown === this.match.decisionsMade() && this.match.pending.length === 0;
  }

  get automaticDecision(): AutomaticDecision | undefined {
    for (const decision of this.match.pending) {
      const { seat, options } = decision;
      const bot = this.players[seat] ?? PERSON;
      if (bot !== PERSON) return { seat, bot };
      if (this.answersItself(decision)) return { seat, option: options[0]?.id ?? "" };
    }
    return undefined;
  }

  /** Whether the phones have more to be shown, now or when the bots have thought. */
  get isBehind(): boolean {
    return this.shown !== this.match.decisionsMade() || this.automaticDecision !== undefined;
  }

  /** Moves the phones on to the next stop. False if it is not known yet. */
  show(): boolean {
    for (let position = (this.shown ?? -1) + 1; position <= this.match.decisionsMade(); position++) {
      if (!this.isStop(position)) continue;
      this.shown = position;
      return true;
    }
    return false;
  }

  /** Makes a decision. If the rules go wrong, the game is over and the match holds the failure. */
  decide(choose: (match: Match) => void): void {
    try {
      choose(this.match);
    } catch (error) {
      if (error !== this.match.failure) throw error;
    }
  }

  noteBot(seat: number, bot: string): void {
    if (!this.playedBy[seat]?.includes(bot)) this.playedBy[seat]?.push(bot);
  }

  /** A person's answer. What it is told depends only on what that seat has been shown. */
  answer(seat: number, question: number, option: string): HostRefusal | undefined {
    const decision = this.questionFor(seat);
    if (!decision || question !== this.match.decisionsMade(seat)) return "too late";
    if (!decision.options.some(({ id }) => id === option)) return "no such option";
    this.decide((match) => match.choose(seat, option));
    return undefined;
  }

  playFor(viewer: number | "onlooker"): PhonePlay | undefined {
    const { match, shown } = this;
    if (shown === undefined) return undefined;
    const view = match.history.view(viewer, shown);
    const isAsked = viewer !== "onlooker" && this.questionFor(viewer) !== undefined;
    const { language, names } = match.deal;
    const scores = this.isOver && this.scores();
    return {
      game: this.number,
      scene: sceneOf(match.program, isAsked ? view : { ...view, decisions: [] }, { language, names }),
      log: view.log.flatMap(({ text, detail }) => (detail ? [] : [text])).slice(-HOST_LIMITS.logLines),
      ...(isAsked && { question: match.decisionsMade(viewer) }),
      ...(scores && { scores }),
      ...(this.isOver && match.failure && { isBroken: true }),
    };
  }

  private scores(): ScoreSheet | undefined {
    const { result, program, history } = this.match;
    const scores = result?.scores;
    if (!scores) return undefined;
    return {
      lines: program.game.scoring.map(({ id, name }) => ({
        name: capitalised(history.narrator.speaker.localised(name)),
        points: scores.map((seat) => seat[id] ?? 0),
      })),
    };
  }

  /** The decision that this seat has been shown, if it is still open and theirs to make. */
  private questionFor(seat: number): Decision | undefined {
    const { match, shown } = this;
    if (shown === undefined || this.players[seat] !== PERSON) return undefined;
    const later = match.history.observations(seat, match.history.starts[shown] ?? Infinity);
    if (later.some(({ event, args }) => event === "chose" && args[0] === seat + 1)) return undefined;
    const [decision] = match.history.view(seat, shown).decisions;
    const isOpen = match.pending.some((each) => each.seat === seat);
    return decision && isOpen && !this.answersItself(decision) ? decision : undefined;
  }

  /**
   * A person with one option is spared the tap if there is nothing to hide, or if nobody can see the step at all.
   * Anywhere else a quick answer would tell the table that they had no choice.
   */
  private answersItself({ seat, choice, options }: Decision): boolean {
    if (options.length > 1) return false;
    if (!this.hasSecrets) return true;
    return isWhollySecret(this.match.program, choice) && !this.match.view("onlooker").waitingFor.includes(seat);
  }

  private isStop(position: number): boolean {
    const { match } = this;
    const shows = (stretch: number, event: Observation["event"]): boolean =>
      match.history.stretch("onlooker", stretch).some(({ observation }) => observation.event === event);
    if (shows(position, "asked")) return true;
    return position === match.decisionsMade() ? this.automaticDecision === undefined : shows(position + 1, "chose");
  }
}
