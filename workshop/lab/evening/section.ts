import { type PractisedTable, type Section, type SectionContext, strictZ } from "../report/section.ts";
import { forcedDecisions, idling } from "./idling.ts";
import { lengths } from "./lengths.ts";
import {
  allowance,
  collectAt,
  EVENING_CHECKS,
  type EveningCheck,
  type Measured,
  NOT_LEARNT,
  Sample,
  within,
} from "./sample.ts";
import { skillAgainstLuck } from "./skill.ts";
import { swings } from "./swings.ts";

const GAMES = { fewest: 400, most: 4_000 };
const WORTH_IN_TRAININGS = 0.1;

function haveMostLearnt({ hasLearnt }: PractisedTable): boolean {
  return 2 * hasLearnt.filter(Boolean).length >= hasLearnt.length;
}

/** Where luck counts for much, the few trials of each training can miss an edge that many games show. */
function withEdge(context: SectionContext): SectionContext {
  const { practised } = context;
  if (haveMostLearnt(practised)) return context;
  return { ...context, practised: { ...practised, hasLearnt: practised.hasLearnt.map(() => true) } };
}

async function run(given: SectionContext): Promise<Measured> {
  const z = strictZ(Object.keys(EVENING_CHECKS).length, given.falseAlarms);
  const skill = await skillAgainstLuck(given, z);
  const context = skill.hasEdge ? withEdge(given) : given;
  const { random, practised } = context;
  const games = within(allowance(context, WORTH_IN_TRAININGS) / Math.max(1, practised.decisions), GAMES);
  const tables = [practised.seating, random.seating];
  const [own, novices] = await collectAt(context, tables, { pace: true }, games, "Timing games");
  const sample = new Sample(own!.pace.games, practised.hasLearnt);
  const hasLearnt = haveMostLearnt(practised);
  const timed = [lengths(context, sample, novices!.pace.games, z), idling(context, sample, z)];
  const parts = [skill, ...timed, ...(hasLearnt ? [await swings(context, z)] : [])];
  // In a game of pure luck, random play is as good as any.
  const isPlayedWell = hasLearnt || skill.findings.length > 0;
  const unlearnt: EveningCheck[] = hasLearnt ? [] : isPlayedWell ? ["runaway"] : ["runaway", "early", "out"];
  return {
    summary: skill.summary,
    findings: parts.flatMap(({ findings }) => findings).filter(({ check }) => !unlearnt.includes(check)),
    unjudged: [
      ...parts.flatMap(({ unjudged }) => unjudged),
      ...unlearnt.map((check) => ({ check, reason: NOT_LEARNT })),
    ],
    blocks: [...parts.flatMap(({ blocks }) => blocks), forcedDecisions(context, own!.pace)],
  };
}

export const evening: Section<EveningCheck> = {
  id: "evening",
  title: "A good evening",
  checks: EVENING_CHECKS,
  needsSkill: false,
  run,
};
