import { isCard } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { wholePercent } from "../../format/figures.ts";
import { DECISION } from "../../simulation/collectors/decisions.ts";
import type { Order } from "../../simulation/collectors/orders.ts";
import { isDeclining } from "../../simulation/decisions/moves.ts";
import { levelInWords, resultInWords } from "../habits/gains.ts";
import { habitOf, type Occasion, occasionsAt, pooled, rateOfUse, type Usage, usagesOf } from "../habits/habits.ts";
import type { ChoiceSample, Sample } from "../habits/sample.ts";
import { moveInWords } from "../habits/wording.ts";
import { type Finding, gameToWatch, WEIGHT } from "../report/section.ts";
import { type Check, type Outcome, outcomesOf, type Study, UNORDERED, type Verdicts } from "./trials.ts";

const DECISIONS_TRIED = 3_000_000;
const MOST_SUSPECTS = 8;
/** Of the decisions at which it is open, in every training. */
const NEARLY = { always: 0.85, never: 0.05 };
/** An option that is offered less often than this has to be earned or drawn, and may well be worth taking whenever it comes. */
const USUALLY_OFFERED = 2 / 3;

const [TAKEN, AVOIDED] = [1, 2];

interface Suspect extends Occasion {
  check: "always-right" | "never-right";
}

/** Doing something rather than nothing is no strategy, so these are the decisions with two options besides passing. */
export function isContested(choice: ChoiceSample, row: number): boolean {
  const passes = choice.moves.filter((move, at) => isDeclining(move) && choice.optionsOf(row, at) !== 0);
  return choice.part(row, DECISION.options) - passes.length > 1;
}

/** Whether there is a situation in which some training does the opposite. */
function hasException(sample: Sample, occasion: Occasion, isShunned: boolean): boolean {
  const rates = usagesOf(sample, habitOf(sample, occasion, isShunned)).map(rateOfUse);
  return rates.some((rate) => (isShunned ? 1 - rate : rate) >= 0.5);
}

function suspectsAt(sample: Sample, choice: ChoiceSample): Suspect[] {
  const occasions = occasionsAt(sample, choice);
  const contested = new Set(occasions.flatMap(({ rows }) => rows).filter((row) => isContested(choice, row)));
  const suspects = occasions.flatMap((whole): Suspect[] => {
    const move = choice.moves[whole.move]!;
    const occasion = { ...whole, rows: whole.rows.filter((row) => contested.has(row)) };
    const isOption = move.is === "word" || move.is === "value";
    if (!isOption || isDeclining(move)) return [];
    const inEach = (own: Usage[], test: (usage: Usage) => boolean): boolean =>
      own.length === sample.skilled.length && own.every(test);
    const isUsual = occasion.rows.length >= USUALLY_OFFERED * contested.size;
    if (
      isUsual &&
      inEach(usagesOf(sample, occasion), (usage) => rateOfUse(usage) >= NEARLY.always) &&
      !hasException(sample, occasion, true)
    )
      return [{ ...occasion, check: "always-right" }];
    // A card that nobody wants is for the section on worth, and one number of many is no option of the designer's.
    const isNamed = move.is === "word" || (choice.choice.type.is === "item" && !isCard(choice.choice.type));
    const isUnwanted = inEach(
      usagesOf(sample, whole),
      ({ made, open, expected }) => made <= Math.min(NEARLY.never * open, expected / 5),
    );
    return isNamed && isUnwanted && !hasException(sample, whole, false) ? [{ ...whole, check: "never-right" }] : [];
  });
  const dominant = suspects.filter(({ check }) => check === "always-right");
  return dominant.length > 0 ? dominant : suspects;
}

function findingOf(study: Study, suspect: Suspect, outcome: Outcome): Finding<Check> {
  const { sample, game, practised } = study;
  const { choice, move, check, rows } = suspect;
  const isAlways = check === "always-right";
  const usage = pooled(usagesOf(sample, suspect));
  const { of, mean, low, high } = outcome.gain(TAKEN, AVOIDED);
  const shown = rows.find((row) => choice.isMade(row, move) === isAlways)!;
  const own = choice.moves[move]!;
  const action = moveInWords(sample, suspect, "plain");
  return {
    check,
    subject: own.code,
    message: isAlways
      ? `It is nearly always right to ${action}, so that is no real choice.`
      : `It is nearly never right to ${action}.`,
    evidence: `Practised players do so ${wholePercent(rateOfUse(usage))} of the time (random play: ${wholePercent(usage.expected / usage.open)}). One who always does ${resultInWords(game, outcome.level(TAKEN))}, and one who never does ${levelInWords(game, outcome.level(AVOIDED))}, in ${counted(of, "game")} with the same luck.`,
    figure: { of, mean, low, high },
    weight: isAlways ? (WEIGHT.spoils + WEIGHT.hurts) / 2 : WEIGHT.blemish,
    place: rulePlace(own.is === "word" ? choice.choice.words[own.word]!.span : choice.choice.span),
    record: gameToWatch(study, practised.seating, choice.part(shown, DECISION.game)),
  };
}

/** What every training nearly always or never does is put to the test: it must matter, and a seat must lose nothing by making it a rule. */
export async function lopsidedOptions(study: Study): Promise<Verdicts> {
  const { sample } = study;
  const everyone = sample.choices
    .flatMap((choice) => suspectsAt(sample, choice))
    .sort((a, b) => a.check.localeCompare(b.check) || b.rows.length - a.rows.length);
  const suspects = everyone.slice(0, MOST_SUSPECTS);
  const trials = suspects.map(({ choice, move }) => ({
    orders: (["take", "avoid"] as const).map((to): Order => ({ to, moves: [{ choice: choice.number, move }] })),
  }));
  const outcomes = await outcomesOf(study, trials, DECISIONS_TRIED, "Trying options that seem always or never right");
  const verdicts: Verdicts = { findings: [], unjudged: [] };
  everyone.forEach((suspect, at) => {
    const [outcome, { check }] = [outcomes[at], suspect];
    const [right, wrong] = check === "always-right" ? [TAKEN, AVOIDED] : [AVOIDED, TAKEN];
    if (outcome?.isBetter(right, wrong) && outcome.isAsGood(right, UNORDERED, outcome.gain(right, wrong).mean / 20))
      verdicts.findings.push(findingOf(study, suspect, outcome));
    else if (outcome?.isInDoubt(right, wrong) ?? true) {
      const habit = `${check === "always-right" ? "always" : "never"} ${moveInWords(sample, suspect, "plain")}`;
      verdicts.unjudged.push({
        check,
        reason: `Practised players nearly ${habit}, and too few games were played to tell whether that matters.`,
      });
    }
  });
  return verdicts;
}
