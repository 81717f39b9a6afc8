import { UsageError } from "../../dsl/source/diagnostic.ts";
import type { EngineName } from "../../interpreter/engine.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Program } from "../../interpreter/ir/lowered.ts";
import type { Bot } from "../bots/model/bot.ts";
import { botsFor } from "../bots/registry.ts";
import { addTotals, type Figures, figuresOf, noTotals, Tally, type Totals } from "./collectors/tally.ts";
import { Playouts } from "./runner/playouts.ts";

export interface SimulateOptions {
  games: number;
  players?: number;
  seed?: number;
  /** One bot for every seat, or one for each. */
  bots?: readonly string[];
  /** The fast one by default. The figures are the same with either. */
  engine?: EngineName;
  /** Called now and then with the number of games played. */
  onProgress?: (played: number) => void;
}

export interface Simulation extends Figures {
  players: number;
  seed: number;
  bots: string[];
  /** Why the reference interpreter played in place of the fast engine, if it did. */
  notice?: string;
}

/** One simulation, whose games can be played in batches, in any order and anywhere. */
export class Run {
  private readonly program: Program;
  private readonly bots: Bot[];
  private readonly seed: number;
  private readonly playouts: Playouts;
  private readonly totals: Totals;

  constructor(game: Game, { games, players, seed = 0, bots = ["random"], engine }: SimulateOptions) {
    if (!Number.isSafeInteger(games) || games < 1)
      throw new UsageError(`the number of games is a whole number from 1, not ${games}`);
    if (!Number.isSafeInteger(seed)) throw new UsageError(`a seed is a whole number, not ${seed}`);
    this.program = game.program(players);
    this.bots = botsFor(game, bots, this.program.players);
    this.seed = seed;
    this.playouts = new Playouts(game, this.bots, seed, { engine });
    this.totals = noTotals(this.program);
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return this.playouts.notice;
  }

  get played(): number {
    return this.totals.games;
  }

  /** Plays the games from one index up to another. They count once they are added. */
  play(from: number, to: number): Totals {
    const tally = new Tally(this.program);
    for (let index = from; index < to; index++) tally.add(this.playouts.play(index));
    return tally.totals(this.playouts.takeSearches());
  }

  add(totals: Totals): void {
    addTotals(this.totals, totals);
  }

  figures(): Simulation {
    const { program, seed, bots, notice } = this;
    const figures = figuresOf(program, this.totals);
    return { players: program.players, seed, bots: bots.map((bot) => bot.id), ...figures, ...(notice && { notice }) };
  }
}

const PROGRESS_REPORTS = 100;

/** Throws a PlayError, with its record, at the first game in which the rules go wrong: no game is dropped. */
export function simulate(game: Game, options: SimulateOptions): Simulation {
  const { games, onProgress } = options;
  const run = new Run(game, options);
  while (run.played < games) {
    onProgress?.(run.played);
    run.add(run.play(run.played, Math.min(games, run.played + Math.ceil(games / PROGRESS_REPORTS))));
  }
  return run.figures();
}
