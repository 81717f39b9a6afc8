import { BOT_STEPS } from "./bot-steps.ts";
import { CARD_STEPS } from "./card-steps.ts";
import { CONTROL_STEPS } from "./control-steps.ts";
import type { StepDeclaration } from "./declaration.ts";
import { type PatternPart, parsePattern } from "./pattern.ts";
import { SCENARIO_STEPS } from "./scenario-steps.ts";
import { VALUE_STEPS } from "./value-steps.ts";

export const RULE_STEPS = { ...CONTROL_STEPS, ...CARD_STEPS, ...VALUE_STEPS };

/** Of two keywords that are as near to a misspelling, the earlier is suggested. */
export const STEPS = { ...RULE_STEPS, ...BOT_STEPS, ...SCENARIO_STEPS };

/** The `is` of the syntax nodes of some steps. */
export type KindOf<Steps, Keyword extends keyof Steps = keyof Steps> = Keyword extends unknown
  ? Steps[Keyword] extends { is: infer Is }
    ? Is
    : Keyword
  : never;

export interface StepPattern {
  keyword: string;
  is: string;
  /** Those after the keyword. */
  parts: PatternPart[];
  step: StepDeclaration;
}

export const PATTERNS: readonly StepPattern[] = Object.entries<StepDeclaration>(STEPS).flatMap(([keyword, step]) => {
  const { is = keyword, pattern } = step;
  return pattern ? [{ keyword, is, parts: parsePattern(pattern.slice(keyword.length)), step }] : [];
});
