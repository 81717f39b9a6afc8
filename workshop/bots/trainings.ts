import { least } from "d3-array";
import { UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import { LEARNING_STRENGTH, type Learnt } from "./learned/training/training.ts";

export const LEARNED = "learned";

/** What one training learnt. Two with the same key are the same. */
export interface Trained extends Learnt {
  key: string;
  strength: number;
}

/** The independent trainings of each learnt bot at a table, by its name as it was given. Game `i` is played by training `i` modulo their number. */
export type Trainings = Record<string, readonly Trained[]>;

export function trainingCount(trainings: Trainings = {}): number {
  return Object.values(trainings)[0]?.length ?? 0;
}

/** How one training went. At a table of several strengths, it speaks for the weakest. */
export type TrainingVerdict = Pick<Trained, "strength" | "curve" | "isImproving" | "beatsRandom">;

export function verdictOnTraining(trainings: Trainings | undefined, index: number): TrainingVerdict | undefined {
  const all = Object.values(trainings ?? {}).map((each) => each[index]!);
  const weakest = least(all, ({ strength }) => strength);
  return (
    weakest && {
      strength: weakest.strength,
      curve: weakest.curve,
      isImproving: all.some(({ isImproving }) => isImproving),
      beatsRandom: all.every(({ beatsRandom }) => beatsRandom),
    }
  );
}

/** Going by the name alone. Only the rules can tell, since a game's own bot may be called `learned`. */
export function mayBeLearned(id: string): boolean {
  return id === LEARNED || id.startsWith(`${LEARNED}:`);
}

/** The strength in a name such as `learned` or `learned:400`. Undefined if it is another bot's name, or the game's own bot's. */
export function learnedStrength(game: Game, id: string): number | undefined {
  if (!mayBeLearned(id) || game.rules.bots.some((bot) => bot.id === id)) return undefined;
  const { usual, most } = LEARNING_STRENGTH;
  const digits = id === LEARNED ? String(usual) : id.slice(LEARNED.length + 1);
  if (/^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= most) return Number(digits);
  throw new UsageError(
    `\`${id}\` is not a strength: give the length of training in per cent of the usual, from 1 to ${most}, as in \`${LEARNED}:400\``,
  );
}

/** The strength of each of these bots that has to be trained, by its name. */
export function learnersAmong(game: Game, ids: readonly string[]): Record<string, number> {
  return Object.fromEntries(
    ids.flatMap((id) => {
      const strength = learnedStrength(game, id);
      return strength === undefined ? [] : [[id, strength]];
    }),
  );
}
