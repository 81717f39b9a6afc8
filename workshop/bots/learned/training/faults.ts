import { RulesError } from "../../../../dsl/source.ts";
import { Engine } from "../../../../interpreter/engine.ts";
import type { Game } from "../../../../interpreter/game.ts";
import { PlayError } from "../../../../interpreter/match.ts";
import type { Program } from "../../../../interpreter/runtime.ts";

/** The rules went wrong in a game of a training. `picks` are the players' and chance's together, and chance's are a match's. */
export class TrainingFault extends RulesError {
  constructor(
    cause: RulesError,
    readonly program: Program,
    readonly deal: { seed: number; index: number },
    readonly picks: readonly number[],
  ) {
    super(cause.diagnostics);
  }
}

function decisionsIn({ program, picks }: TrainingFault): number[] {
  const decisions: number[] = [];
  let made = 0;
  try {
    new Engine(program, "reference").play({
      chance: () => picks[made++]!,
      decide: () => decisions[decisions.push(picks[made++]!) - 1]!,
    });
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
  }
  return decisions;
}

/** Runs part of a training. Rules that go wrong in it throw a PlayError, whose record leads to the same place. */
export function recordingFaults<Result>(game: Game, work: () => Result): Result {
  try {
    return work();
  } catch (fault) {
    if (!(fault instanceof TrainingFault)) throw fault;
    const match = game.start({ players: fault.program.players, ...fault.deal });
    for (const position of decisionsIn(fault)) {
      const { seat, options } = match.pending[0]!;
      match.choose(seat, options[position]!.id);
    }
    throw new PlayError(fault, match.record);
  }
}
