import { type Diagnostic, RulesError } from "../../../dsl/source/diagnostic.ts";
import type { Game } from "../../../interpreter/game.ts";
import { botsFor } from "../../bots/registry.ts";
import { type Seating } from "../../bots/seating.ts";
import { addFailure, type Failure } from "../../simulation/collectors/distributions.ts";
import { Playouts } from "../../simulation/runner/playouts.ts";

/** A game that runs away takes as long as thousands that end, so an order is given up after this many failures. */
const MOST_FAILURES = 5;

export function firstError({ diagnostics }: RulesError): Diagnostic {
  return diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0]!;
}

export interface Attempts {
  /** Those that failed too. */
  games: number;
  failures: Failure[];
}

export function attempt(from: number, to: number, play: (index: number) => void): Attempts {
  const attempts: Attempts = { games: 0, failures: [] };
  for (let index = from, failed = 0; index < to && failed < MOST_FAILURES; index++, attempts.games++) {
    try {
      play(index);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      addFailure(attempts, { diagnostic: firstError(error), count: 1, example: index });
      failed++;
    }
  }
  return attempts;
}

export function addAttempts(all: readonly Attempts[]): Attempts {
  const sum: Attempts = { games: all.reduce((games, each) => games + each.games, 0), failures: [] };
  for (const failure of all.flatMap(({ failures }) => failures)) addFailure(sum, failure);
  return sum;
}

/** Plays with every invariant tested at every decision. Rules that cannot start with these players fail in each game. */
export function invariantTester(game: Game, { players, seed, bots }: Seating): (from: number, to: number) => Attempts {
  let playouts: Playouts | undefined;
  return (from, to) =>
    attempt(from, to, (index) => {
      playouts ??= new Playouts(game, botsFor(game, bots, players), seed, { checksInvariants: true });
      playouts.play(index);
    });
}
