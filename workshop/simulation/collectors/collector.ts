import type { Engine, EngineName } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Execution, Program } from "../../../interpreter/runtime.ts";
import type { Policy } from "../../bots/learned/play/policy.ts";

/**
 * One thing that is measured over many games. `Spec` says what is wanted and `Result` is what was found. Both are
 * plain data, since they cross threads. A new one is a file like the others here, and a line in registry.ts.
 */
export interface Collector<Spec, Result> {
  /** Begins a batch of games. Throws a UsageError if the spec does not fit the rules. */
  start(setup: Setup, spec: Spec): Collection<Result>;
  /** Adds the games that come straight after. The sum must not depend on where the batches were cut. */
  merge(result: Result, later: Result): void;
  /** A program for `Setup.watched` that plays the same games, and notes more. One collector of a job may have this. */
  instrument?(rules: LoadedRules, players: number): Program;
}

/** A collector at work on one batch, whose games it is given in order. */
export interface Collection<Result> {
  /** Called before each decision is carried out on `Setup.watched`. Games run slower if any collection has this. */
  watch?(seat: number, option: number): void;
  /** An ended game lasts only until the next, and is to be read by its own program's layout. */
  add(ended: Execution, index: number, baseline: Execution | undefined): void;
  /** Called in place of `add` when the rules have gone wrong. */
  addFailed?(index: number): void;
  result(): Result;
}

export interface LoadedRules {
  game: Game;
  /** Other rules, under which each game is played too, with the same luck. */
  baseline?: Game;
  /** Gives a copy of `game` that may be changed. */
  reload?: () => Game;
}

/** Is called before each decision is carried out, and gives the option to take, or `STOP`. */
export type Onlooker = (seat: number, option: number) => number;

/** The same object for every batch that one thread plays of a job. */
export interface Setup {
  game: Game;
  program: Program;
  baseline?: Program;
  engine?: EngineName;
  /** Where each game is played for the collections that watch. */
  watched: Engine;
  /** For a second look at the game being added: goes through its picks on any engine, with no bot asked again. */
  replay(engine: Engine, index: number, onlooker: Onlooker): void;
  /** What the bots chose in the game being added, unless the fast engine made their picks. */
  picksOf(index: number): readonly number[] | undefined;
  /** What a bot of the job's `trainings` plays a game by: the first, unless one is named. It need not have a seat. */
  policyOf(index: number, bot?: string): Policy | undefined;
}

/** For what is too costly to make for every batch. */
export function oncePerSetup<Made>(make: (setup: Setup) => Made): (setup: Setup) => Made {
  const made = new WeakMap<Setup, Made>();
  return (setup) => {
    if (!made.has(setup)) made.set(setup, make(setup));
    return made.get(setup)!;
  };
}
