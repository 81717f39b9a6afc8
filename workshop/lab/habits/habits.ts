import { greatest, pairs, range, sum } from "d3-array";
import { DECISION } from "../../simulation/collectors/decisions.ts";
import { countBits } from "../../simulation/decisions/moves.ts";
import { estimateOf, shareOf } from "../../simulation/statistics/intervals.ts";
import { disagree } from "../../simulation/statistics/spread.ts";
import { bestSituation, type Condition, type Situation } from "./conditions.ts";
import type { ChoiceSample, Sample } from "./sample.ts";

/** Of the decisions at which a move was open: how many there were, how often it was made, and how often random players would have. */
export interface Usage {
  open: number;
  made: number;
  expected: number;
}

/** A move in a situation. `rows` are the decisions there at which it was open. */
export interface Occasion {
  choice: ChoiceSample;
  move: number;
  role?: number;
  conditions: Condition[];
  rows: number[];
}

/** A move that is made far more often than by chance, or far less, in at least one training. */
export interface Habit extends Occasion, Situation {
  isShunned: boolean;
}

const MOST_ROWS_SEARCHED = 12_000;
const FEWEST_DECISIONS = 20;
/** A score is the logarithm of how unlikely the habit is by chance, which has to outweigh the many that are tried. */
const LEAST_SCORE = 20;
/** Trainings that differ by less are spoken of together. */
const APART = 0.25;
const MOST_OF_A_ROLE = { made: 3, shunned: 2 };
/** A habit is left out if earlier ones account for this share of its decisions. */
const TOLD_ALREADY = 0.7;

function chanceOf(choice: ChoiceSample, row: number, move: number): number {
  return countBits(choice.optionsOf(row, move)) / choice.part(row, DECISION.options);
}

export function rateOfUse({ made, open }: Usage): number {
  return made / open;
}

export function pooled(usages: readonly Usage[]): Usage {
  const total = (part: keyof Usage): number => sum(usages, (usage) => usage[part]);
  return { open: total("open"), made: total("made"), expected: total("expected") };
}

/** For each training that met the occasion often enough to tell. */
export function usagesOf(sample: Sample, { choice, move, rows }: Occasion): (Usage & { training: number })[] {
  const usages = range(sample.trainings).map((training) => ({ training, open: 0, made: 0, expected: 0 }));
  for (const row of rows) {
    const usage = usages[sample.trainingOf(choice, row)]!;
    usage.open++;
    usage.made += Number(choice.isMade(row, move));
    usage.expected += chanceOf(choice, row, move);
  }
  return usages.filter(({ open }) => open >= FEWEST_DECISIONS);
}

/** One group if the trainings agree. If not, those above the widest gap between them, and then those below. */
export function campsOf<Each extends Usage>(usages: readonly Each[]): Each[][] {
  const sorted = usages.toSorted((a, b) => rateOfUse(b) - rateOfUse(a));
  const estimates = sorted.map(({ made, open }) => estimateOf(shareOf(made, open)));
  if (sorted.length < 2 || !disagree(estimates, 0) || estimates[0]!.value - estimates.at(-1)!.value < APART)
    return [sorted];
  const gaps = pairs(estimates, (a, b) => a.value - b.value);
  const cut = 1 + greatest(gaps.keys(), (at) => gaps[at]!)!;
  return [sorted.slice(0, cut), sorted.slice(cut)];
}

function surprise(open: number, made: number, expected: number): number {
  const term = (seen: number, due: number): number => (seen < 0.5 ? 0 : seen * Math.log(seen / due));
  return term(made, expected) + term(open - made, open - expected);
}

