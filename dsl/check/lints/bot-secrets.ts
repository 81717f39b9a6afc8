import { type BotFormula, botFormulasIn, isInAudience } from "../../model/bot-formulas.ts";
import { give } from "../../model/builders.ts";
import type { Expression, Local } from "../../model/program.ts";
import { partsOf } from "../../model/walk.ts";
import { placeOf, textOf } from "../../source/spans.ts";
import type { Checker } from "../context/checker.ts";

/** With `countsAsSeen`, a zone is no secret if the seat can count it, since it may then know some of the cards. */
function isSecret(formula: BotFormula, countsAsSeen: boolean): boolean {
  const { expression, isOnlyCounted } = formula;
  if (expression.is === "variable") return !isInAudience(expression.variable.seenBy, formula);
  if (expression.is !== "zone" || isInAudience(expression.zone.seenBy, formula)) return false;
  return !((countsAsSeen || isOnlyCounted) && isInAudience(expression.zone.countedBy, formula));
}

/** The first read of something that a seat cannot see, in a formula or in any definition that it uses. */
function secretIn(expression: Expression, me: Local, countsAsSeen = true): Expression | undefined {
  return botFormulasIn([give(expression)], me).find((formula) => isSecret(formula, countsAsSeen))?.expression;
}

/** The part of the bot's own line that leads to a secret: the secret itself, or the use of the definition that reads it. */
function culprit(expression: Expression, me: Local): [place: Expression, secret: Expression] | undefined {
  const secret = secretIn(expression, me);
  if (!secret || secret === expression) return secret && [expression, secret];
  const part = partsOf(expression).find((each) => secretIn(each, me) === secret);
  return part ? culprit(part, me) : [expression, secret];
}

/** Whether a formula asks more than the size of a zone whose faces the bot's seat may not see. */
export function namesHiddenCards(formula: Expression, me: Local): boolean {
  return secretIn(formula, me, false) !== undefined;
}

export function reportSecretReads(checker: Checker, formula: Expression, me: Local): void {
  const [place, secret] = culprit(formula, me) ?? [];
  if (!place || !secret) return;
  const route = place === secret ? "" : `, which this reads at ${placeOf(secret.span)}`;
  checker.fail(
    place.span,
    `a bot's seat cannot see \`${textOf(secret.span)}\`${route}`,
    secret.is === "zone"
      ? "a bot may read a zone only if its seat can count the cards there: see that zone's `counted_by`"
      : "a bot may read what everyone sees, and its own secrets through `me`",
  );
}
