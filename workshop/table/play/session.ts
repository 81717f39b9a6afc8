import type { Game } from "../../../interpreter/game.ts";
import { type Match, stepsUpTo } from "../../../interpreter/match.ts";
import type { GameRecord, Viewer } from "../../../interpreter/runtime.ts";
import type { Voice } from "../../../interpreter/view.ts";
import type { Policy } from "../../bots/learned/play/policy.ts";
import { learnerFor, tableBot, tableBotIds, usualBot } from "../../bots/levels.ts";
import { RANDOM } from "../../bots/registry.ts";
import { type Divergence, type Followed, follow } from "./divergence.ts";
import { mismatchOf, otherVersionOf } from "./record-mismatch.ts";
import { PERSON, USUAL_BOT } from "./saved-game.ts";
import { hasSecrets } from "./secrecy.ts";
import { type Participants, Timeline, type TimelineStart } from "./timeline.ts";

/** Whose view is on the screen. `players` is each person's own in turn, behind a cover if they are several. */
export type Viewpoint = Viewer | "players";

/** All that is needed to take a session up again. It holds every secret. */
export interface SavedSession {
  /** The game so far, with whatever of it the present rules do not allow. */
  record: GameRecord;
  /** For each seat, a bot's name, `human` or `USUAL_BOT`. Where it says nothing, the first seat is a person and the rest are bots. */
  seats: string[];
  /** How many decisions are shown, if not all. */
  at?: number;
  /** Timelines that were left for another, and earlier games, oldest first. */
  asides: GameRecord[];
}

/** The game as it was played, kept through edits until a move is made under the new rules. */
interface Played {
  record: GameRecord;
  at: number;
  /** The rules that it was played by, if those are known. */
  game?: Game;
  /** By those rules, kept from one keystroke to the next. */
  match?: Match;
}

const MOST_ASIDES = 20;

export function decisionsIn({ steps }: GameRecord): number {
  return steps.filter((step) => "seat" in step).length;
}

function keyOf({ players, seed, index, steps }: GameRecord): string {
  return JSON.stringify([players, seed, index, steps]);
}

/** A game at one screen, with a timeline, while its rules are being edited. It has no clock: the caller sets the pace. */
export class Session {
  timeline!: Timeline;
  seats: string[];
  asides: GameRecord[];
  /** What the last edit did to the game. With no `before` to compare with, `mismatch` says why it may be another game. `divergences` is a cache. */
  replay?: { before?: Match; after: Followed; mismatch?: string; divergences: Map<Viewer, Divergence | undefined> };
  private played?: Played;
  /** What the levels play by. Until it is there, random bots stand in for them. It goes by names, and so outlasts an edit. */
  private policy?: Policy;
  /** The position on show, and the furthest that has been. The timeline may have run ahead of both. */
  private at = 0;
  private reached = 0;

  /** Throws a UsageError if the rules are not for the record's number of players. A recording cannot be played on. */
  constructor(
    public game: Game,
    private voice: Voice,
    saved: SavedSession,
    public viewpoint: Viewpoint = "players",
    readonly isRecording = false,
  ) {
    [this.seats, this.asides] = [saved.seats, saved.asides];
    this.load(saved.record, saved.at);
  }

  /** Each seat's player, as the present rules can have it. */
  seating(players = this.timeline.match.players): string[] {
    const bots = tableBotIds(this.game);
    return Array.from({ length: players }, (_, seat) => {
      const wanted = this.seats[seat] ?? (seat === 0 ? PERSON : USUAL_BOT);
      return wanted === PERSON || bots.includes(wanted) ? wanted : usualBot(this.game);
    });
  }

  /** Who really plays each seat just now. */
  playing(players = this.timeline.match.players): string[] {
    return this.seating(players).map((id) => (this.policy || !learnerFor(this.game, id) ? id : RANDOM.id));
  }

  /** The levels take their seats, or go on by a newer policy. Nothing that is on show changes. */
  learn(policy: Policy): void {
    this.policy = policy;
    this.timeline.changeBots(this.participants().bots);
  }

  private participants(players = this.timeline.match.players): Participants {
    return {
      bots: this.playing(players).map((id) => (id === PERSON ? undefined : tableBot(this.game, id, this.policy))),
      isForPlayers: this.viewpoint === "players",
      // The all-seeing may want to ask why there is no other option.
      takesForced: this.viewpoint !== "all-seeing",
    };
  }

