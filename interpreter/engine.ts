import { CompiledProgram } from "./compiler/compiled-program.ts";
import type { Mode } from "./compiler/translate/context.ts";
import { HEAD, SEAT, STATUS, seatAt } from "./ir/layout.ts";
import type { Program } from "./ir/lowered.ts";
import type { Sink } from "./ir/observations.ts";
import { Machine } from "./reference/machine.ts";
import { chanceSize } from "./runtime/chance.ts";
import { firstWaiting, optionCount } from "./runtime/decisions.ts";
import { digestOf } from "./runtime/digests.ts";
import { type Execution, padded } from "./runtime/execution.ts";
import type { Host } from "./runtime/intrinsics.ts";
import { botStream, CHANCE_STREAM, keyOfSeed, Stream } from "./runtime/random.ts";
import { CHANCE_COST } from "./runtime/runaway.ts";
import { SCRATCH } from "./runtime/scratch.ts";
import { addToHashes, countDecision, countDraw, drawsMade, setHash, tallyOf } from "./runtime/tallies.ts";
import { showOpening } from "./runtime/variables.ts";

export const ENGINES = ["fast", "reference"] as const;
export type EngineName = (typeof ENGINES)[number];

/**
 * Makes every pick of a game. While it is asked, the engine is an `Execution` that is waiting for just that, so the functions
 * of decisions.ts and chance.ts can be used on it. It must not change the state.
 */
export interface Director {
  /** The position of the option that the seat takes, or `STOP`. */
  decide(seat: number, options: number): number;
  /** The entry that chance gives, or `STOP`. */
  chance(size: number): number;
}

export const STOP = -1;

const NOBODY: Director = { decide: () => STOP, chance: () => STOP };

const ROLLOUT_SEED = 0;
const MOST_PICKS = 2 ** 31 - 1;

/**
 * Plays games with no log: by generated code where it can, and else by the reference interpreter, with the same result.
 * Rules that go wrong throw the reference interpreter's RulesError. The variables, piles and result lie in `state` until
 * the next game.
 *
 * Once a director has said `STOP`, `state` is a whole position, which waits for that same pick. It can be copied, and set
 * into the state of any engine or machine of the same program. Room that is not in use holds leftovers, so the same
 * position need not be the same numbers.
 */
export class Engine implements Execution {
  readonly state: Int32Array;
  private readonly scratch = new Int32Array(SCRATCH.size);
  private readonly host: { -readonly [Key in keyof Host]: Host[Key] };
  private readonly hashing: Sink = (observation, audience) =>
    addToHashes(this.state, this.program.layout.tallies.at, audience & this.host.watched!, digestOf(observation));
  private readonly compiled: Partial<Record<Mode, CompiledProgram>> = {};
  /** The tallies before set-up. */
  private opening?: Int32Array;
  /** The position that was last resumed, and the picks since then or since the start, in case the reference interpreter has to catch up. */
  private resumed?: Int32Array;
  private readonly picks: number[] = [];
  private picked = 0;
  private seed?: number;
  private director = NOBODY;
  /** See `finish`. */
  private stepsLeft = 0;
  /** Every seat's in the last game that `playWithBots` played in generated code, if the program's bots note them. */
  botPicks: number[] = [];

  constructor(
    readonly program: Program,
    private readonly name: EngineName = "fast",
  ) {
    const state = padded(Int32Array, program.initial);
    const table = program.initial.subarray(0, program.layout.tableSize);
    this.state = state.subarray(0, program.initial.length);
    this.host = {
      program,
      state,
      sink: undefined,
      watched: 0,
      reset: () => state.set(table),
      notePick: (position) => void this.botPicks.push(position),
      decide: (seat, options) => {
        state[HEAD.status] = STATUS.deciding;
        this.stepsLeft = program.game.limits.steps;
        const pick = this.director.decide(seat, options);
        if (pick !== STOP) countDecision(this, seat);
        return this.noted(pick);
      },
      chance: (size) => {
        state[HEAD.status] = STATUS.chance;
        state[HEAD.chanceSize] = size;
        this.stepsLeft -= CHANCE_COST;
        const pick = this.director.chance(size);
        if (pick !== STOP) countDraw(this);
        return this.noted(pick);
      },
    };
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return Object.values(this.compiled).find(({ notice }) => notice)?.notice;
  }

