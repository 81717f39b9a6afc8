import { RulesError } from "../../../dsl/source.ts";
import { atRandom, Engine, type EngineName } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import { type Match, PlayError } from "../../../interpreter/match.ts";
import {
  botStream,
  CHANCE_STREAM,
  chanceSize,
  checkInvariants,
  type Execution,
  firstWaiting,
  type GameRecord,
  HEAD,
  Machine,
  type Observation,
  optionCount,
  optionNumbers,
  type Sink,
  Stream,
} from "../../../interpreter/runtime.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { RANDOM } from "../../bots/registry.ts";
import { noSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import { playOut, randomOfTurn } from "../../bots/seating.ts";
import type { Onlooker } from "../collectors/collector.ts";
import type { Picks } from "../collectors/picks.ts";
import { type InvariantTesting, isTestedClosely, type SelfTesting, selfTesting } from "./invariants.ts";

export interface PlayoutOptions {
  /** The fast one by default. It makes no difference to any game. */
  engine?: EngineName;
  invariants?: InvariantTesting;
  /** From an earlier run of these very games. */
  picks?: Picks;
}

/**
 * Plays the games of one run with no log and no record. Game `index` is the one that a `Match` with these bots plays.
 * Bots that watch are given their observations by the reference interpreter, which takes far less time than they do.
 */
export class Playouts {
  private readonly machine: Machine;
  /** For games between random bots. */
  private readonly fast?: { engine: Engine; isSound: SelfTesting["isSound"] };
  private readonly seen: Observation[][];
  private readonly testing: InvariantTesting;
  /** The reference interpreter, on each engine's state. */
  private readonly machines = new Map<Engine, Machine>();
  /** What the bots chose in the game that the reference interpreter played last. */
  private latest?: { index: number; options: number[] };
  private readonly known: Picks;
  private searches = noSearches();
  private readonly onSearch = (hasWorld: boolean): void => {
    this.searches.decisions++;
    this.searches.withoutWorld += Number(!hasWorld);
  };

  constructor(
    private readonly game: Game,
    private readonly bots: readonly Bot[],
    private readonly seed: number,
    { engine = "fast", invariants = "usual", picks = {} }: PlayoutOptions = {},
  ) {
    const program = game.program(bots.length);
    const sink: Sink = (observation, audience) => {
      for (const [seat, bot] of bots.entries())
        if (bot.watches && audience & (1 << seat)) this.seen[seat]?.push(observation);
    };
    this.seen = bots.map(() => []);
    this.known = picks;
    this.testing = game.rules.invariants.length === 0 && invariants !== "always" ? "never" : invariants;
    this.machine = new Machine(program, bots.some((bot) => bot.watches) ? sink : undefined);
    if (bots.some((bot) => bot !== RANDOM) || invariants === "always") return;
    const tested = this.testing === "never" ? { program, isSound: () => true } : selfTesting(program);
    this.fast = { engine: new Engine(tested.program, engine), isSound: tested.isSound };
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return this.fast?.engine.notice;
  }

  /** Those of the games since this was last called. */
  takeSearches(): SearchCounts {
    const { searches } = this;
    this.searches = noSearches();
    return searches;
  }

  /**
   * Gives the ended game, which lasts until the next call, and is to be read by its own program's layout.
   * Throws a PlayError if the rules go wrong, or break an invariant.
   */
  play(index: number): Execution {
    try {
      return this.playUnrecorded(index);
    } catch (error) {
      // This meets the same fault again, and this time with a record.
      if (error instanceof RulesError) this.playAsMatch(index);
      throw error;
    }
  }

  /** For those who count failures: it throws a RulesError with no record, which takes far less time. */
  playUnrecorded(index: number): Execution {
    const { fast, testing } = this;
    if (!fast) return this.run(index, testing === "always" || (testing === "usual" && isTestedClosely(index)));
    const { engine } = fast;
    engine.playAtRandom(this.seed, index);
    if (testing === "never") return engine;
    if (testing === "usual" && isTestedClosely(index, engine.state[HEAD.decisions])) return this.run(index, true);
    if (!fast.isSound(engine)) this.checkEnded(engine);
    return engine;
  }

  /** As `playUnrecorded`, but on an engine of the caller's, with someone looking on. */
  playWatched(engine: Engine, index: number, onlooker: Onlooker): Execution {
    const { testing } = this;
    if (testing === "usual" || testing === "always") this.playUnrecorded(index);
    this.replay(engine, index, onlooker);
    if (testing === "at the end") this.checkEnded(engine);
    return engine;
  }

  /** Goes through a game's picks. Bots that think decide them once, on the rules as they are, however often that is done. */
  replay(engine: Engine, index: number, onlooker: Onlooker): void {
    try {
      if (!this.fast && !this.picksOf(index)) this.playUnrecorded(index);
    } catch (error) {
      // The same picks lead the engine to the same fault.
      if (!(error instanceof RulesError)) throw error;
    }
    const random = atRandom(this.bots.length, this.seed, index);
    const picks = this.picksOf(index);
    let made = 0;
    engine.play({
      chance: (size) => random.chance(size),
      decide: (seat, options) => onlooker(seat, picks?.[made++] ?? random.decide(seat, options)),
    });
  }

  /** What the bots chose in a game, if that is known. Nothing is kept of random bots, whose picks cost nothing. */
  picksOf(index: number): readonly number[] | undefined {
    if (this.fast) return undefined;
    return this.known[index] ?? (this.latest?.index === index ? this.latest.options : undefined);
  }

  /** One game, up to its end or to where it fails. */
  record(index: number): GameRecord {
    try {
      return this.playAsMatch(index).record;
    } catch (error) {
      if (error instanceof PlayError) return error.record;
      throw error;
    }
  }

  private checkEnded(engine: Engine): void {
    if (!this.machines.has(engine)) this.machines.set(engine, new Machine(engine.program, undefined, engine.state));
    checkInvariants(this.machines.get(engine)!);
  }

  private playAsMatch(index: number): Match {
    const picks = this.picksOf(index);
    let made = 0;
    const bots = this.bots.map((bot): Bot => ({ ...bot, choose: (turn) => picks?.[made++] ?? bot.choose(turn) }));
    const match = this.game.start({ players: this.bots.length, seed: this.seed, index });
    return playOut(match, bots, this.testing === "never" ? undefined : () => match.checkInvariants());
  }

  private run(index: number, isClose: boolean): Execution {
    const { machine, bots, seed, seen } = this;
    const chance = new Stream(seed, index, CHANCE_STREAM);
    const streams = bots.map((_, seat) => new Stream(seed, index, botStream(seat)));
    const made = bots.map(() => 0);
    const { options } = (this.latest = { index, options: [] as number[] });
    const known = this.known[index];
    let draws = 0;
    for (const seat of seen.keys()) seen[seat] = [];
    machine.reset().start();
    for (;;) {
      while (machine.status === "chance") machine.settle(chance.below(chanceSize(machine), draws++));
      const seat = firstWaiting(machine);
      if (isClose || (seat < 0 && this.testing !== "never")) checkInvariants(machine);
      if (seat < 0) return machine;
      const below = randomOfTurn(streams[seat]!, made[seat]!++);
      const option =
        known?.[options.length] ??
        bots[seat]!.choose({
          seat,
          players: bots.length,
          options: optionCount(machine, seat),
          numbers: () => optionNumbers(machine, seat),
          observations: seen[seat]!,
          below,
          onSearch: this.onSearch,
        });
      options.push(option);
      machine.choose(seat, option);
    }
  }
}
