import type { Engine, EngineName } from "../../../interpreter/engine.ts";
import type { Execution } from "../../../interpreter/runtime.ts";

export interface FastOptions {
  seed: number;
  engine: EngineName;
  /** Whether invariants are tested as each game ends. */
  isTested: boolean;
}

/** Games in which the fast engine makes every pick, and no bot is asked. */
export interface FastGames {
  readonly engine: Engine;
  readonly isAllRandom: boolean;
  /** The ended game is `engine`, unless it had to be left to the referee. */
  play(index: number): Execution;
  /** False if the reference interpreter has to test the invariants of this ended game. */
  isSound(ended: Execution): boolean;
  /** Every seat's picks in a game that is not all random, or undefined if it had to be left to the referee. */
  picksOf(index: number): readonly number[] | undefined;
}
