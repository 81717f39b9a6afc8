import { CompiledProgram } from "./compiler/compiled-program.ts";
import { HEAD, STATUS } from "./ir/layout.ts";
import type { Program } from "./ir/lowered.ts";
import type { Sink } from "./ir/observations.ts";
import { Machine } from "./reference/machine.ts";
import { chanceSize } from "./runtime/chance.ts";
import { firstWaiting, optionCount } from "./runtime/decisions.ts";
import { digestOf } from "./runtime/digests.ts";
import { type Execution, padded } from "./runtime/execution.ts";
import type { Host } from "./runtime/intrinsics.ts";
import { botStream, CHANCE_STREAM, keyOfSeed, Stream } from "./runtime/random.ts";
import { addToHashes, SCRATCH } from "./runtime/scratch.ts";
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

/**
 * Plays whole games, each from the start and with no log: by generated code where it can, and else by the reference
 * interpreter, with the same result. Rules that go wrong throw the reference interpreter's RulesError.
 * The variables, piles and result lie in `state` until the next game; its frames are not kept up.
 */
export class Engine implements Execution {
  readonly state: Int32Array;
  private readonly scratch = new Int32Array(SCRATCH.size);
  private readonly host: { -readonly [Key in keyof Host]: Host[Key] };
  private readonly hashing: Sink = (observation, audience) =>
    addToHashes(this.scratch, audience, digestOf(observation));
  private readonly compiled: Partial<Record<"random" | "directed", CompiledProgram>> = {};
  /** The seats' hashes before set-up. */
  private opening?: Int32Array;
  private seed?: number;
  private director = NOBODY;
  /** Those of the game being directed, in case the reference interpreter has to catch up. */
  private readonly picks: number[] = [];
  private picked = 0;

  constructor(
    readonly program: Program,
    private readonly name: EngineName = "fast",
  ) {
    const state = (this.state = padded(Int32Array, program.initial));
    const table = program.initial.subarray(0, program.layout.tableSize);
    this.host = {
      program,
      state,
      sink: undefined,
      watched: 0,
      reset: () => state.set(table),
      decide: (seat, options) => {
        state[HEAD.status] = STATUS.deciding;
        return this.noted(this.director.decide(seat, options));
      },
      chance: (size) => {
        state[HEAD.status] = STATUS.chance;
        state[HEAD.chanceSize] = size;
        return this.noted(this.director.chance(size));
      },
    };
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return this.compiled.random?.notice ?? this.compiled.directed?.notice;
  }

  /** How many games generated code has had to leave to the reference interpreter. */
  get givenUp(): number {
    return (this.compiled.random?.givenUp ?? 0) + (this.compiled.directed?.givenUp ?? 0);
  }

  /** Game `index` of a seed's run, with every seat choosing at random. */
  playAtRandom(seed: number, index: number): void {
    if (seed !== this.seed) this.scratch.set(keyOfSeed((this.seed = seed)), SCRATCH.seed);
    if (this.host.watched !== 0) this.watch(0);
    const compiled = (this.compiled.random ??= new CompiledProgram(
      this.host,
      this.scratch,
      "random",
      this.name === "fast",
    ));
    if (compiled.run(index)) return;
    this.byReference(atRandom(this.program.players, seed, index), 0);
    compiled.reconsider();
  }

  /** Says whether the game came to its end. `watched` has a bit for each seat whose observations are to be hashed. */
  play(director: Director, watched = 0): boolean {
    const compiled = (this.compiled.directed ??= new CompiledProgram(
      this.host,
      this.scratch,
      "directed",
      this.name === "fast",
    ));
    [this.director, this.picked] = [director, 0];
    this.startWatching(watched);
    if (!compiled.run(0)) {
      const still = this.host.watched ?? 0;
      this.startWatching(still);
      this.byReference(director, this.picked);
      compiled.reconsider();
    }
    return this.state[HEAD.status] === STATUS.over;
  }

  /** A director may stop watching seats in the middle of a game, which then runs faster. Their hashes mean nothing after that. */
  watch(seats: number): void {
    this.scratch[SCRATCH.watched] = this.host.watched = seats;
    this.host.sink = seats === 0 ? undefined : this.hashing;
  }

  /** A watched seat's running hash, which is the one at `observed` among its `runningHashes`. */
  hash(seat: number): number {
    return this.scratch[SCRATCH.hashes + 2 * seat]!;
  }

  /** How many observations a watched seat has had. */
  observed(seat: number): number {
    return this.scratch[SCRATCH.hashes + 2 * seat + 1]!;
  }

  private noted(pick: number): number {
    if (pick === STOP) return pick;
    this.state[HEAD.status] = STATUS.idle;
    return (this.picks[this.picked++] = pick);
  }

  private startWatching(seats: number): void {
    const { scratch, host, program } = this;
    if (!this.opening) {
      this.watch((1 << program.players) - 1);
      host.reset();
      showOpening(host);
      this.opening = scratch.slice(SCRATCH.hashes, SCRATCH.valueMasks);
    }
    if (seats !== 0) scratch.set(this.opening, SCRATCH.hashes);
    this.watch(seats);
  }

  /** The first `known` picks have been made already. */
  private byReference(director: Director, known: number): void {
    const machine = new Machine(this.program, this.host.sink, this.state);
    this.state.set(this.program.initial);
    machine.start();
    for (let made = 0; machine.status === "chance" || machine.status === "deciding"; made++) {
      const seat = firstWaiting(machine);
      const pick =
        made < known
          ? this.picks[made]!
          : seat < 0
            ? director.chance(chanceSize(machine))
            : director.decide(seat, optionCount(machine, seat));
      if (pick === STOP) return;
      if (seat < 0) machine.settle(pick);
      else machine.choose(seat, pick);
    }
  }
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
