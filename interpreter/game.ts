import { load } from "../dsl/load.ts";
import { type CheckedGame, inLanguage } from "../dsl/model.ts";
import { type Diagnostic, RulesError, type Sources, UsageError } from "../dsl/source.ts";
import type { Program } from "./ir/lowered.ts";
import { lower } from "./lower/lowering.ts";
import { Match } from "./match.ts";
import { asRecord, type GameRecord, type Origin } from "./runtime/record.ts";
import type { Voice } from "./view/history.ts";

export interface StartOptions extends Voice {
  /** The game's usual number by default. */
  players?: number;
  /** Any whole number; 0 by default. */
  seed?: number;
  /** Which game of the seed's run, as `simulate` counts them; 0 by default. */
  index?: number;
}

export function checkSeed(seed: number): void {
  if (!Number.isSafeInteger(seed)) throw new UsageError(`a seed is a whole number, not ${seed}`);
}

/** A game's rules, checked and ready to play with any number of players that they allow. */
export class Game {
  private readonly programs = new Map<number, Program>();

  constructor(
    readonly rules: CheckedGame,
    readonly origin: Origin,
    readonly warnings: Diagnostic[] = [],
  ) {}

  /** Throws a RulesError with every diagnostic if the rules have errors. */
  static from(
    sources: Sources,
    origin: Origin = { game: sources.game, variants: [...(sources.variants ?? [])], set: [...(sources.set ?? [])] },
  ): Game {
    const { game, diagnostics } = load(sources);
    if (!game) throw new RulesError(diagnostics);
    return new Game(game, origin, diagnostics);
  }

  get name(): string {
    return inLanguage(this.rules.name, "en") ?? "";
  }

  get players(): { min: number; max: number; default: number } {
    return { ...this.rules.players };
  }

  /** Every number of players that the game allows. */
  get playerCounts(): number[] {
    const { min, max } = this.players;
    return Array.from({ length: max - min + 1 }, (_, offset) => min + offset);
  }

  program(players = this.players.default): Program {
    const { min, max } = this.players;
    if (!this.playerCounts.includes(players))
      throw new UsageError(`${this.name} is for ${min === max ? min : `${min} to ${max}`} players, not ${players}`);
    const program = this.programs.get(players) ?? lower(this.rules, players);
    this.programs.set(players, program);
    return program;
  }

  /** Plays up to the first decision. Throws a PlayError if the rules go wrong before it. */
  start({ players, seed = 0, index = 0, ...voice }: StartOptions = {}): Match {
    checkSeed(seed);
    if (!Number.isSafeInteger(index) || index < 0)
      throw new UsageError(`a game's index is a whole number from 0, not ${index}`);
    const match = new Match(this.program(players), this.origin, { ...voice, seed, index });
    if (match.failure) throw match.failure;
    return match;
  }

  /**
   * Replays a record, and gives the match as it stood. If the record ends at a fault in the rules, that is the match's `failure`.
   * Throws a ReplayError if these rules do not allow what was recorded.
   */
  resume(record: GameRecord, voice: Voice = {}): Match {
    const { players, seed, index, steps } = asRecord(record);
    return new Match(this.program(players), this.origin, { ...voice, seed, index }, steps);
  }
}
