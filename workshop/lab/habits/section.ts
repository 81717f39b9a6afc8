import { greatest } from "d3-array";
import { rulePlace } from "../../../interpreter/view.ts";
import type { Block } from "../report/blocks.ts";
import { gameToWatch, type Section, type SectionContext, type SectionResult } from "../report/section.ts";
import { habitsIn } from "./habits.ts";
import { offeredBot } from "./offered-bot.ts";
import { sampleOf } from "./sample.ts";
import { habitInWords } from "./wording.ts";

/** About so many are told in the terminal, and as many of each role. */
const HABITS_IN_BRIEF = 6;
const MOST_ROLES = 12;

const NO_HABITS =
  "Practised players have no habit that is plain enough to put into words. What they do may turn on the whole position, or on what they remember.";

async function run(context: SectionContext): Promise<SectionResult<never>> {
  const { practised } = context;
  const sample = await sampleOf(context, practised);
  const byRole = habitsIn(sample)
    .filter((own) => own.length > 0)
    .slice(0, MOST_ROLES);
  const told = byRole.flatMap((own, role) =>
    own.map((habit, at) => {
      const { game, ...words } = habitInWords(sample, habit);
      const pointers = {
        place: rulePlace(habit.choice.choice.span),
        record: gameToWatch(context, practised.seating, game),
      };
      return { ...words, pointers, score: habit.score, isDetail: at * byRole.length + role >= HABITS_IN_BRIEF };
    }),
  );
  const clearest = greatest(told, ({ score }) => score);
  if (!clearest) return { findings: [], unjudged: [], blocks: [{ is: "sentence", text: NO_HABITS }] };
  const blocks = told
    .filter((each) => each !== clearest)
    .map(
      ({ message, evidence, pointers, isDetail }): Block => ({
        is: "sentence",
        text: `${message}: ${evidence}`,
        ...pointers,
        isDetail,
      }),
    );
  return {
    findings: [],
    unjudged: [],
    summary: { message: `${clearest.message}.`, evidence: clearest.evidence, ...clearest.pointers },
    blocks: [...blocks, ...(await offeredBot(context, practised, sample))],
  };
}

export const habits: Section<never> = {
  id: "habits",
  title: "How practised players play",
  checks: {},
  needsSkill: true,
  run,
};
