import { RulesError } from "../dsl/diagnostic.ts";
import { chanceSize } from "../interpreter/chance.ts";
import { firstWaiting, optionCount } from "../interpreter/decisions.ts";
import { Engine, type EngineName } from "../interpreter/engine.ts";
import type { Game } from "../interpreter/game.ts";
import { Machine } from "../interpreter/machine.ts";
import { type Match, PlayError } from "../interpreter/match.ts";
import type { Observation, Sink } from "../interpreter/observations.ts";
import { checkInvariants } from "../interpreter/queries.ts";
import { botStream, CHANCE_STREAM, Stream } from "../interpreter/random.ts";
import { type GameRecord } from "../interpreter/record.ts";
import type { Table } from "../interpreter/table.ts";
import { type Bot, luckOfTurn, playOut, RANDOM } from "./bots.ts";
import { noSearches, type Searches } from "./search/searches.ts";

export interface PlayoutOptions {
  /** The fast one by default. It makes no difference to any game. */
  engine?: EngineName;
  /** At every decision, which takes the reference interpreter. */
  checksInvariants?: boolean;
}

/**
 * Plays the games of one run with no log and no record. Game `index` is the one that a `Match` with these bots plays.
 * Bots that watch are given their observations by the reference interpreter, which takes far less time than they do.
 */
export class Playouts {
  private readonly machine: Machine | Engine;
  private readonly seen: Observation[][];
  private readonly checksInvariants: boolean;
  private searches = noSearches();
  private readonly onSearch = (hasWorld: boolean): void => {
    this.searches.decisions++;
    this.searches.withoutWorld += Number(!hasWorld);
  };

  constructor(
    private readonly game: Game,
    private readonly bots: readonly Bot[],
    private readonly seed: number,
    { engine = "fast", checksInvariants = false }: PlayoutOptions = {},
  ) {
    const program = game.program(bots.length);
    const sink: Sink = (observation, audience) => {
      for (const [seat, bot] of bots.entries())
        if (bot.watches && audience & (1 << seat)) this.seen[seat]?.push(observation);
    };
    this.seen = bots.map(() => []);
    this.checksInvariants = checksInvariants;
    this.machine =
      bots.every((bot) => bot === RANDOM) && !checksInvariants
        ? new Engine(program, engine)
        : new Machine(program, bots.some((bot) => bot.watches) ? sink : undefined);
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return this.machine instanceof Engine ? this.machine.notice : undefined;
  }

  /** Those of the games since this was last called. */
  takeSearches(): Searches {
    const { searches } = this;
    this.searches = noSearches();
    return searches;
  }

  /** Gives the ended game, which lasts until the next call. Throws a PlayError if the rules go wrong. */
  play(index: number): Table {
    const { machine } = this;
    try {
      if (machine instanceof Engine) machine.playAtRandom(this.seed, index);
      else this.run(machine, index);
      return machine;
    } catch (error) {
      // This meets the same fault again, and this time with a record.
      if (error instanceof RulesError) this.playAsMatch(index);
      throw error;
    }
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
    return playOut(match, this.bots, this.checksInvariants ? () => match.checkInvariants() : undefined);
  }

  private run(machine: Machine, index: number): void {
    const { bots, seed, seen } = this;
    const chance = new Stream(seed, index, CHANCE_STREAM);
    const lucks = bots.map((_, seat) => new Stream(seed, index, botStream(seat)));
    const made = bots.map(() => 0);
    let draws = 0;
    for (const seat of seen.keys()) seen[seat] = [];
    machine.reset().start();
    for (;;) {
      while (machine.status === "chance") machine.settle(chance.below(chanceSize(machine), draws++));
      if (this.checksInvariants) checkInvariants(machine);
      const seat = firstWaiting(machine);
      if (seat < 0) return;
      const below = luckOfTurn(lucks[seat]!, made[seat]!++);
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
