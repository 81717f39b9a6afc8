import { bisectLeft, range } from "d3-array";
import { idOf } from "../../../interpreter/view.ts";
import type { ChoiceSample } from "./sample.ts";

/** A test of one of a choice's traits, which goes by its place among them. */
export interface Condition {
  trait: number;
  test: "is" | "is not" | "<=" | ">=";
  value: number;
}

export function holds(choice: ChoiceSample, row: number, { trait, test, value }: Condition): boolean {
  const own = choice.value(row, trait);
  switch (test) {
    case "is":
      return own === value;
    case "is not":
      return own !== value;
    case "<=":
      return own <= value;
    case ">=":
      return own >= value;
  }
}

/** As a bot's line has it. A column is read only once its row is known to be there, if it ever was not. */
export function conditionAsCode(choice: ChoiceSample, { trait, test, value }: Condition): string {
  const { code, type, row } = choice.traits[trait]!;
  const item = choice.traits.findIndex((each) => each.code === row);
  const mayBeNone = item >= 0 && range(choice.count).some((at) => choice.value(at, item) === 0);
  const guard = mayBeNone ? `${row} is not none and ` : "";
  if (type.is === "truth") return guard + (value === 1 ? code.replace(/^\((.*)\)$/, "$1") : `not ${code}`);
  return `${guard}${code} ${test} ${type.is === "player" ? `players[${value}]` : idOf(type, value)}`;
}

function conditionInWords(choice: ChoiceSample, { trait, test, value }: Condition): string {
  const { words, type, unit } = choice.traits[trait]!;
  if (typeof words !== "string") return `when ${words[value]}`;
  if (type.is === "player") return `${test === "is" ? "as" : "unless they are"} player ${value}`;
  if (unit) return `${{ is: "on", "is not": "except on", "<=": "up to", ">=": "from" }[test]} ${unit} ${value}`;
  if (type.is === "item") return `when ${words} ${test} ${value === 0 ? "none" : `\`${idOf(type, value)}\``}`;
  return `when ${words} is ${value}${{ is: "", "is not": "", "<=": " or less", ">=": " or more" }[test]}`;
}

/** With a space before it, such as " on day 1 when their `character` is `medic`". */
export function conditionsInWords(choice: ChoiceSample, conditions: readonly Condition[]): string {
  const clauses = conditions.map((condition) => conditionInWords(choice, condition));
  const whens = clauses.filter((clause) => clause.startsWith("when ")).map((clause) => clause.slice("when ".length));
  const others = clauses.filter((clause) => !clause.startsWith("when "));
  return [...others, ...(whens.length > 0 ? [`when ${whens.join(" and ")}`] : [])].map((each) => ` ${each}`).join("");
}

const MOST_BINS = 32;
/** A later trait must do this much better than an earlier one, which is plainer. */
const PLAINER = 1.02;

/** A trait's values in order, or some of them if it is a number with many, and for each row the first that is no lower than its own. */
interface Bins {
  trait: number;
  values: number[];
  isExact: boolean;
  ofRow: Uint8Array;
}

const binned = new WeakMap<ChoiceSample, Bins[]>();

function binsOf(choice: ChoiceSample): Bins[] {
  const bins =
    binned.get(choice) ??
    choice.traits.flatMap(({ type }, trait): Bins[] => {
      const own = Int32Array.from({ length: choice.count }, (_, row) => choice.value(row, trait));
      const sorted = own.toSorted();
      const distinct = [...new Set(sorted)];
      const isExact = distinct.length <= MOST_BINS;
      if (distinct.length < 2 || (!isExact && type.is !== "number")) return [];
      const quantiles = range(1, MOST_BINS + 1).map((at) => sorted[Math.ceil((at * sorted.length) / MOST_BINS) - 1]!);
      const values = isExact ? distinct : [...new Set(quantiles)];
      return [{ trait, values, isExact, ofRow: Uint8Array.from(own, (value) => bisectLeft(values, value)) }];
    });
  binned.set(choice, bins);
  return bins;
}

/** What is sought: each row adds to `width` totals, and some rows are as good as the score of theirs. */
export interface Search {
  width: number;
  add(row: number, totals: Float64Array, at: number): void;
  score(totals: Float64Array): number;
  /** A condition must raise a score above 0 to this many times as much, plus `leastGain`. */
  leastRatio: number;
  leastGain: number;
  mostConditions: number;
}

export interface Situation {
  conditions: Condition[];
  rows: number[];
  score: number;
}

function bestCondition(
  choice: ChoiceSample,
  rows: readonly number[],
  search: Search,
  whole: Float64Array,
): { condition: Condition; score: number } | undefined {
  const { width } = search;
  let best: { condition: Condition; score: number } | undefined;
  for (const { trait, values, isExact, ofRow } of binsOf(choice)) {
    const totals = new Float64Array(values.length * width);
    for (const row of rows) search.add(row, totals, ofRow[row]! * width);
    const weigh = (test: Condition["test"], value: number, own: Float64Array): void => {
      const score = search.score(own);
      const margin = best?.condition.trait === trait ? 1 : PLAINER;
      if (score > (best?.score ?? 0) * margin) best = { condition: { trait, test, value }, score };
    };
    const rest = (own: Float64Array): Float64Array => whole.map((total, at) => total - own[at]!);
    const { type } = choice.traits[trait]!;
    const below = new Float64Array(width);
    values.forEach((value, bin) => {
      const own = totals.subarray(bin * width, (bin + 1) * width);
      if (type.is !== "number") {
        weigh("is", value, own);
        if (values.length > 2) weigh("is not", value, rest(own));
        return;
      }
      own.forEach((total, at) => (below[at]! += total));
      if (bin === values.length - 1) return;
      weigh(isExact && bin === 0 ? "is" : "<=", value, below);
      weigh(">=", isExact ? values[bin + 1]! : value + 1, rest(below));
    });
  }
  return best;
}

/** Adds the best condition, again and again, for as long as that is worth it. */
export function bestSituation(choice: ChoiceSample, all: readonly number[], search: Search): Situation {
  const conditions: Condition[] = [];
  for (let rows = [...all]; ; ) {
    const whole = new Float64Array(search.width);
    for (const row of rows) search.add(row, whole, 0);
    const score = search.score(whole);
    const next = conditions.length < search.mostConditions ? bestCondition(choice, rows, search, whole) : undefined;
    if (!next || next.score <= Math.max(0, score) * search.leastRatio + search.leastGain)
      return { conditions, rows, score };
    conditions.push(next.condition);
    rows = rows.filter((row) => holds(choice, row, next.condition));
  }
}
