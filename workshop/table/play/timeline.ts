import { type Diagnostic, RulesError } from "../../../dsl/source.ts";
import type { Match } from "../../../interpreter/match.ts";
import type { Viewer } from "../../../interpreter/runtime.ts";
import type { Decision } from "../../../interpreter/view.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { letBotChoose } from "../../bots/seating.ts";
import { type Cue, HandOver } from "./hand-over.ts";
import { hasSecrets } from "./secrecy.ts";

/** Who plays, and how the screen is shared. */
export interface Participants {
  /** By seat; undefined where a person sits. */
  bots: readonly (Bot | undefined)[];
  /** Whether the screen is for the players' own eyes, so that several of them need a cover. */
  isForPlayers: boolean;
  /** Whether a decision with one option is made for a person. */
  takesForced: boolean;
}

/** How a timeline takes over the screen: with a first look for everyone, or from the one before it. */
export type TimelineStart = "afresh" | { holder: number | undefined; goesOn: boolean };

/**
 * One line of play. Bots move only when a later position is asked for.
 *
 * A position is a number of decisions made, which is a secret. A viewer is shown only their *stops*: the positions
 * just before a choice that they see made. So the steps of a timeline and the beats of the bots' pace follow from that
 * viewer's observations alone, and a decision taken in secret leaves no gap in either.
 */
export class Timeline {
  /** What has to be done next. There is none once the game is over. */
  cue?: Cue;
  readonly handOver: HandOver;
  private botFault?: Diagnostic;
  private readonly cues: Iterator<Cue, void>;

  /** With no participants, it is a recording, and goes no further than the match has. */
  constructor(
    readonly match: Match,
    private participants?: Participants,
    start: TimelineStart = "afresh",
  ) {
    const people = participants?.bots.flatMap((bot, seat) => (bot ? [] : [seat])) ?? [];
    const isCovered = participants?.isForPlayers === true && people.length > 1 && hasSecrets(match.program);
    this.handOver = new HandOver(match, people, isCovered);
    if (start !== "afresh" && isCovered) this.handOver.holder = start.holder;
    if (start !== "afresh" && start.goesOn) this.handOver.rewound();
    this.cues = this.allCues(start === "afresh");
    this.done();
  }

  private *allCues(withFirstLooks: boolean): Generator<Cue, void> {
    if (!this.participants) return;
    if (withFirstLooks) yield* this.handOver.firstLooks();
    yield* this.handOver.play();
  }

  /** The last position that may be shown to everyone. */
  get end(): number {
    return this.handOver.roundStart ?? this.match.decisionsMade();
  }

  get fault(): Diagnostic | undefined {
    return this.botFault ?? this.match.failure?.diagnostics[0];
  }

  /** Other bots take the bots' seats. Decisions that have been made stand, since their effects may have been shown. */
  changeBots(bots: Participants["bots"]): void {
    this.participants &&= { ...this.participants, bots };
  }

  /** Says that the cue has been followed. */
  done(): void {
    this.cue = this.cues.next().value ?? undefined;
  }

  /** Answers the cue's decision. */
  decide({ seat }: Decision, option: string): void {
    this.attempt(() => this.match.choose(seat, option));
  }

  private attempt(choose: () => void): void {
    try {
      choose();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      if (error !== this.match.failure) [this.botFault] = error.diagnostics;
    }
    if (this.botFault) this.cue = undefined;
    else this.done();
  }

  /** Makes the next decision if no person is needed for it, and says whether it did. */
  private decideAutomatically(): boolean {
    if (this.cue?.is !== "decide") return false;
    const { decision } = this.cue;
    const [bot, [only, another]] = [this.participants?.bots[decision.seat], decision.options];
    if (bot) this.attempt(() => letBotChoose(this.match, decision.seat, bot));
    else if (only && !another && this.participants?.takesForced) this.decide(decision, only.id);
    else return false;
    return true;
  }

  private isStop(viewer: Viewer, position: number): boolean {
    const { history, program } = this.match;
    const seen = history.stretch(viewer, position + 1).find(({ observation }) => observation.event === "chose");
    if (!seen || viewer === "all-seeing" || !program.hasChoicesAtOnce) return seen !== undefined;
    // Choices made at once are one stop, or the timeline would tell whether anyone answered after the viewer.
    const before = history.observations(viewer, 0, history.starts[position]).at(-1);
    return before?.event !== "chose" || before.id !== seen.observation.id;
  }

  /** The viewer's stops before a position. */
  stopsBefore(viewer: Viewer, position: number): number[] {
    return Array.from({ length: position }, (_, each) => each).filter((each) => this.isStop(viewer, each));
  }

  /** The viewer's first stop from a position on, or else the position at which a person is needed or the game is over. */
  stopFrom(viewer: Viewer, position: number): number {
    for (let next = position; ; next++) {
      while (next >= this.end) if (!this.decideAutomatically()) return this.end;
      if (this.isStop(viewer, next)) return next;
    }
  }
}
