import { RulesError } from "../../dsl/source/diagnostic.ts";
import { atRandom, type Director } from "../../interpreter/engine.ts";
import type { Game } from "../../interpreter/game.ts";
import { FACE } from "../../interpreter/ir/cards.ts";
import { type Execution, itemsAt } from "../../interpreter/runtime/execution.ts";
import type { Bot } from "../bots/model/bot.ts";
import { botsFor, RANDOM } from "../bots/registry.ts";
import type { SearchCounts } from "../bots/search/search-counts.ts";
import { type Seating } from "../bots/seating.ts";
import { type PlayoutOptions, Playouts } from "../simulation/runner/playouts.ts";

/** Is called before each decision is carried out, and gives the option to take, or `STOP`. */
export type Onlooker = (seat: number, option: number) => number;

/**
 * Gives the games of a run as picks, so that an `Engine` can go through them with someone looking on.
 * Bots that think play each game once, on the rules as they are, however often it is gone through.
 */
export class Rerun {
  private readonly playouts: Playouts;
  private readonly isRandom: boolean;
  private choices: number[] = [];
  private played?: number;

  constructor(
    game: Game,
    private readonly seating: Seating,
    options: PlayoutOptions = { ignoresInvariants: true },
  ) {
    const bots = botsFor(game, seating.bots, seating.players);
    const noted = (bot: Bot): Bot => ({
      ...bot,
      choose: (turn) => {
        const option = bot.choose(turn);
        this.choices.push(option);
        return option;
      },
    });
    this.isRandom = bots.every((bot) => bot === RANDOM);
    this.playouts = new Playouts(game, this.isRandom ? bots : bots.map(noted), seating.seed, options);
  }

  /** Plays a game as a simulation does, and so throws a PlayError if it goes wrong. */
  play(index: number): void {
    [this.choices, this.played] = [[], index];
    this.playouts.play(index);
  }

  director(index: number, onlooker: Onlooker): Director {
    const luck = atRandom(this.seating.players, this.seating.seed, index);
    const choices = this.choicesIn(index);
    let made = 0;
    return {
      chance: (size) => luck.chance(size),
      decide: (seat, options) => onlooker(seat, choices?.[made++] ?? luck.decide(seat, options)),
    };
  }

  /** Those of the games since this was last called. */
  takeSearches(): SearchCounts {
    return this.playouts.takeSearches();
  }

  private choicesIn(index: number): number[] | undefined {
    if (this.isRandom) return undefined;
    if (index === this.played) return this.choices;
    try {
      this.play(index);
    } catch (error) {
      // The same choices lead the engine to the same fault.
      if (!(error instanceof RulesError)) throw error;
    }
    return this.choices;
  }
}

/** The values among a waiting seat's options. Its words come after them. */
export function valuesOffered({ program: { options }, state }: Execution, seat: number): Int32Array {
  return itemsAt(state, options.at + seat * options.stride);
}

/** The row of the card that a waiting seat's option stands for, or 0 if it is a word. */
export function faceOffered(table: Execution, seat: number, option: number): number {
  return (valuesOffered(table, seat)[option] ?? 0) & FACE;
}
