import { builtin, valueOf } from "../../model/builders.ts";
import type { Expression } from "../../model/program.ts";
import { describe, elementOf, isCard, isMany, PLAYER } from "../../model/types.ts";
import { quoted } from "../context/coercion.ts";
import type { Scope } from "../context/scope.ts";
import { expectCards, infer } from "./expressions.ts";
import type { Use } from "./functions.ts";

function onTheTable(card: Expression, { checker }: Scope): Expression {
  if (card.is !== "constant" || !isCard(card.type)) return card;
  const hint = "use a card that was chosen, or taken from a zone";
  return checker.fail(card.span, `${quoted(card)} is only a card's name, and not one of its copies`, hint);
}

export function thisCopy({ args: [arg], scope, span }: Use): Expression {
  const cards = onTheTable(expectCards(arg, scope), scope);
  return cards.type.is === "unknown" ? cards : scope.checker.cardTests.single({ ...cards, span });
}

export function anyCopy({ args: [arg], scope, span }: Use): Expression {
  const cards = expectCards(arg, scope);
  const { type } = cards;
  if (type.is === "unknown" || cards.is === "constant") return cards;
  if (!isMany(type)) return builtin("face", [cards], type, span);
  const local = { id: "card", span, type: elementOf(type) };
  return { is: "each", local, source: cards, value: builtin("face", [valueOf(local)], local.type, span), type, span };
}

function zoneHolding(value: Expression, { scope, span }: Use, wanted: string): Expression {
  const card = onTheTable(value, scope);
  const { type } = card;
  if (type.is === "unknown") return card;
  if (type.is === "item" && isCard(type))
    return builtin("zone of", [card], { is: "zone", kind: type.kind, optional: true }, span);
  return scope.checker.fail(
    card.span,
    `${quoted(card)} is ${describe(type)}, but ${wanted} is needed here`,
    `put ${wanted} here`,
  );
}

export function zoneOf(use: Use): Expression {
  return zoneHolding(infer(use.args[0], use.scope), use, "a card");
}

export function ownerOf(use: Use): Expression {
  const value = infer(use.args[0], use.scope);
  const zone = value.type.is === "zone" ? value : zoneHolding(value, use, "a card or a zone");
  return zone.type.is === "unknown" ? zone : builtin("owner of", [zone], PLAYER, use.span);
}