  get viewer(): Viewer {
    const { viewpoint, timeline } = this;
    if (typeof viewpoint === "number" && viewpoint >= timeline.match.players) return "onlooker";
    if (viewpoint !== "players") return viewpoint;
    const [only, another] = this.people;
    return (another === undefined ? only : timeline.handOver.holder) ?? "onlooker";
  }

  /** The seats that people at this screen choose for. */
  get people(): number[] {
    return this.isRecording ? [] : this.seating().flatMap((id, seat) => (id === PERSON ? [seat] : []));
  }

  /** The position on show. */
  get shown(): number {
    return this.timeline.stopFrom(this.viewer, this.at);
  }

  /** The furthest position that has been on show. */
  get latest(): number {
    return this.timeline.stopFrom(this.viewer, this.reached);
  }

  /** The present rules do not allow all that was played. The rest is kept, and bots wait, until play goes on. */
  get isCutShort(): boolean {
    return this.played !== undefined && decisionsIn(this.played.record) > this.reached;
  }

  get saved(): SavedSession {
    const record = this.played?.record ?? this.recordUpTo(this.reached);
    return { record, seats: this.seats, at: this.played?.at ?? this.at, asides: this.asides };
  }

  recordUpTo(position: number): GameRecord {
    const { record } = this.timeline.match;
    return { ...record, steps: stepsUpTo(record.steps, position) };
  }

  private begin(match: Match, start: TimelineStart): void {
    this.timeline = new Timeline(match, this.isRecording ? undefined : this.participants(match.players), start);
  }

  /** The screen stays with whoever has it. A round that was under way starts again. */
  private get continuation(): TimelineStart {
    const { handOver, cue } = this.timeline;
    const isLooking =
      cue?.is === "hand over" ? cue.visit === "first look" : cue?.is === "put down" && cue.after === "look";
    return isLooking && !this.timeline.match.result
      ? "afresh"
      : { holder: handOver.holder, goesOn: handOver.roundStart === undefined && cue?.is === "decide" };
  }

  private replayUnder(played: Played, start: TimelineStart, game = this.game, voice = this.voice): void {
    const after = follow(game, played.record, voice);
    [this.game, this.voice] = [game, voice];
    this.reached = after.match.decisionsMade();
    this.at = Math.min(played.at, this.reached);
    if (played.game && (!played.match || played.match.deal.language !== voice.language))
      played.match = follow(played.game, played.record, voice).match;
    const isDoubted = !played.match && decisionsIn(played.record) > 0;
    const why = after.refusal ? otherVersionOf(played.record, game.origin) : mismatchOf(played.record, after.match);
    this.played = played;
    this.replay = { before: played.match, after, mismatch: isDoubted ? why : undefined, divergences: new Map() };
    this.begin(after.match.copy(), start);
  }

  private load(record: GameRecord, at = decisionsIn(record)): void {
    this.replayUnder({ record, at }, "afresh");
    if (!this.isCutShort && !this.replay?.mismatch) [this.played, this.replay] = [undefined, undefined];
  }

  setAside(record: GameRecord): void {
    if (decisionsIn(record) === 0) return;
    this.asides = [...this.asides.filter((other) => keyOf(other) !== keyOf(record)), record].slice(-MOST_ASIDES);
  }

  /** Puts another game on the table, new or recorded. The one that was there is set aside. */
  open(record: GameRecord): void {
    const left = this.saved.record;
    this.load(record);
    this.setAside(left);
    this.asides = this.asides.filter((other) => keyOf(other) !== keyOf(record));
  }

  /** Replays the game so far under other rules, or in another voice. If that throws, nothing has changed. */
  edit(game: Game, voice = this.voice): void {
    const isSameGame = game === this.game && !this.played;
    const played = this.played ?? { record: this.recordUpTo(this.reached), at: this.at, game: this.game };
    this.replayUnder(played, this.continuation, game, voice);
    if (isSameGame) [this.played, this.replay] = [undefined, undefined];
  }

