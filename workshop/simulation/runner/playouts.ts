import { RulesError } from "../../../dsl/source.ts";
import { atRandom, type Engine, type EngineName } from "../../../interpreter/engine.ts";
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
import { noSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import { playOut, randomOfTurn } from "../../bots/seating.ts";
import type { Onlooker } from "../collectors/collector.ts";
import type { Picks } from "../collectors/picks.ts";
import { InPlaceGames, playsInPlace } from "./in-place.ts";
import { type InvariantTesting, isTestedClosely } from "./invariants.ts";

export interface PlayoutOptions {
  /** The fast one by default. It makes no difference to any game. */
  engine?: EngineName;
  invariants?: InvariantTesting;
  /** From an earlier run of these very games. */
  picks?: Picks;
}

/**
 * Plays the games of one run with no log and no record. Game `index` is the one that a `Match` with these bots plays.
 * Unless all can be played in place, they are given their observations by the reference interpreter, which takes far
 * less time than a bot that searches does.
 */
export class Playouts {
  private readonly machine: Machine;
  private readonly inPlace?: InPlaceGames;
  private readonly seen: Observation[][];
  private readonly testing: InvariantTesting;
  /** The reference interpreter, on the state of each place where games end. */
  private readonly machines = new Map<Execution, Machine>();
  /** What the bots chose in the last game whose picks were noted, as far as it went. */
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
    if (!bots.every(playsInPlace)) return;
    const isTested = this.testing === "usual" || this.testing === "at the end";
    this.inPlace = new InPlaceGames(program, bots, { seed, engine, isTested }, (index) => this.run(index, "never"));
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return this.inPlace?.engine.notice;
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
    const { inPlace, testing } = this;
    if (!inPlace) {
      const isClose = testing === "usual" && isTestedClosely(index);
      return this.run(index, isClose ? "always" : testing, this.known[index]);
    }
    if (testing === "always") return this.run(index, testing, this.decided(index));
    const ended = inPlace.play(index);
    if (testing === "never") return ended;
    if (testing === "usual" && isTestedClosely(index, ended.state[HEAD.decisions]))
      return this.run(index, "always", this.decided(index));
    if (ended !== inPlace.engine || !inPlace.isSound(ended)) this.checkEnded(ended);
    return ended;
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
    const random = atRandom(this.bots.length, this.seed, index);
    let picks = this.decided(index);
    let made = 0;
    const next = (seat: number, options: number): number => {
      if (!picks) return random.decide(seat, options);
      // The picks lead the engine to any fault in the rules. Where they stop short, a bot has to meet its own again.
      if (made === picks.length) {
        this.run(index, "never", picks);
        picks = this.latest!.options;
      }
      return picks[made++]!;
    };
    engine.play({
      chance: (size) => random.chance(size),
      decide: (seat, options) => onlooker(seat, next(seat, options)),
    });
  }

  /** What the bots chose in a game, if that is known. Nothing is kept of picks that are made in place, and so cost little. */
  picksOf(index: number): readonly number[] | undefined {
    return this.inPlace ? undefined : this.noted(index);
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

  private noted(index: number): readonly number[] | undefined {
    return this.known[index] ?? (this.latest?.index === index ? this.latest.options : undefined);
  }

  /** A game's picks up to its end or to a fault, unless every seat plays at random. It is played if they are not known. */
  private decided(index: number): readonly number[] | undefined {
    const { inPlace } = this;
    if (inPlace?.isAllRandom) return undefined;
    if (this.noted(index)) return this.noted(index);
    try {
      const options = inPlace ? inPlace.picksOf(index) : void this.playUnrecorded(index);
      if (options) this.latest = { index, options };
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
    return this.noted(index);
  }

  private checkEnded(ended: Execution): void {
    if (!this.machines.has(ended)) this.machines.set(ended, new Machine(ended.program, undefined, ended.state));
    checkInvariants(this.machines.get(ended)!);
  }

  private playAsMatch(index: number): Match {
    const picks = this.picksOf(index);
    let made = 0;
    const bots = this.bots.map((bot): Bot => ({ ...bot, choose: (turn) => picks?.[made++] ?? bot.choose(turn) }));
    const match = this.game.start({ players: this.bots.length, seed: this.seed, index });
    return playOut(match, bots, this.testing === "never" ? undefined : () => match.checkInvariants());
  }

  /** By the reference interpreter. The bots are asked only for the picks that are not `known`. */
  private run(index: number, testing: InvariantTesting, known?: readonly number[]): Execution {
    const { machine, bots, seed, seen } = this;
    const chance = new Stream(seed, index, CHANCE_STREAM);
    const streams = bots.map((_, seat) => new Stream(seed, index, botStream(seat)));
    const made = bots.map(() => 0);
    const { options } = (this.latest = { index, options: [] as number[] });
    let draws = 0;
    for (const seat of seen.keys()) seen[seat] = [];
    machine.reset().start();
    for (;;) {
      while (machine.status === "chance") machine.settle(chance.below(chanceSize(machine), draws++));
      const seat = firstWaiting(machine);
      if (testing === "always" || (seat < 0 && testing !== "never")) checkInvariants(machine);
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
