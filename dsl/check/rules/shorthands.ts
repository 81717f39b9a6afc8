import { type Statement, zonesMeantBy } from "../../model/program.ts";
import { NUMBER, PLAYER, TRUTH } from "../../model/types.ts";
import { nodesIn } from "../../model/walk.ts";
import type { CheckedSlots, Shorthand } from "../../steps/declaration.ts";
import { flattened, type TypedSlotKind } from "../../steps/pattern.ts";
import { type KindOf, PATTERNS, STEPS, type StepPattern } from "../../steps/steps.ts";
import type { ParsedSlots, Sentence, SentenceOf } from "../../syntax/tree.ts";
import { fit } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { refuseMove } from "./card-steps.ts";
import { expect, expectCards, expectZone, infer } from "./expressions.ts";
import { checkBlock } from "./statements.ts";

type Steps = typeof STEPS;
type ShorthandKeyword = {
  [Keyword in keyof Steps]: "writeOut" extends keyof Steps[Keyword] ? Keyword : never;
}[keyof Steps];
type ShorthandSentence = SentenceOf<KindOf<Steps, ShorthandKeyword>>;

const SLOT_CHECKS: { [Kind in TypedSlotKind]: (parsed: ParsedSlots[Kind], scope: Scope) => CheckedSlots[Kind] } = {
  number: (phrase, scope) => expect(phrase, scope, NUMBER),
  // No type is hinted, since a word that stands for a number of cards was as likely meant to name a card.
  count: (phrase, scope) => fit(scope.checker, infer(phrase, scope), NUMBER),
  condition: (phrase, scope) => expect(phrase, scope, TRUTH),
  player: (phrase, scope) => expect(phrase, scope, PLAYER),
  zone: (phrase, scope) => expectZone(phrase, scope),
  cards: (phrase, scope) => expectCards(phrase, scope),
  loop: (body, scope) => checkBlock(body, scope.loop()),
};

const SHORTHANDS = new Map(PATTERNS.filter(({ step }) => "writeOut" in step).map((pattern) => [pattern.is, pattern]));

export function isShorthand(sentence: Sentence): sentence is ShorthandSentence {
  return SHORTHANDS.has(sentence.is);
}

/** Checks each slot by its kind, writes the step out, and treats its moves and shuffles as if they had been typed. */
export function checkShorthand(sentence: ShorthandSentence, scope: Scope): Statement[] {
  const { is, span } = sentence;
  const { game } = scope.checker;
  const { step, parts } = SHORTHANDS.get(is) as StepPattern & { step: Shorthand };
  if (step.deed && !scope.permits("change", span, step.deed)) return [];
  const slots: Record<string, unknown> = {};
  for (const part of flattened(parts)) {
    if (part.is !== "slot" || !(part.field in sentence)) continue;
    slots[part.field] = SLOT_CHECKS[part.kind as TypedSlotKind](sentence[part.field as never], scope);
  }
  const steps = step.writeOut(slots, span);
  for (const node of nodesIn(steps).filter((each) => each.span === span)) {
    if (node.is === "shuffle") for (const zone of zonesMeantBy(node.zone, game)) game.shuffled.add(zone);
    const refusal = node.is === "move" && refuseMove(node, scope);
    if (refusal) return refusal;
  }
  return steps;
}