  /** Changes who plays, or whose view is shown. Moves that the bots had thought of and not shown are dropped. */
  arrange({ seats = this.seats, viewpoint = this.viewpoint }: { seats?: string[]; viewpoint?: Viewpoint }): void {
    const people = this.people.join();
    const start = this.continuation;
    const isSameViewpoint = viewpoint === this.viewpoint;
    [this.seats, this.viewpoint] = [seats, viewpoint];
    this.begin(
      this.timeline.match.copy(this.reached),
      isSameViewpoint && people === this.people.join() ? start : "afresh",
    );
  }

  /**
   * Whether these seats would give a hand to a person who has had a screen before them with other hands on it.
   * The all-seeing have chosen to look, and keep their game.
   */
  wouldSpoilDeal(seats: readonly string[]): boolean {
    const { people, viewpoint, isRecording, timeline } = this;
    const hasNewcomer = seats.some((id, seat) => id === PERSON && !people.includes(seat));
    return hasNewcomer && viewpoint !== "all-seeing" && !isRecording && hasSecrets(timeline.match.program);
  }

  /** Whether a record shares the luck of a game here that is not over, and so would give its secrets away. */
  isGivenAwayBy({ seed, index }: GameRecord): boolean {
    const { deal, program } = this.timeline.match;
    const isOver = this.latest === this.timeline.match.decisionsMade() && this.timeline.match.pending.length === 0;
    const hides = hasSecrets(program) || program.chanceSites.length > 0;
    const isPlayed = this.viewpoint !== "all-seeing" && this.people.length > 0 && !isOver;
    return isPlayed && seed === deal.seed && index === deal.index && hides;
  }

  /** Goes to one of the viewer's moments, counted from 0. */
  seek(moment: number): void {
    this.at = this.timeline.stopsBefore(this.viewer, this.latest)[Math.max(0, moment)] ?? this.reached;
    if (this.played) this.played.at = this.at;
  }

  /** Whether `step` would show anything more. */
  get canStep(): boolean {
    return this.shown < (this.isCutShort ? this.latest : this.timeline.end);
  }

  /** Shows the viewer's next moment. */
  step(): void {
    if (!this.canStep) return;
    const { shown, latest } = this;
    this.at = this.timeline.stopFrom(this.viewer, shown + 1);
    if (shown >= latest) [this.reached, this.played] = [this.at, undefined];
    if (this.played) this.played.at = this.at;
  }

  /** Lets the bots think one moment ahead, so that the time they take does not show in their pace. */
  thinkAhead(): void {
    if (this.canStep) this.timeline.stopFrom(this.viewer, this.shown + 1);
  }

  /** Lifts the cover, or puts it back. Saying which keeps a double click from doing both. */
  goOn(from: "hand over" | "put down"): void {
    if (this.shown === this.timeline.end && this.timeline.cue?.is === from) this.timeline.done();
  }

  /** Makes the position on show the latest. Whatever had been played after it is set aside. */
  branch(start = this.continuation): void {
    const { shown } = this;
    if (shown < this.latest || this.isCutShort) this.setAside(this.saved.record);
    this.begin(this.timeline.match.copy(shown), start);
    [this.at, this.reached, this.played, this.replay] = [shown, shown, undefined, undefined];
  }

  /** Chooses at the position on show, which branches if that is not the latest. An option that is not open there is ignored. */
  choose(seat: number, option: string): void {
    const { viewer, shown } = this;
    const { holder, roundStart } = this.timeline.handOver;
    const isInRound = roundStart !== undefined && shown === roundStart;
    const isCued = ({ cue, end }: Timeline): boolean =>
      cue?.is === "decide" && cue.decision.seat === seat && shown === end;
    const [decision] = this.timeline.match.history.view(seat, isInRound ? undefined : shown).decisions;
    if (this.isRecording || !decision?.options.some(({ id }) => id === option)) return;
    if (isInRound && !isCued(this.timeline)) return;
    if (!isInRound && (this.isCutShort || !isCued(this.timeline))) this.branch({ holder, goesOn: true });
    if (isInRound && this.isCutShort) this.setAside(this.saved.record);
    const wasCued = isCued(this.timeline);
    this.timeline.decide(decision, option);
    // Out of turn, as when several choose at once, the cues no longer fit.
    if (!wasCued) this.begin(this.timeline.match, { holder, goesOn: false });
    [this.played, this.replay] = [undefined, undefined];
    if (!isInRound) this.reached = this.at = this.timeline.stopFrom(viewer, shown + 1);
  }
}
