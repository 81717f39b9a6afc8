import { sampleOf } from "../habits/sample.ts";
import type { Section, SectionContext, SectionResult } from "../report/section.ts";
import { bestReply } from "./best-reply.ts";
import { givingUp } from "./giving-up.ts";
import { lopsidedOptions } from "./options.ts";
import { simpleHabit } from "./simple-habit.ts";
import { stalling } from "./stalling.ts";
import { CHECKS, type Check } from "./trials.ts";

async function run(context: SectionContext): Promise<SectionResult<Check>> {
  const study = { ...context, sample: await sampleOf(context, context.practised) };
  const [stalls, surrenders, options] = [stalling(study), await givingUp(study), await lopsidedOptions(study)];
  // Where everyone waits for ever, nobody has given up.
  surrenders.findings = surrenders.findings.filter(({ subject }) => subject !== stalls.findings[0]?.subject);
  const dominant = options.findings.filter(({ check }) => check === "always-right").map(({ subject }) => subject);
  const verdicts = [surrenders, options, await simpleHabit(study, dominant), stalls];
  const { message, evidence } = await bestReply(context);
  return {
    findings: verdicts.flatMap(({ findings }) => findings),
    unjudged: verdicts.flatMap(({ unjudged }) => unjudged),
    blocks: [{ is: "sentence", text: `${message} ${evidence}` }],
  };
}

export const STRATEGIES: Section<Check> = {
  id: "strategies",
  title: "Strategies that spoil the game",
  checks: CHECKS,
  needsSkill: true,
  run,
};
