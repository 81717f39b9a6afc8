import { type Director, STOP } from "../../../interpreter/engine.ts";
import { botStream, CHANCE_STREAM, Stream } from "../../../interpreter/runtime.ts";
import type { Guide, Odds } from "./guide.ts";

/** A game that is not over after so many decisions, or so many results of chance, is left to the guide's estimate. */
const REACH = { decisions: 100, chances: 1000 } as const;
/** A short game is left to it sooner: when the searcher's turn next begins after so many of anyone's. */
const SHORT_TURNS = 12;
/** The work of a pick, where that of each option that the guide weighs is 1. */
const PICK_WORK = 4;

/** Plays imagined games as a guide would. Games that begin with the same key have the same luck, seat by seat. */
export class GuidedRollout implements Director {
  /** A count that goes with the time that the last game took. */
  work = 0;
  isShort = false;
  private readonly streams: Stream[];
  private readonly uses: Int32Array;
  private decisions = 0;
  private turns = 0;
  private latest = 0;

  constructor(
    readonly guide: Guide,
    players: number,
    private readonly seat: number,
  ) {
    this.streams = Array.from({ length: players + 1 }, (_, stream) => new Stream(0, 0, stream));
    this.uses = new Int32Array(players + 1);
  }

  /** Whether the last game went on too long to be played out. */
  get wasOutOfReach(): boolean {
    return this.decisions > REACH.decisions;
  }

  begin(key: number): void {
    for (const stream of this.streams) stream.moveTo(key);
    this.uses.fill(0);
    this.work = this.decisions = this.turns = 0;
    this.latest = this.seat;
  }

  weigh(seat: number, options: number): Odds {
    this.work += PICK_WORK + options;
    return this.guide.weigh(seat);
  }

  pick(seat: number, options: number): number {
    const odds = this.weigh(seat, options);
    return odds.holderOf(this.draw(botStream(seat), odds.total));
  }

  roll(size: number): number {
    this.work += PICK_WORK;
    return this.draw(CHANCE_STREAM, size);
  }

  decide(seat: number, options: number): number {
    if (++this.decisions > REACH.decisions) return STOP;
    if (options === 1) return 0;
    if (seat !== this.latest && ++this.turns >= SHORT_TURNS && this.isShort && seat === this.seat) return STOP;
    this.latest = seat;
    return this.pick(seat, options);
  }

  chance(size: number): number {
    return this.uses[CHANCE_STREAM]! >= REACH.chances ? STOP : this.roll(size);
  }

  private draw(stream: number, size: number): number {
    return this.streams[stream]!.below(size, this.uses[stream]!++);
  }
}
