import type { ScriptedBot } from "../../../../dsl/model.ts";
import { type Director, Engine, type EngineName } from "../../../../interpreter/engine.ts";
import type { Game } from "../../../../interpreter/game.ts";
import { botStream, CHANCE_STREAM, type Execution, Stream } from "../../../../interpreter/runtime.ts";
import { Standpoint } from "../features/standpoint.ts";
import { Actor } from "./actor.ts";
import { type Policy, weightsOf } from "./policy.ts";
import { Syllabus } from "./syllabus.ts";

const engines: Record<EngineName, WeakMap<Syllabus, Engine>> = { fast: new WeakMap(), reference: new WeakMap() };

/** One for each program, because generated code takes a while to make, and to get fast. */
export function engineOf(syllabus: Syllabus, name: EngineName = "fast"): Engine {
  if (!engines[name].has(syllabus)) engines[name].set(syllabus, new Engine(syllabus.program, name));
  return engines[name].get(syllabus)!;
}

/** The draws of one game after another, as a match would make them. */
export class Luck {
  private seed = 0;
  private streams: Stream[];
  private readonly uses: Int32Array;

  constructor(private readonly players: number) {
    this.streams = this.streamsOf(0);
    this.uses = new Int32Array(players + 1);
  }

  begin(seed: number, index: number): void {
    if (seed !== this.seed) this.streams = this.streamsOf((this.seed = seed));
    for (let stream = 0; stream <= this.players; stream++) {
      this.streams[stream]!.moveTo(index);
      this.uses[stream] = 0;
    }
  }

  ofChance(size: number): number {
    return this.streams[CHANCE_STREAM]!.below(size, this.uses[CHANCE_STREAM]!++);
  }

  /** Each of a seat's decisions takes one. */
  ofSeat(seat: number, size: number): number {
    return this.streams[botStream(seat)]!.below(size, this.uses[botStream(seat)]!++);
  }

  /** A seat's pick, by its actor or else at random. */
  pick(actor: Actor | undefined, at: Standpoint, seat: number, options: number): number {
    if (!actor || options === 1) return this.ofSeat(seat, options);
    actor.weigh(at, seat, options);
    return actor.holderOf(this.ofSeat(seat, actor.total));
  }

  private streamsOf(seed: number): Stream[] {
    return Array.from({ length: this.players + 1 }, (_, stream) => new Stream(seed, 0, stream));
  }
}

/** Written bots for some of a table's seats. Only generated code can play them, so a game that it gives up is left to `otherwise`. */
export interface WrittenSeats {
  scripts: readonly (ScriptedBot | undefined)[];
  otherwise(index: number): Execution;
}

/** Plays whole games with a policy in each seat, or none for a random one. They make the picks that their bots would. */
export class LearntTable implements Director {
  /** Shared by the tables of one game, so an ended game lies in it only until the next. */
  readonly engine: Engine;
  /** Every seat's positions in the last game, in order, unless it was left to `otherwise`. */
  picks: number[] = [];
  private readonly at: Standpoint;
  private readonly actors: (Actor | undefined)[];
  private readonly luck: Luck;

  constructor(
    game: Game,
    seats: readonly (Policy | undefined)[],
    engine?: EngineName,
    private readonly written?: WrittenSeats,
  ) {
    const syllabus = Syllabus.of(game, seats.length, written?.scripts);
    const actors = new Map(
      [...new Set(seats)].map((policy) => [policy, policy && new Actor(syllabus, policy, weightsOf(policy), engine)]),
    );
    this.engine = engineOf(syllabus, engine);
    this.at = new Standpoint(this.engine);
    this.actors = seats.map((policy) => actors.get(policy));
    this.luck = new Luck(seats.length);
  }

  /** Game `index` of a seed's run. Rules that go wrong throw a RulesError. */
  play(seed: number, index: number): Execution {
    this.picks = [];
    this.luck.begin(seed, index);
    const { engine, written } = this;
    if (!written) {
      engine.play(this);
      return engine;
    }
    const ended = engine.directWithBots(this, () => written.otherwise(index));
    this.picks = engine.botPicks;
    return ended;
  }

  decide(seat: number, options: number): number {
    const pick = this.luck.pick(this.actors[seat], this.at, seat, options);
    this.picks.push(pick);
    return pick;
  }

  chance(size: number): number {
    return this.luck.ofChance(size);
  }
}
