import { RulesError } from "../../../dsl/source.ts";
import type { Engine } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Execution } from "../../../interpreter/runtime.ts";
import type { Policy } from "../../bots/learned/play/policy.ts";
import { LearntTable } from "../../bots/learned/play/table.ts";
import type { Bot } from "../../bots/model/bot.ts";
import type { FastGames, FastOptions } from "./fast-games.ts";
import { playsInPlace } from "./in-place.ts";

export function playsAsLearnt(bots: readonly Bot[], policies: readonly (Policy | undefined)[]): boolean {
  return bots.every((bot, seat) => playsInPlace(bot) || policies[seat] !== undefined);
}

/** Games between learnt, written and random bots. */
export class LearntGames implements FastGames {
  readonly isAllRandom = false;
  private readonly table: LearntTable;
  /** The game whose picks the table holds. */
  private latest?: number;
  private isRefereed = false;

  constructor(
    game: Game,
    bots: readonly Bot[],
    policies: (Policy | undefined)[],
    private readonly options: FastOptions,
    /** Plays a game by the reference interpreter, asking the bots themselves. */
    referee: (index: number) => Execution,
  ) {
    const scripts = bots.map(({ script }) => script);
    const otherwise = (index: number): Execution => {
      this.isRefereed = true;
      return referee(index);
    };
    this.table = new LearntTable(
      game,
      policies,
      options.engine,
      scripts.some(Boolean) ? { scripts, otherwise } : undefined,
    );
  }

  get engine(): Engine {
    return this.table.engine;
  }

  play(index: number): Execution {
    [this.latest, this.isRefereed] = [index, false];
    return this.table.play(this.options.seed, index);
  }

  isSound(): boolean {
    return !this.options.isTested;
  }

  /** Up to the game's end, or to a fault in the rules. */
  picksOf(index: number): readonly number[] | undefined {
    try {
      if (index !== this.latest) this.play(index);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
    return this.isRefereed ? undefined : [...this.table.picks];
  }
}
