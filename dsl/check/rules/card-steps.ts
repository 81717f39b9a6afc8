import { blank, builtin, held, same, valueOf, when } from "../../model/builders.ts";
import type { Expression, Local, Statement, StatementOf } from "../../model/program.ts";
import { describe, elementOf, isMany, NUMBER, type Type } from "../../model/types.ts";
import { textOf } from "../../source/spans.ts";
import type { Phrase, SentenceOf } from "../../syntax/tree.ts";
import { fitList, quoted } from "../context/coercion.ts";
import { refuse, type Scope } from "../context/scope.ts";
import { audienceOf, expect, expectCards, expectZone } from "./expressions.ts";
import { filtered } from "./lists.ts";

function mismatch(cards: Expression, zone: Expression | undefined, scope: Scope): Statement[] | undefined {
  const card = elementOf(cards.type);
  if (zone?.type.is !== "zone" || card.is !== "item" || card.kind === zone.type.kind) return undefined;
  return refuse(
    scope,
    zone.span,
    `${quoted(zone)} is ${describe(zone.type)}, so ${describe(card)} cannot lie there`,
    `use a zone that \`holds: ${card.kind.id}\``,
  );
}

/** In `move every card from deck`, and with a `where`, the cards are all those in the zone, and not one of each. */
export function takenFrom(cards: Phrase, zone: Phrase, type: Type): Phrase {
  const subject = cards.is === "selection" ? cards.subject : cards;
  const name = subject.is === "every" || (subject.is === "name" && subject !== cards) ? subject.name : undefined;
  if (type.is !== "zone" || name?.text !== type.kind.id) return cards;
  if (cards.is !== "selection") return zone;
  const { span } = subject;
  return { ...cards, subject: { is: "binary", operator: "in", left: { is: "name", name, span }, right: zone, span } };
}

function whichCopy(step: "move" | "show", card: Expression, scope: Scope): Statement[] {
  const hint = `say where it lies: \`${step} ${textOf(card.span)} from …${step === "move" ? " to …" : ""}\``;
  return refuse(scope, card.span, `this does not say which copy of ${quoted(card)} to ${step}`, hint);
}

export function checkShow(sentence: SentenceOf<"show">, scope: Scope): Statement[] {
  const { span } = sentence;
  const from = sentence.from && expectZone(sentence.from, scope);
  const audience = audienceOf(sentence.to, scope);
  const phrase = sentence.from && from ? takenFrom(sentence.cards, sentence.from, from.type) : sentence.cards;
  const cards = expectCards(phrase, scope, from && elementOf(from.type));
  if (!from && cards.is === "constant") return whichCopy("show", cards, scope);
  if (!from || phrase !== sentence.cards) return [{ is: "show", cards, audience, span }];
  if (isMany(cards.type))
    return refuse(scope, cards.span, "`show … from` finds one card", "show each in turn, with `for each`");
  const [holdFace, face] = held(cards);
  const local: Local = { id: "card", span, type: elementOf(from.type) };
  const source = fitList(scope.checker, from);
  const copies = filtered({ local, source, where: same(valueOf(local), face, span) }, span);
  const [holdCopy, copy] = held(builtin("last", [copies], local.type, span));
  const missing: Statement = {
    is: "fail",
    message: () => `${quoted(cards)} is not in ${quoted(from)} to show`,
    hint: "test with `in` first",
    span,
  };
  const steps = [holdFace, holdCopy, ...when(same(copy, blank(local.type, span), span), [missing])];
  return mismatch(cards, from, scope) ?? [...steps, { is: "show", cards: copy, audience, span }];
}

export function checkMove(sentence: SentenceOf<"move">, scope: Scope): Statement[] {
  const { span } = sentence;
  const end = (sentence.to.is === "top" || sentence.to.is === "bottom") && !sentence.to.count ? sentence.to : undefined;
  const to = expectZone(end?.of ?? sentence.to, scope);
  const from = sentence.from && expectZone(sentence.from, scope);
  const phrase = sentence.from && from ? takenFrom(sentence.cards, sentence.from, from.type) : sentence.cards;
  const cards = expectCards(phrase, scope, elementOf(to.type));
  const place = sentence.depth ? expect(sentence.depth, scope, NUMBER) : end?.is === "bottom" ? "bottom" : "top";
  // The name goes on to mean the copy that is found there.
  if (cards.is === "local" && from && !isMany(cards.type)) cards.local.changes = true;
  const move: Statement = { is: "move", cards, from: phrase === sentence.cards ? from : undefined, to, place, span };
  return refuseMove({ ...move, from }, scope) ?? [move];
}

/** Gives nothing if the move says which cards it means, and its zones can hold them. */
export function refuseMove({ cards, from, to }: StatementOf<"move">, scope: Scope): Statement[] | undefined {
  if (cards.is === "constant" && !from) return whichCopy("move", cards, scope);
  return mismatch(cards, from, scope) ?? mismatch(cards, to, scope);
}
