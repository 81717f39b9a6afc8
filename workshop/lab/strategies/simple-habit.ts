import { greatest } from "d3-array";
import { counted } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { DECISION } from "../../simulation/collectors/decisions.ts";
import type { Order } from "../../simulation/collectors/orders.ts";
import { isDeclining } from "../../simulation/decisions/moves.ts";
import { levelInWords, resultInWords } from "../habits/gains.ts";
import { type Occasion, occasionsAt, pooled, rateOfUse, usagesOf } from "../habits/habits.ts";
import type { Sample } from "../habits/sample.ts";
import { moveInWords } from "../habits/wording.ts";
import { gameToWatch, WEIGHT } from "../report/section.ts";
import { isContested } from "./options.ts";
import { outcomesOf, type Study, UNORDERED, type Verdicts } from "./trials.ts";

const DECISIONS_TRIED = 2_000_000;
const MOST_TRIED = 4;
/** The arm of a seat that plays at random. Those of the habits follow. */
const AT_RANDOM = 1;
/** How much of practised players' edge over random play a habit may lack, and still match them. */
const SLACK = 0.05;
/** Any part of a mixed strategy matches it, until the others notice. So to match counts only if they do this often do the same. */
const KEPT_TO = 0.8;

/** One that is seldom open, and ends the game in a win. */
function isTakingAWin(sample: Sample, { choice, move, rows }: Occasion): boolean {
  const made = rows.filter((row) => choice.isMade(row, move));
  const won = made.filter((row) => {
    const { decisions, winners } = sample.gameOf(choice, row);
    return decisions === choice.part(row, DECISION.number) && winners & (1 << choice.part(row, DECISION.seat));
  });
  return won.length > made.length / 2 && sample.rowsOf(choice).some((row) => choice.optionsOf(row, move) === 0);
}

function suspectsIn(sample: Sample, excused: readonly string[]): Occasion[] {
  const excess = (occasion: Occasion): number => {
    const { made, expected } = pooled(usagesOf(sample, occasion));
    return made - expected;
  };
  return sample.choices
    .flatMap((choice) => occasionsAt(sample, choice))
    .map((each) => ({ ...each, rows: each.rows.filter((row) => isContested(each.choice, row)) }))
    .filter(({ choice, move }) => !isDeclining(choice.moves[move]!) && !choice.moves[move]!.isMatching)
    .map((occasion) => ({ occasion, excess: excess(occasion) }))
    .filter((each) => each.excess > 0.1 * each.occasion.rows.length && !isTakingAWin(sample, each.occasion))
    .sort((a, b) => b.excess - a.excess)
    .map(({ occasion }) => occasion)
    .filter(({ choice }) => !choice.moves.some(({ code }) => excused.includes(code)))
    .slice(0, MOST_TRIED);
}

/** A seat keeps to one rule of thumb, and otherwise plays at random. A choice with an `excused` option has been reported already. */
export async function simpleHabit(study: Study, excused: readonly string[]): Promise<Verdicts> {
  const { sample, game, practised } = study;
  const suspects = suspectsIn(sample, excused);
  const orders = [[], ...suspects.map(({ choice, move }) => [{ choice: choice.number, move }])].map(
    (moves): Order => ({ moves, to: "take", isRandom: true }),
  );
  const trials = suspects.length > 0 ? [{ orders }] : [];
  const [outcome] = await outcomesOf(study, trials, DECISIONS_TRIED, "Trying simple habits");
  if (!outcome) return { findings: [], unjudged: [] };
  if (!outcome.isBetter(UNORDERED, AT_RANDOM)) {
    const reason =
      "Among practised players, a random one does too little worse than they do to tell a habit from skill.";
    return { findings: [], unjudged: [{ check: "simple-habit", reason }] };
  }
  const slack = SLACK * outcome.gain(UNORDERED, AT_RANDOM).mean;
  const strong = suspects
    .map((suspect, at) => ({ suspect, arm: AT_RANDOM + 1 + at }))
    .filter(({ suspect, arm }) => {
      const isKeptTo = usagesOf(sample, suspect).every((usage) => rateOfUse(usage) >= KEPT_TO);
      if (isKeptTo) return outcome.gain(arm, UNORDERED).low >= -2 * slack && outcome.isAsGood(arm, UNORDERED, slack);
      return sample.skilled.every((training) => outcome.of([training]).isBetter(arm, UNORDERED));
    });
  const best = greatest(strong, ({ arm }) => outcome.level(arm));
  if (!best) return { findings: [], unjudged: [] };
  const { choice, move, rows } = best.suspect;
  const { of, mean, low, high } = outcome.gain(best.arm, UNORDERED);
  const finding = {
    check: "simple-habit" as const,
    subject: choice.moves[move]!.code,
    message: `One rule of thumb does as well as any thinking: always ${moveInWords(sample, best.suspect, "plain")}.`,
    evidence: `Among practised players, one who does only that ${resultInWords(game, outcome.level(best.arm))}, a practised one ${levelInWords(game, outcome.level(UNORDERED))} and a random one ${levelInWords(game, outcome.level(AT_RANDOM))}, in ${counted(of, "game")} with the same luck.`,
    figure: { of, mean, low, high },
    weight: WEIGHT.hurts - 5,
    place: rulePlace(choice.choice.span),
    record: gameToWatch(
      study,
      practised.seating,
      choice.part(rows.find((row) => choice.isMade(row, move))!, DECISION.game),
    ),
  };
  return { findings: [finding], unjudged: [] };
}
