import { max, min, sum } from "d3-array";
import type { Type } from "../../../dsl/model.ts";
import { capitalised, type RuleTexts } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { idOf } from "../../../interpreter/view.ts";
import type { Seating } from "../../bots/seating.ts";
import type { Trainings } from "../../bots/trainings.ts";
import { wholePercent } from "../../format/figures.ts";
import type { RunContext } from "../../simulation/scheduler/scheduler.ts";
import { shareOf } from "../../simulation/statistics/intervals.ts";
import { type Condition, holds } from "./conditions.ts";
import { campsOf, type Habit, habitsIn, type Occasion, pooled, rateOfUse, type Usage, usagesOf } from "./habits.ts";
import { type Sample, sampleOf } from "./sample.ts";
import { habitInWords, moveInWords, whoInWords } from "./wording.ts";

/** One side of a change: its rules, and learnt bots that were trained on them. */
export interface TrainedRules {
  game: Game;
  rules: RuleTexts;
  seating: Seating & { trainings: Trainings };
}

const MOST_TOLD = 3;
/** Between the two sides' rates, as shares. */
const LEAST_CHANGE = 0.15;
/** Many habits are compared, so the luck of the games gets a wide berth. */
const STRICT_Z = 3.5;

/** Undefined if fewer than half of the trainings play better than random bots. */
async function sampleFor(context: RunContext, { game, rules, seating }: TrainedRules): Promise<Sample | undefined> {
  const [own = []] = Object.values(seating.trainings);
  const hasLearnt = own.map(({ beatsRandom }) => beatsRandom);
  if (own.length === 0 || 2 * hasLearnt.filter(Boolean).length < own.length) return undefined;
  const decisions = sum(own, (each) => each.decisions) / sum(own, ({ games }) => games);
  return sampleOf({ ...context, game, rules }, { seating, hasLearnt, decisions, strength: own[0]!.strength });
}

/** The value with the same name under other rules. */
function sameValue(from: Type, to: Type, value: number): number | undefined {
  if (from.is !== to.is) return undefined;
  return to.is === "item" && value !== 0 ? to.kind.byId.get(idOf(from, value))?.value : value;
}

/** The same move in the same situation under other rules, if those have all that it names. */
function carried(occasion: Occasion, from: Sample, to: Sample): Occasion | undefined {
  const choice = to.choices.find((each) => each.choice.id === occasion.choice.choice.id && each.count > 0);
  const move = choice?.moves.findIndex(({ code }) => code === occasion.choice.moves[occasion.move]!.code) ?? -1;
  const [was, is] = [from.vocabulary.role, to.vocabulary.role];
  const role = was && is && was.code === is.code ? sameValue(was.type, is.type, occasion.role!) : undefined;
  if (!choice || move < 0 || (was && role === undefined)) return undefined;
  const conditions = occasion.conditions.flatMap((condition): Condition[] => {
    const { code, type } = occasion.choice.traits[condition.trait]!;
    const trait = choice.traits.findIndex((each) => each.code === code);
    const value = trait < 0 ? undefined : sameValue(type, choice.traits[trait]!.type, condition.value);
    return value === undefined ? [] : [{ ...condition, trait, value }];
  });
  if (conditions.length < occasion.conditions.length) return undefined;
  const rows = to
    .rowsOf(choice, role)
    .filter((row) => choice.isOpen(row, move) && conditions.every((condition) => holds(choice, row, condition)));
  return { choice, move, role, conditions, rows };
}

/** Trainings differ by themselves, so every one on one side must lie beyond every one on the other. */
function hasChanged(a: readonly Usage[], b: readonly Usage[]): boolean {
  const [lower, higher] = [a, b].sort((one, other) => rateOfUse(pooled(one)) - rateOfUse(pooled(other)));
  const [low, high] = [lower!, higher!].map(pooled).map(({ made, open }) => shareOf(made, open, STRICT_Z));
  return (
    max(lower!, rateOfUse)! < min(higher!, rateOfUse)! &&
    low!.high < high!.low &&
    high!.share - low!.share >= LEAST_CHANGE
  );
}

function rangeInWords(usages: readonly Usage[]): string {
  if (campsOf(usages).length === 1) return wholePercent(rateOfUse(pooled(usages)));
  return `${wholePercent(min(usages, rateOfUse)!)} to ${wholePercent(max(usages, rateOfUse)!)}`;
}

function newInWords(sample: Sample, habit: Habit): string {
  const { message, evidence } = habitInWords(sample, habit);
  return `${message}, which is new: ${evidence}`;
}

/**
 * A few sentences on how practised players play otherwise after a change, the largest first. There are none if their main
 * habits stay, or if either side's bots have learnt too little to have any. Throws a RulesError if a game goes wrong.
 */
export async function changesInPlay(context: RunContext, before: TrainedRules, after: TrainedRules): Promise<string[]> {
  const [was, is] = [await sampleFor(context, before), await sampleFor(context, after)];
  if (!was || !is) return [];
  const changes = [is, was].flatMap((own) =>
    habitsIn(own)
      .flat()
      .flatMap((habit) => {
        const other = own === is ? was : is;
        const twin = carried(habit, own, other);
        const [here, there] = [usagesOf(own, habit), twin ? usagesOf(other, twin) : []];
        const key = `${habit.choice.choice.id} ${whoInWords(own, { ...habit, rows: [] })}`;
        if (there.length === 0)
          return own === is && !twin ? [{ key, size: LEAST_CHANGE, text: newInWords(own, habit) }] : [];
        if (!hasChanged(here, there)) return [];
        const [old, now] = own === is ? [there, here] : [here, there];
        const shift = rateOfUse(pooled(now)) - rateOfUse(pooled(old));
        const text = `${capitalised(whoInWords(own, habit))} is ${shift > 0 ? "more" : "less"} likely to ${moveInWords(own, habit, "plain")}: ${rangeInWords(now)} of the time, where it was ${rangeInWords(old)}.`;
        return [{ key, size: Math.abs(shift), text }];
      }),
  );
  // More of one option is less of another, so each role has one line for each choice.
  return changes
    .sort((a, b) => b.size - a.size)
    .filter(({ key }, at, all) => all.findIndex((each) => each.key === key) === at)
    .slice(0, MOST_TOLD)
    .map(({ text }) => text);
}
