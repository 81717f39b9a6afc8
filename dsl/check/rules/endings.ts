import { type Data, field } from "../../data/yaml/data.ts";
import { blank } from "../../model/builders.ts";
import type { Described } from "../../model/game.ts";
import type { Expression, Statement } from "../../model/program.ts";
import { listOf, PLAYER } from "../../model/types.ts";
import type { Name } from "../../source/spans.ts";
import type { SentenceOf } from "../../syntax/tree.ts";
import { Checker } from "../context/checker.ts";
import { fitSeveral } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { expectSeveral } from "./expressions.ts";
import { formulaIn } from "./yaml-values.ts";

export function outcomeNamed(checker: Checker, name: Name): Described | undefined {
  const { outcomes } = checker.game;
  const outcome = outcomes.find(({ id }) => id === name.text);
  if (outcome) checker.mention(name, outcome);
  else checker.noSuch(name, "outcome", outcomes);
  return outcome;
}

export function outcomeField(checker: Checker, outcome: Described, key: string): Data | undefined {
  return field(field(field(checker.data, "outcomes"), outcome.id), key);
}

export function winnersOf(checker: Checker, outcome: Described): Expression | undefined {
  const data = outcomeField(checker, outcome, "winners");
  return data && fitSeveral(checker, formulaIn(checker, data, outcome.id, [], PLAYER), PLAYER);
}

export function checkEnd({ outcome: name, winners, span }: SentenceOf<"end with">, scope: Scope): Statement[] {
  const { checker } = scope;
  const outcome = outcomeNamed(checker, name);
  const listed = winners && expectSeveral(winners, scope, PLAYER);
  if (!outcome || !scope.permits("change", span, "end the game")) return [{ is: "broken", span }];
  return [{ is: "end", outcome, winners: listed ?? winnersOf(checker, outcome) ?? blank(listOf(PLAYER), span), span }];
}