  /** How many games generated code has had to leave to the reference interpreter. */
  get givenUp(): number {
    return Object.values(this.compiled).reduce((total, { givenUp }) => total + givenUp, 0);
  }

  /** How many picks chance has made in a directed game. */
  get draws(): number {
    return drawsMade(this);
  }

  /** Game `index` of a seed's run, with every seat choosing at random. */
  playAtRandom(seed: number, index: number): void {
    this.beginAtRandom(seed);
    const compiled = (this.compiled.random ??= this.compile("random"));
    if (compiled.run(index)) return;
    this.direct(atRandom(this.program.players, seed, index));
    this.byReference(this.program.initial);
    compiled.reconsider();
  }

  /**
   * Likewise for a program with bots in its seats. Only generated code can play those, so a game that it gives up is
   * left to `otherwise`. Gives the ended game.
   */
  playWithBots(seed: number, index: number, otherwise: (index: number) => Execution): Execution {
    this.beginAtRandom(seed);
    const compiled = (this.compiled.random ??= this.compile("random"));
    if (this.program.bots?.notesPicks) this.botPicks = [];
    if (compiled.run(index)) return this;
    const ended = otherwise(index);
    compiled.reconsider();
    return ended;
  }

  /**
   * As `playWithBots`, for a program whose bots are directed. The director is asked for every draw: of a seat with no bot,
   * the position, and of one with a bot, the ticket among the options that its lines leave.
   */
  directWithBots(director: Director, otherwise: () => Execution): Execution {
    const compiled = this.beginDirected(director, 0);
    this.botPicks = [];
    if (compiled.run(0)) return this;
    const ended = otherwise();
    compiled.reconsider();
    return ended;
  }

  /** Says whether the game came to its end. `watched` has a bit for each seat whose observations are to be hashed. */
  play(director: Director, watched = 0): boolean {
    const compiled = this.beginDirected(director, watched);
    if (compiled.run(0)) return this.finish();
    this.byReference(this.program.initial, this.opening);
    compiled.reconsider();
    return this.isOver;
  }

  /** As `play`, but from the position in `state`. The director is first asked for the pick that it waits for. */
  resume(director: Director, watched = 0): boolean {
    if (this.isOver) return true;
    const compiled = (this.compiled.directed ??= this.compile("directed"));
    const position = this.keptPosition();
    this.direct(director);
    // A call on chance that is waiting has been paid for, and is about to be made again.
    this.stepsLeft = position[HEAD.budget]! + CHANCE_COST;
    this.watch(watched);
    if (compiled.resume()) return this.finish();
    this.byReference(position);
    compiled.reconsider();
    return this.isOver;
  }

  /**
   * Goes on from the position in `state`, with picks that follow from a 32-bit key, and says whether the game came to its
   * end. If it needs more than `mostPicks`, of the players and of chance together, its table is left as it then stands,
   * but is no position. The tallies are not kept up.
   */
  resumeAtRandom(key: number, mostPicks: number): boolean {
    if (this.isOver) return true;
    this.beginAtRandom(ROLLOUT_SEED);
    const compiled = (this.compiled.rollout ??= this.compile("rollout"));
    const [position, most] = [this.keptPosition(), Math.max(0, Math.min(mostPicks, MOST_PICKS)) | 0];
    if (!compiled.resume(key | 0, most)) {
      this.direct(rollingOut(key | 0, most));
      this.byReference(position);
      compiled.reconsider();
    }
    if (!this.isOver) this.state[HEAD.status] = STATUS.idle;
    return this.isOver;
  }

  /** A director may stop watching seats in the middle of a game, which then runs faster. Their hashes mean nothing after that. */
  watch(seats: number): void {
    this.scratch[SCRATCH.watched] = this.host.watched = seats;
    this.host.sink = seats === 0 ? undefined : this.hashing;
  }

  /** The running hash of a seat that has been watched all the way, which is the one at `observed` among its `runningHashes`. */
  hash(seat: number): number {
    return tallyOf(this, seat, "hash");
  }

  /** How many observations a seat that has been watched all the way has had. */
  observed(seat: number): number {
    return tallyOf(this, seat, "observed");
  }

  /** Gives a stopped game the hash and the count that a seat would have, had it been watched so far. */
  setHash(seat: number, hash: number, observed: number): void {
    setHash(this, seat, hash, observed);
  }

