import { BOT_STEPS } from "../steps/bot-steps.ts";
import type { StepDeclaration } from "../steps/declaration.ts";
import { parsePattern } from "../steps/pattern.ts";
import { SCENARIO_STEPS } from "../steps/scenario-steps.ts";
import { RULE_STEPS } from "../steps/steps.ts";

/** A form of line, to be offered whole. `${1:…}` marks what to fill in, as editors' snippets do. */
export interface Form {
  /** The keyword that it is known by. */
  keyword: string;
  snippet: string;
  about: string;
  example?: string;
}

type FormRow = [keyword: string, snippet: string, about: string];

function form([keyword, snippet, about]: FormRow): Form {
  let count = 0;
  return { keyword, snippet: snippet.replace(/<([^>]+)>/g, (_, name: string) => `\${${++count}:${name}}`), about };
}

const HEADINGS: FormRow[] = [
  ["rule", "rule <name>(<player>):\n\t$0", "Names some steps, which other rules can run and variants can hook."],
  ["define", "define <name> = <formula>", "Names a formula. It works something out, and changes nothing."],
  ["after", "after $0", "Adds steps that run once a rule or a choice is done."],
  ["before", "before $0", "Adds steps that run ahead of a rule or a choice."],
  ["instead of", "instead of $0", "Runs in place of a rule, a definition or a choice. `original` runs what was there."],
  ["forbid", "forbid $0", "Takes options away from a choice."],
  ["allow", "allow $0", "Adds options to a choice."],
  ["replace", "replace rule $0", "Takes the place of a rule for good, keeping its hooks."],
  ["remove", "remove rule $0", "Takes out a rule, so that calls to it do nothing."],
  ["scenario", "scenario <name>(<ann, bob>):\n\t$0", "A position, some moves, and what must follow."],
  ["bot", "bot <name>:\n\tat $0", "A way of playing, choice by choice."],
];

export const HEADING_FORMS = HEADINGS.map(form);

/** The parts that cannot be left out, each slot under its field's name. */
function snippetOf(pattern: string): string {
  const parts = parsePattern(pattern).map((part) => {
    if (part.is !== "slot") return part.is === "keyword" ? ` ${part.text}` : "";
    if (part.kind === "block" || part.kind === "loop") return ":\n\t$0";
    return part.kind === "text" ? ` "<${part.field}>"` : ` <${part.field}>`;
  });
  return parts.join("").trim();
}

function stepForms(steps: Record<string, StepDeclaration>): Form[] {
  return Object.entries(steps).flatMap(([keyword, { pattern, snippet = pattern && snippetOf(pattern), help }]) => {
    const [[example, about]] = help;
    const withoutLinks = about.replace(/\[(.+?)\]\(.+?\)/g, "$1");
    return snippet ? [{ ...form([keyword, snippet, withoutLinks]), example }] : [];
  });
}

export const RULE_FORMS = stepForms(RULE_STEPS);
export const SCENARIO_FORMS = stepForms(SCENARIO_STEPS);
export const BOT_FORMS = stepForms(BOT_STEPS);
