import { type Expression, type Statement, zonesMeantBy } from "../program.ts";
import { textOf } from "../source.ts";
import type { Phrase, SentenceOf } from "../syntax/tree.ts";
import { describe, elementOf, isCard, isMany, NUMBER, type Type } from "../types.ts";
import { builtin } from "./build.ts";
import { expect, expectZone, infer } from "./expressions.ts";
import { fit, fitList, quoted } from "./fitting.ts";
import type { Scope } from "./scope.ts";
import { audienceOf, refuse, repeated } from "./statements.ts";

/** One card, or a list of them. */
export function expectCards(phrase: Phrase, scope: Scope, hint?: Type): Expression {
  const cards = infer(phrase, scope, hint);
  if (cards.type.is !== "unknown" && !isCard(elementOf(cards.type))) {
    const fix =
      cards.type.is === "number"
        ? "for a number of cards, write `deal 2 from deck to …`"
        : "name a card, a list of cards or a zone; anything else is made known with `announce` or `tell`";
    return scope.checker.fail(
      cards.span,
      `${quoted(cards)} is ${describe(cards.type)}, but cards are needed here`,
      fix,
    );
  }
  return isMany(cards.type) ? fitList(scope.checker, cards) : cards;
}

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

function checkMove(sentence: SentenceOf<"move">, scope: Scope): Statement[] {
  const { span } = sentence;
  const end = (sentence.to.is === "top" || sentence.to.is === "bottom") && !sentence.to.count ? sentence.to : undefined;
  const to = expectZone(end?.of ?? sentence.to, scope);
  const from = sentence.from && expectZone(sentence.from, scope);
  const cards = expectCards(sentence.cards, scope, elementOf(to.type));
  const place = sentence.depth ? expect(sentence.depth, scope, NUMBER) : end?.is === "bottom" ? "bottom" : "top";
  if (cards.is === "constant" && !from) {
    return refuse(
      scope,
      cards.span,
      `this does not say which copy of ${quoted(cards)} to move`,
      `say where it lies: \`move ${textOf(cards.span)} from … to …\``,
    );
  }
  // The name goes on to mean the copy that is found there.
  if (cards.is === "local" && from && !isMany(cards.type)) cards.local.changes = true;
  return mismatch(cards, from, scope) ?? mismatch(cards, to, scope) ?? [{ is: "move", cards, from, to, place, span }];
}

export function checkCardStep(sentence: SentenceOf<"move" | "deal" | "shuffle" | "show">, scope: Scope): Statement[] {
  const { span } = sentence;
  switch (sentence.is) {
    case "move":
      return checkMove(sentence, scope);
    case "deal": {
      const count = sentence.count && fit(scope.checker, infer(sentence.count, scope), NUMBER);
      const [from, to] = [expectZone(sentence.from, scope), expectZone(sentence.to, scope)];
      const cards = builtin("dealt", [from], elementOf(from.type), span);
      const move: Statement = { is: "move", cards, to, place: "top", span };
      return mismatch(cards, to, scope) ?? [count ? repeated(count, [move], span) : move];
    }
    case "shuffle": {
      const { game } = scope.checker;
      const zone = expectZone(sentence.zone, scope);
      for (const each of zonesMeantBy(zone, game)) game.shuffled.add(each);
      return [{ is: "shuffle", zone, span }];
    }
    case "show":
      return [
        { is: "show", cards: expectCards(sentence.cards, scope), audience: audienceOf(sentence.to, scope), span },
      ];
  }
}
