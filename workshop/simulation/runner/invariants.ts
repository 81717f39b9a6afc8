import { type Execution, type LowerOptions, lower, type Program } from "../../../interpreter/runtime.ts";

/**
 * When invariants are tested. `usual` is at the end of each game, and at every decision of the first few.
 * `always` is at every decision of every game, which takes the reference interpreter.
 */
export type InvariantTesting = "never" | "at the end" | "usual" | "always";

/**
 * Invariants at the fast engine's speed: a copy of the program works them out as further labels when a game ends.
 * The game and its own measures come out the same, though they lie elsewhere in the state.
 */
export interface SelfTesting {
  program: Program;
  /** False if the reference interpreter has to look at this ended game. */
  isSound: (table: Execution) => boolean;
}

const made = new WeakMap<Program, SelfTesting>();

/** With no options, and no invariant to add, the program is `plain` itself. */
export function selfTesting(plain: Program, options?: LowerOptions): SelfTesting {
  const { game, players, entries } = plain;
  const known = options ? undefined : made.get(plain);
  if (known) return known;
  // One that looks into a shuffled pile would use up luck that belongs to the score sheet.
  const quick = game.invariants.filter(({ routine }) => !entries.get(routine)?.pauses);
  const program =
    quick.length > 0 || options
      ? { ...lower({ ...game, labels: [...game.labels, ...quick] }, players, [], options), game }
      : plain;
  const first = program.layout.labels.at + game.labels.length;
  const isSound = ({ state }: Execution): boolean => {
    for (let at = 0; at < quick.length; at++) if (state[first + at] === 0) return false;
    return quick.length === game.invariants.length;
  };
  if (!options) made.set(plain, { program, isSound });
  return { program, isSound };
}

/** Testing at every decision takes the reference interpreter, which is hundreds of times slower. */
const CLOSELY = { games: 100, decisions: 2_000 };

/**
 * Whether a game is one of the first, which are tested at every decision. Nothing but the game itself settles that,
 * so figures do not depend on how a run is shared out. Its length counts where it would have to be played again.
 */
export function isTestedClosely(index: number, decisions?: number): boolean {
  return decisions === undefined ? index < CLOSELY.games : index * Math.max(1, decisions) < CLOSELY.decisions;
}

export function isBrokenInvariant(message: string): boolean {
  return message.startsWith("the invariant");
}
