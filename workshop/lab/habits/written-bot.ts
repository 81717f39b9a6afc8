import { greatest, sum } from "d3-array";
import { ANY_VALUE, countBits } from "../../simulation/decisions/moves.ts";
import { bestSituation, conditionAsCode, holds, type Situation } from "./conditions.ts";
import type { ChoiceSample, Sample } from "./sample.ts";

const MOST_LINES = 16;
const MOST_ROWS_SEARCHED = 8000;
/** A line is judged by how likely it makes the training's picks, if this share of them are slips. So it is written only if seldom wrong. */
const SLIPS = 0.15;
/** What a line or a condition must add to the logarithm of that likelihood: for each of the choice's decisions, and in all. */
const LEAST_GAIN = { each: 0.006, all: 8 };

/** What a line keeps: the options of a move, or the values that are not. */
interface Filter {
  move: number;
  isNegated: boolean;
}

type Line = Filter & Situation;

function filtersAt(choice: ChoiceSample, rows: readonly number[]): Filter[] {
  return choice.moves
    .flatMap(({ is, code }, move) => {
      if (code === ANY_VALUE) return { move, isNegated: false };
      if (
        !choice.isTelling(
          move,
          rows.filter((row) => choice.isOpen(row, move)),
        )
      )
        return [];
      const canNegate = (is === "value" || is === "test") && !code.startsWith("not ");
      return (canNegate ? [false, true] : [false]).map((isNegated) => ({ move, isNegated }));
    })
    .sort((a, b) => Number(a.isNegated) - Number(b.isNegated));
}

/** The plan for one choice, which grows a line at a time towards the picks that a training made. */
class Plan {
  readonly lines: Line[] = [];
  next: Line | undefined;
  /** By row, a bit for each option that the lines so far leave. */
  private readonly left: Int32Array;
  private readonly filters: Filter[];

  constructor(
    readonly choice: ChoiceSample,
    private readonly rows: readonly number[],
  ) {
    this.left = Int32Array.from({ length: choice.count }, (_, row) => choice.offered(row));
    this.filters = filtersAt(choice, rows);
    this.next = this.bestLine();
  }

  extend(line: Line): void {
    const { choice, left } = this;
    this.lines.push(line);
    for (const row of this.rows)
      if (line.conditions.every((condition) => holds(choice, row, condition))) left[row] = this.narrowed(row, line);
    this.next = this.bestLine();
  }

  private narrowed(row: number, { move, isNegated }: Filter): number {
    const options = this.choice.optionsOf(row, move);
    return this.left[row]! & (isNegated ? this.choice.valuesOffered(row) & ~options : options) || this.left[row]!;
  }

  private bestLine(): Line | undefined {
    const { choice, left, rows } = this;
    const leastGain = Math.max(LEAST_GAIN.all, LEAST_GAIN.each * rows.length);
    const agreement = (row: number, options: number): number =>
      Math.log(
        SLIPS / countBits(choice.offered(row)) + (options & choice.taken(row) ? (1 - SLIPS) / countBits(options) : 0),
      );
    const gains = new Float64Array(choice.count);
    const lines = this.filters.map((filter): Line => {
      const changed = rows.filter((row) => this.narrowed(row, filter) !== left[row]);
      for (const row of changed) gains[row] = agreement(row, this.narrowed(row, filter)) - agreement(row, left[row]!);
      // `prefer` drops the words whatever its formula says, so it cannot be made to apply only sometimes.
      const isFixed = choice.moves[filter.move]!.is === "highest" && choice.choice.words.length > 0;
      const isHopeless = sum(changed, (row) => Math.max(0, gains[row]!)) < leastGain;
      const situation = bestSituation(choice, changed, {
        width: 1,
        add: (row, totals, at) => void (totals[at]! += gains[row]!),
        score: ([gain = 0]) => gain,
        leastRatio: 1,
        leastGain,
        mostConditions: isFixed || isHopeless ? 0 : 3,
      });
      return { ...situation, ...filter };
    });
    return greatest(
      lines.filter(({ score }) => score >= leastGain),
      ({ score }) => score,
    );
  }
}

function negated(test: string): string {
  return test.includes(" is ") ? test.replace(" is ", " is not ") : `not (${test})`;
}

function lineAsCode(choice: ChoiceSample, { move, isNegated, conditions }: Line): string {
  const { is, code } = choice.moves[move]!;
  const tests = conditions.map((condition) => conditionAsCode(choice, condition));
  const when = tests.length > 0 ? ` when ${tests.join(" and ")}` : "";
  if (is === "highest") return `prefer ${tests.length > 0 ? `if ${tests.join(" and ")} then ${code} else 0` : code}`;
  const { noun } = choice.choice;
  if (code === ANY_VALUE) return `pick ${noun}${when}`;
  if (is !== "test" && !isNegated) return `pick ${code}${when}`;
  const test = is === "test" ? code : `${noun} is ${code}`;
  return `pick ${noun} when ${[isNegated ? negated(test) : test, ...tests].join(" and ")}`;
}

/** The lines of a bot that picks most nearly as one training does, by the id of their choice. */
export function plansLike(sample: Sample, training: number): Map<string, string[]> {
  const plans = sample.choices.map((choice) => {
    const rows = sample.rowsOf(choice).filter((row) => sample.trainingOf(choice, row) === training);
    return new Plan(choice, rows.slice(0, MOST_ROWS_SEARCHED));
  });
  for (let lines = 0; lines < MOST_LINES; lines++) {
    const plan = greatest(plans, ({ next }) => next?.score ?? 0);
    if (!plan?.next) break;
    plan.extend(plan.next);
  }
  // Choices that a hook has copied share an id, and so a plan.
  const written = plans.filter(({ lines }) => lines.length > 0).sort((a, b) => a.choice.count - b.choice.count);
  const byId = new Map(written.map((plan) => [plan.choice.choice.id, plan]));
  return new Map(
    [...byId.values()]
      .sort((a, b) => a.choice.number - b.choice.number)
      .map(({ choice, lines }) => [choice.choice.id, lines.map((line) => lineAsCode(choice, line))]),
  );
}
