import { RulesError } from "../../../dsl/source/diagnostic.ts";
import { Engine, type EngineName } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import { HEAD } from "../../../interpreter/ir/layout.ts";
import type { Observation, Sink } from "../../../interpreter/ir/observations.ts";
import { type Match, PlayError } from "../../../interpreter/match.ts";
import { Machine } from "../../../interpreter/reference/machine.ts";
import { checkInvariants } from "../../../interpreter/reference/queries.ts";
import { chanceSize } from "../../../interpreter/runtime/chance.ts";
import { firstWaiting, optionCount } from "../../../interpreter/runtime/decisions.ts";
import type { Execution } from "../../../interpreter/runtime/execution.ts";
import { botStream, CHANCE_STREAM, Stream } from "../../../interpreter/runtime/random.ts";
import { type GameRecord } from "../../../interpreter/runtime/record.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { RANDOM } from "../../bots/registry.ts";
import { noSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import { playOut, randomOfTurn } from "../../bots/seating.ts";
import { isTestedClosely, type SelfTesting, selfTesting } from "./invariants.ts";

export interface PlayoutOptions {
  /** The fast one by default. It makes no difference to any game. */
  engine?: EngineName;
  /** At every decision of every game, which takes the reference interpreter. Otherwise: at the end of each, and at every decision of the first few. */
  checksInvariants?: boolean;
  /** For those who test them in their own way, and need each game whole. */
  ignoresInvariants?: boolean;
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
  private readonly testing: "never" | "usual" | "always";
  /** The reference interpreter, on the fast engine's state. */
  private ended?: Machine;
  private searches = noSearches();
  private readonly onSearch = (hasWorld: boolean): void => {
    this.searches.decisions++;
    this.searches.withoutWorld += Number(!hasWorld);
  };

  constructor(
    private readonly game: Game,
    private readonly bots: readonly Bot[],
    private readonly seed: number,
    { engine = "fast", checksInvariants, ignoresInvariants }: PlayoutOptions = {},
  ) {
    const program = game.program(bots.length);
    const sink: Sink = (observation, audience) => {
      for (const [seat, bot] of bots.entries())
        if (bot.watches && audience & (1 << seat)) this.seen[seat]?.push(observation);
    };
    this.seen = bots.map(() => []);
    this.testing = checksInvariants
      ? "always"
      : ignoresInvariants || game.rules.invariants.length === 0
        ? "never"
        : "usual";
    this.machine = new Machine(program, bots.some((bot) => bot.watches) ? sink : undefined);
    if (bots.some((bot) => bot !== RANDOM) || checksInvariants) return;
    const tested = this.testing === "usual" ? selfTesting(program) : { program, isSound: () => true };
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
    if (isTestedClosely(index, engine.state[HEAD.decisions])) return this.run(index, true);
    if (!fast.isSound(engine)) checkInvariants((this.ended ??= new Machine(engine.program, undefined, engine.state)));
    return engine;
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

  private playAsMatch(index: number): Match {
    const match = this.game.start({ players: this.bots.length, seed: this.seed, index });
    return playOut(match, this.bots, this.testing === "never" ? undefined : () => match.checkInvariants());
  }

  private run(index: number, isClose: boolean): Execution {
    const { machine, bots, seed, seen } = this;
    const chance = new Stream(seed, index, CHANCE_STREAM);
    const lucks = bots.map((_, seat) => new Stream(seed, index, botStream(seat)));
    const made = bots.map(() => 0);
    let draws = 0;
    for (const seat of seen.keys()) seen[seat] = [];
    machine.reset().start();
    for (;;) {
      while (machine.status === "chance") machine.settle(chance.below(chanceSize(machine), draws++));
      const seat = firstWaiting(machine);
      if (isClose || (seat < 0 && this.testing !== "never")) checkInvariants(machine);
      if (seat < 0) return machine;
      const below = randomOfTurn(lucks[seat]!, made[seat]!++);
      machine.choose(
        seat,
        bots[seat]!.choose({
          seat,
          players: bots.length,
          options: optionCount(machine, seat),
          observations: seen[seat]!,
          below,
          onSearch: this.onSearch,
        }),
      );
    }
  }
}
