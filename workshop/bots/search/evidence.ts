import type { Choice } from "../../../dsl/model.ts";
import { NO_NUMBER } from "../../../dsl/source.ts";
import { type Observation, type Program, runningHashes } from "../../../interpreter/runtime.ts";

/** A seat that is not asked for long still takes stock after about this many observations. */
const LONGEST_STRETCH = 48;

/** An option as one number: its value, or for the choice's nth word, a number that no value has. */
export function optionCode(word: number, value: number): number {
  return word === 0 ? value : NO_NUMBER + word;
}

/** All that one seat has observed, set out for comparing imagined games with. */
export class Evidence {
  readonly hashes: Int32Array;
  private readonly isAtOnce: boolean[];

  constructor(
    program: Program,
    readonly seat: number,
    readonly observations: readonly Observation[],
  ) {
    this.hashes = runningHashes(observations);
    this.isAtOnce = program.game.choices.map(
      (choice: Choice) => program.choiceSites.get(choice)?.statement.together !== undefined,
    );
  }

  /** What a seat that is asked after `at` observations is next seen to choose. Choices made at once are reported together. */
  answer(at: number, choice: number, seat: number): number | undefined {
    for (let index = at; index < this.observations.length; index++) {
      const { event, id, args } = this.observations[index]!;
      if (event !== "chose" || id !== choice) return undefined;
      if (args[0] === seat + 1) return optionCode(args[1]!, args[2]!);
      if (!this.isAtOnce[choice]) return undefined;
    }
    return undefined;
  }

  /**
   * The face of the card that is next seen to leave a pile, if that is before `goal` and before the game has moved on
   * from a choice. It is most likely the card that was chosen, even in secret.
   */
  leaving(pile: number, choice: number, at: number, goal: number): number | undefined {
    for (let index = at; index < Math.min(goal, at + LONGEST_STRETCH); index++) {
      const { event, id, args } = this.observations[index]!;
      if (event === "move" && args[0] === pile) return args[4] || undefined;
      if (event === "asked" || event === "offer" || (event === "chose" && id !== choice)) return undefined;
    }
    return undefined;
  }

  /**
   * The numbers of observations at which to take stock, ending with all of them. The game was paused at each, and
   * they include those of every earlier turn of this seat, so its earlier beliefs can be built on.
   */
  stops(): number[] {
    const stops: number[] = [];
    this.observations.forEach(({ event, id, args }, index) => {
      if (event !== "chose") return;
      const isOverdue = !this.isAtOnce[id] && index - (stops.at(-1) ?? 0) >= LONGEST_STRETCH;
      if (args[0] === this.seat + 1 || isOverdue) stops.push(index);
    });
    return [...stops, this.observations.length];
  }
}
