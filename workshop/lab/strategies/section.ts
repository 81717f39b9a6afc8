import { sampleOf } from "../habits/sample.ts";
import type { Section, SectionContext, SectionResult } from "../report/section.ts";
import { bestReply } from "./best-reply.ts";
import { givingUp } from "./giving-up.ts";
import { lopsidedOptions } from "./options.ts";
import { simpleHabit } from "./simple-habit.ts";
import { stalling } from "./stalling.ts";
import { CHECKS, type Check, type Study, type Verdicts } from "./trials.ts";

export async function flawsIn(study: Study): Promise<Verdicts> {
  const [stalls, surrenders, options] = [stalling(study), await givingUp(study), await lopsidedOptions(study)];
  // Where everyone waits for ever, nobody has given up.
  surrenders.findings = surrenders.findings.filter(({ subject }) => subject !== stalls.findings[0]?.subject);
  const reported = [...stalls.findings, ...options.findings.filter(({ check }) => check === "always-right")];
  const habit = await simpleHabit(
    study,
    reported.map(({ subject }) => subject),
  );
  const verdicts = [surrenders, stalls, options, habit];
  return {
    findings: verdicts.flatMap(({ findings }) => findings),
    unjudged: verdicts.flatMap(({ unjudged }) => unjudged),
  };
}

async function run(context: SectionContext): Promise<SectionResult<Check>> {
  const verdicts = await flawsIn({ ...context, sample: await sampleOf(context, context.practised) });
  const { message, evidence } = await bestReply(context);
  return { ...verdicts, blocks: [{ is: "sentence", text: `${message} ${evidence}` }] };
}

export const strategies: Section<Check> = {
  id: "strategies",
  title: "Strategies that spoil the game",
  checks: CHECKS,
  needsSkill: true,
  run,
};
