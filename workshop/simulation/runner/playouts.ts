import { RulesError } from "../../../dsl/source.ts";
import { atRandom, type Engine, type EngineName } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import { type Match, PlayError } from "../../../interpreter/match.ts";
import { checkInvariants, type Execution, type GameRecord, HEAD, Machine } from "../../../interpreter/runtime.ts";
import type { Bot } from "../../bots/model/bot.ts";
import type { Lineup } from "../../bots/registry.ts";
import type { SearchCounts } from "../../bots/search/search-counts.ts";
import { playOut } from "../../bots/seating.ts";
import type { Onlooker } from "../collectors/collector.ts";
import type { Picks } from "../collectors/picks.ts";
import type { FastGames } from "./fast-games.ts";
import { InPlaceGames, playsInPlace } from "./in-place.ts";
import { type InvariantTesting, isTestedClosely } from "./invariants.ts";
import { LearntGames, playsAsLearnt } from "./learnt-games.ts";
import { Referee } from "./referee.ts";

export interface PlayoutOptions {
  /** The fast one by default. It makes no difference to any game. */
  engine?: EngineName;
  invariants?: InvariantTesting;
  /** From an earlier run of these very games. */
  picks?: Picks;
}

/**
 * Plays the games of one line-up with no log and no record. Game `index` is the one that a `Match` with these bots plays.
 * They are left to the referee unless the fast engine can play every seat.
 */
export class Playouts {
  private readonly referee: Referee;
  private readonly fast?: FastGames;
  private readonly testing: InvariantTesting;
  /** The reference interpreter, on the state of each place where games end. */
  private readonly machines = new Map<Execution, Machine>();
  private readonly known: Picks;
  /** Of the last game whose picks the fast engine gave. */
  private latest?: { index: number; options: readonly number[] };

  constructor(
    private readonly game: Game,
    private readonly bots: readonly Bot[],
    private readonly seed: number,
    { engine = "fast", invariants = "usual", picks = {}, policies }: PlayoutOptions & Pick<Lineup, "policies"> = {},
  ) {
    const program = game.program(bots.length);
    this.known = picks;
    this.testing = game.rules.invariants.length === 0 && invariants !== "always" ? "never" : invariants;
    this.referee = new Referee(program, bots, seed);
    const isTested = this.testing === "usual" || this.testing === "at the end";
    const options = { seed, engine, isTested };
    const referee = (index: number): Execution => this.referee.play(index, "never");
    if (bots.every(playsInPlace)) this.fast = new InPlaceGames(program, bots, options, referee);
    else if (policies && playsAsLearnt(bots, policies))
      this.fast = new LearntGames(game, bots, policies, options, referee);
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return this.fast?.engine.notice;
  }

  /** Those of the games since this was last called. */
  takeSearches(): SearchCounts {
    return this.referee.takeSearches();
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
    if (!fast) {
      const isClose = testing === "usual" && isTestedClosely(index);
      return this.referee.play(index, isClose ? "always" : testing, this.known[index]);
    }
    if (testing === "always") return this.referee.play(index, testing, this.decided(index));
    const ended = fast.play(index);
    if (testing === "never") return ended;
    if (testing === "usual" && isTestedClosely(index, ended.state[HEAD.decisions]))
      return this.referee.play(index, "always", this.decided(index));
    if (ended !== fast.engine || !fast.isSound(ended)) this.checkEnded(ended);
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
        this.referee.play(index, "never", picks);
        picks = this.referee.picksOf(index)!;
      }
      return picks[made++]!;
    };
    engine.play({
      chance: (size) => random.chance(size),
      decide: (seat, options) => onlooker(seat, next(seat, options)),
    });
  }

  /** What the bots chose in a game, if that is known. Nothing is kept of the fast engine's picks, which cost little. */
  picksOf(index: number): readonly number[] | undefined {
    return this.fast ? undefined : this.noted(index);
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
    return (
      this.known[index] ??
      this.referee.picksOf(index) ??
      (this.latest?.index === index ? this.latest.options : undefined)
    );
  }

  /** A game's picks up to its end or to a fault, unless every seat plays at random. It is played if they are not known. */
  private decided(index: number): readonly number[] | undefined {
    const { fast } = this;
    if (fast?.isAllRandom) return undefined;
    if (this.noted(index)) return this.noted(index);
    try {
      const options = fast ? fast.picksOf(index) : void this.playUnrecorded(index);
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
}