/** The situation in which a move is most clearly sought or shunned. Each training is scored apart, so that none hides another's habit. */
export function habitOf(sample: Sample, { choice, move, role, rows }: Occasion, isShunned: boolean): Habit {
  const slots = new Int32Array(choice.count);
  const [made, chances] = [new Uint8Array(choice.count), new Float64Array(choice.count)];
  for (const row of rows) {
    slots[row] = 3 * sample.trainingOf(choice, row);
    made[row] = Number(choice.isMade(row, move));
    chances[row] = chanceOf(choice, row, move);
  }
  const situation = bestSituation(choice, rows, {
    width: 3 * sample.trainings,
    add(row, totals, first) {
      const at = first + slots[row]!;
      totals[at]!++;
      totals[at + 1]! += made[row]!;
      totals[at + 2]! += chances[row]!;
    },
    score(totals) {
      let score = 0;
      for (let at = 0; at < totals.length; at += 3) {
        const [open, times, expected] = [totals[at]!, totals[at + 1]!, totals[at + 2]!];
        if (open >= FEWEST_DECISIONS && times < expected === isShunned) score += surprise(open, times, expected);
      }
      return score;
    },
    leastRatio: 1.15,
    leastGain: LEAST_SCORE / 2,
    mostConditions: 2,
  });
  return { choice, move, role, isShunned, ...situation };
}

/** The trainings that have the habit, and then any others. */
export function keepersOf(sample: Sample, habit: Habit): ReturnType<typeof usagesOf>[] {
  const camps = campsOf(usagesOf(sample, habit));
  return habit.isShunned ? camps.toReversed() : camps;
}

/** Whether the gap from random play is one that someone at the table would notice. */
function isMarked(sample: Sample, habit: Habit): boolean {
  if (habit.score < LEAST_SCORE) return false;
  const { open, made, expected } = pooled(keepersOf(sample, habit)[0]!);
  if (habit.isShunned) return made < expected / 2 && expected - made > 0.1 * open;
  return made > 0.4 * open && made - expected > 0.15 * open;
}

/** Every move of a choice that was ever open, with no condition. */
export function occasionsAt(sample: Sample, choice: ChoiceSample, role?: number): Occasion[] {
  const all = sample.rowsOf(choice, role).slice(0, MOST_ROWS_SEARCHED);
  return choice.moves
    .map((_, move) => ({ choice, move, role, conditions: [], rows: all.filter((row) => choice.isOpen(row, move)) }))
    .filter(({ move, rows }) => rows.length >= FEWEST_DECISIONS && choice.isTelling(move, rows));
}

/** To shun one of two options is to seek the other, so a habit is new only for the decisions at which it rules out something more. */
function withoutRepeats(habits: readonly Habit[]): Habit[] {
  const left = new Map<ChoiceSample, Map<number, number>>();
  const kept: Habit[] = [];
  for (const habit of habits) {
    const { choice, move, rows, isShunned } = habit;
    const known = left.get(choice) ?? new Map<number, number>();
    left.set(choice, known);
    const leaves = (row: number): number => (isShunned ? ~choice.optionsOf(row, move) : choice.optionsOf(row, move));
    const before = (row: number): number => known.get(row) ?? choice.offered(row);
    const own = rows.filter((row) => leaves(row) & choice.taken(row));
    const isFull =
      kept.filter((each) => each.isShunned === isShunned).length >= MOST_OF_A_ROLE[isShunned ? "shunned" : "made"];
    if (isFull || own.filter((row) => (before(row) & ~leaves(row)) === 0).length > TOLD_ALREADY * own.length) continue;
    for (const row of own) known.set(row, before(row) & leaves(row));
    kept.push(habit);
  }
  return kept;
}

/** The main habits of each role, the clearest first. A game without roles has one list. */
export function habitsIn(sample: Sample): Habit[][] {
  const roles = sample.vocabulary.role ? sample.roles : [undefined];
  return roles.map((role) => {
    const habits = sample.choices
      .flatMap((choice) => occasionsAt(sample, choice, role))
      .flatMap((occasion) => [false, true].map((isShunned) => habitOf(sample, occasion, isShunned)))
      .filter((habit) => isMarked(sample, habit));
    // Of two ways to say the same, what players do is plainer than what they do not, and an earlier move than a later.
    const worth = ({ score, isShunned, move }: Habit): number => score * (isShunned ? 0.9 : 1) * (1 - move / 1000);
    return withoutRepeats(habits.sort((a, b) => worth(b) - worth(a)));
  });
}