  /** How many decisions a seat has made in a directed game. */
  decisionsMade(seat: number): number {
    return tallyOf(this, seat, "decisions");
  }

  private get isOver(): boolean {
    return this.state[HEAD.status] === STATUS.over;
  }

  private compile(mode: Mode): CompiledProgram {
    return new CompiledProgram(this.host, this.scratch, mode, this.name === "fast");
  }

  private beginAtRandom(seed: number): void {
    if (seed !== this.seed) this.scratch.set(keyOfSeed((this.seed = seed)), SCRATCH.seed);
    if (this.host.watched !== 0) this.watch(0);
  }

  private beginDirected(director: Director, watched: number): CompiledProgram {
    const compiled = (this.compiled.directed ??= this.compile("directed"));
    const opening = (this.opening ??= this.talliesAtOpening());
    this.direct(director);
    this.stepsLeft = this.program.game.limits.steps;
    this.watch(watched);
    this.state.set(opening, this.program.layout.tallies.at);
    return compiled;
  }

  private direct(director: Director): void {
    this.director = director;
    this.picked = 0;
  }

  /** `STOP` is noted too, since generated code may yet give up while it stores its frames. */
  private noted(pick: number): number {
    if (pick !== STOP) this.state[HEAD.status] = STATUS.idle;
    return (this.picks[this.picked++] = pick);
  }

  private talliesAtOpening(): Int32Array {
    const { at, size } = this.program.layout.tallies;
    this.watch((1 << this.program.players) - 1);
    this.state.set(this.program.initial);
    showOpening(this.host);
    return this.state.slice(at, at + size);
  }

  private keptPosition(): Int32Array {
    const { state } = this;
    if (state[HEAD.status] !== STATUS.deciding && state[HEAD.status] !== STATUS.chance)
      throw new Error("only a game that waits for a pick can be resumed");
    const position = (this.resumed ??= new Int32Array(state.length));
    position.set(state);
    return position;
  }

  /**
   * Says whether generated code has ended a directed game, and if not, completes the position. That code does not count
   * steps exactly, so of those since the last pick that it took from a player, it keeps only the calls on chance. A game
   * that it stops at chance may thus meet the limit later than an unbroken one, but never sooner, and an endless one does.
   */
  private finish(): boolean {
    const { state } = this;
    if (this.isOver) return true;
    let waiting = 0;
    for (let seat = 0; seat < this.program.players; seat++) if (state[seatAt(seat) + SEAT.choice] !== 0) waiting++;
    state[HEAD.waiting] = waiting;
    state[HEAD.budget] = this.stepsLeft;
    return false;
  }

  /** From a position, or from the state before set-up. The picks that generated code has had already are not asked again. */
  private byReference(from: Int32Array, tallies?: Int32Array): void {
    const machine = new Machine(this.program, this.host.sink, this.state);
    this.state.set(from);
    if (tallies) this.state.set(tallies, this.program.layout.tallies.at);
    if (machine.status === "idle") machine.start();
    for (let made = 0; machine.status === "chance" || machine.status === "deciding"; made++) {
      const seat = firstWaiting(machine);
      const pick =
        made < this.picked
          ? this.picks[made]!
          : seat < 0
            ? this.director.chance(chanceSize(machine))
            : this.director.decide(seat, optionCount(machine, seat));
      if (pick === STOP) return;
      if (seat < 0) machine.settle(pick);
      else machine.choose(seat, pick);
    }
  }
}

function rollingOut(key: number, mostPicks: number): Director {
  const stream = new Stream(ROLLOUT_SEED, key, CHANCE_STREAM);
  let made = 0;
  const next = (size: number): number => (made < mostPicks ? stream.below(size, made++) : STOP);
  return { decide: (_, options) => next(options), chance: next };
}

/** The picks of game `index` of a seed's run, with every seat choosing at random. */
export function atRandom(players: number, seed: number, index: number): Director {
  const chance = new Stream(seed, index, CHANCE_STREAM);
  const streams = Array.from({ length: players }, (_, seat) => new Stream(seed, index, botStream(seat)));
  const made = streams.map(() => 0);
  let draws = 0;
  return {
    decide: (seat, options) => streams[seat]!.below(options, made[seat]!++),
    chance: (size) => chance.below(size, draws++),
  };
}
