import { RulesError } from "../../../dsl/source.ts";
import { Engine } from "../../../interpreter/engine.ts";
import { type BotOptions, type Execution, lower, type Program } from "../../../interpreter/runtime.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { RANDOM } from "../../bots/registry.ts";
import type { FastGames, FastOptions } from "./fast-games.ts";
import { type SelfTesting, selfTesting } from "./invariants.ts";

/** Whether generated code can make all of this bot's picks by itself. */
export function playsInPlace(bot: Bot): boolean {
  return bot === RANDOM || bot.script !== undefined;
}

/** Games between random and written bots, whose picks are drawn in place. */
export class InPlaceGames implements FastGames {
  readonly engine: Engine;
  readonly isSound: SelfTesting["isSound"];
  /** Unless every seat plays at random. */
  private readonly seats?: BotOptions["seats"];
  /** Made when picks are first wanted, since noting them takes time. */
  private noting?: Engine;

  constructor(
    private readonly plain: Program,
    bots: readonly Bot[],
    private readonly options: FastOptions,
    /** Plays a game by the reference interpreter, asking the bots themselves. */
    private readonly referee: (index: number) => Execution,
  ) {
    const seats = bots.map(({ script }) => script);
    this.seats = seats.some((script) => script !== undefined) ? seats : undefined;
    const { program, isSound } = this.programFor(options.isTested, this.seats && { seats });
    [this.engine, this.isSound] = [this.engineFor(program), isSound];
  }

  get isAllRandom(): boolean {
    return !this.seats;
  }

  play(index: number): Execution {
    const { engine, options } = this;
    if (this.seats) return engine.playWithBots(options.seed, index, this.referee);
    engine.playAtRandom(options.seed, index);
    return engine;
  }

  picksOf(index: number): number[] | undefined {
    const { seats = [], options } = this;
    const noting = (this.noting ??= this.engineFor(this.programFor(false, { seats, notesPicks: true }).program));
    return noting.playWithBots(options.seed, index, this.referee) === noting ? noting.botPicks : undefined;
  }

  private programFor(isTested: boolean, bots: BotOptions | undefined): SelfTesting {
    const { plain } = this;
    const untested = (program: Program): SelfTesting => ({ program, isSound: () => !isTested });
    try {
      if (isTested) return selfTesting(plain, bots && { bots });
      return untested(bots ? lower(plain.game, plain.players, [], { bots }) : plain);
    } catch (error) {
      // There is no room in the state for what was to be added.
      if (error instanceof RulesError) return untested(plain);
      throw error;
    }
  }

  private engineFor(program: Program): Engine {
    return new Engine(program, this.seats && !program.bots ? "reference" : this.options.engine);
  }
}
