import type { Expression, ExpressionOf, Member, Routine, Statement } from "../../../dsl/model.ts";
import { rulesReachedBy } from "./descriptions.ts";
import type { Edition } from "./edition.ts";
import { familyOf, isHookRoutine } from "./routines.ts";

/** The one call that some steps come to, if they do nothing else. */
export function soleCall(steps: readonly Statement[]): ExpressionOf<"call"> | undefined {
  const [only, other] = steps.filter((step) => step.is !== "note");
  const value = !other && (only?.is === "do" || only?.is === "return") ? only.value : undefined;
  return value?.is === "call" ? value : undefined;
}

/** What the cell is given, or a column that is on the same face. A description knows of no other amount or player. */
function isImplicit(argument: Expression): boolean {
  return argument.is === "local" || (argument.is === "column" && argument.of.is === "local");
}

/** A hook's description, or those of the rules that it runs, after the name of the variant that brings it. */
function hookInWords(edition: Edition, hook: Routine): string[] {
  const told = hook.description ? [hook] : rulesReachedBy(edition, hook.body).described;
  const layer = edition.layerOf(hook.span);
  const isOwn = ({ span }: Routine): boolean => edition.layerOf(span) === layer && span !== hook.span;
  const said = told.filter((each) => each === hook || isOwn(each)).map((each) => edition.description(each).text);
  if (layer.is === "game") return said.filter(Boolean);
  return [edition.houseRule({ layer, said: said.filter(Boolean) })];
}

/**
 * What a rule does with all its hooks, in the order that they run. `own` gives the words for the rule itself, unless
 * a hook always takes its place.
 */
export function ruleInWords(edition: Edition, routine: Routine, own: (rule: Routine) => string[]): string[] {
  const { before, main, after } = familyOf(routine);
  const family = [...before, ...main, ...after];
  const others = family
    .flatMap((each) => edition.findings.overrulings(each))
    .filter(({ isOnFace, by }) => isOnFace && !(by && isHookRoutine(by) && family.includes(by)));
  return [
    ...family.flatMap((each) => (isHookRoutine(each) ? hookInWords(edition, each) : own(each))),
    ...others.map((overruling) => edition.houseRule(overruling)),
  ];
}

/** A cell of steps or a formula, a paragraph at a time: by the rule that it runs, or else as it is written. */
export function cellInWords(edition: Edition, member: Member, column: string, steps: readonly Statement[]): string[] {
  if (steps.every((step) => step.is === "note")) return [];
  const written = (): string => edition.asWritten(member, edition.cellText(member, column));
  const call = soleCall(steps);
  if (!call) return [written()];
  return ruleInWords(edition, call.routine, (rule) => {
    if (edition.passageOf(rule)?.isRemoved) return [edition.words.nothingHappens];
    const { text } = edition.description(rule);
    return [!text ? written() : call.args.every(isImplicit) ? text : `${written()}: ${text}`];
  });
}
