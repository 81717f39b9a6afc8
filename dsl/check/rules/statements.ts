import { call, run, when } from "../../model/builders.ts";
import type { Statement, StatementOf } from "../../model/program.ts";
import { elementOf, isMany, NUMBER, TRUTH } from "../../model/types.ts";
import { type Span, textOf } from "../../source/spans.ts";
import {
  isScenarioSentence,
  type Phrase,
  type ScenarioSentence,
  type Sentence,
  type SentenceOf,
} from "../../syntax/tree.ts";
import { fit, quoted } from "../context/coercion.ts";
import { refuse, type Scope } from "../context/scope.ts";
import { typeNamed } from "../context/type-names.ts";
import { reportLetShadowing, reportStepShadowing } from "../lints/shadowing.ts";
import { checkAddOrRemove, checkChange, checkSwap } from "./assignments.ts";
import { checkMove, checkShow } from "./card-steps.ts";
import { checkAtOnce, checkChoice } from "./choices.ts";
import { checkEnd } from "./endings.ts";
import { arithmetic, audienceOf, expect, infer } from "./expressions.ts";
import { checkFollow } from "./follow.ts";
import { sourceOf } from "./lists.ts";
import { checkShorthand, isShorthand } from "./shorthands.ts";
import { checkText } from "./texts.ts";

export function checkBlock(sentences: readonly Sentence[], scope: Scope): Statement[] {
  const inside = scope.inner();
  return sentences.flatMap((sentence) => checkSentence(sentence, inside));
}

export function checkSentence(sentence: Sentence, scope: Scope): Statement[] {
  if (isShorthand(sentence)) return checkShorthand(sentence, scope);
  if (isScenarioSentence(sentence)) return refuseScenarioStep(sentence, scope);
  const { span } = sentence;
  const { checker } = scope;
  switch (sentence.is) {
    case "broken":
      checkBlock(sentence.body, scope.loop());
      return [{ is: "broken", span }];
    case "description":
      return refuse(
        scope,
        span,
        "a text on its own describes a rule, and goes on the rule's first line",
        "to say it in play, put `announce` before it",
      );
    case "phrase":
      return checkCallStep(sentence.phrase, scope);
    case "let":
      return checkLet(sentence, scope);
    case "assign":
      return checkChange(infer(sentence.target, scope), scope, span, (old) =>
        sentence.operator === "="
          ? infer(sentence.value, scope, old.type)
          : arithmetic(sentence.operator === "+=" ? "+" : "-", old, sentence.value, scope, span),
      );
    case "add":
    case "remove":
      return checkAddOrRemove(sentence, scope);
    case "swap":
      return checkSwap(sentence, scope);
    case "if":
      return when(
        expect(sentence.condition, scope, TRUTH),
        checkBlock(sentence.body, scope),
        checkBlock(sentence.otherwise, scope),
      );
    case "else":
      return refuse(
        scope,
        span,
        "this `else` has no `if`",
        "start it on a line of its own, under the `if` that it belongs to",
      );
    case "for each": {
      const { binder } = sentence;
      const source = sourceOf(binder, scope, "in");
      reportStepShadowing(binder.name, scope);
      const inside = scope.loop();
      const local = inside.declare(binder.name, elementOf(source.type));
      return [
        {
          is: "for",
          local,
          source,
          body: when(binder.where && expect(binder.where, inside, TRUTH), checkBlock(sentence.body, inside)),
          span,
        },
      ];
    }
    case "stop repeating":
      return scope.inLoop
        ? [{ is: "break", span }]
        : refuse(scope, span, "nothing is being repeated here", "to leave the rule, write `stop`");
    case "stop":
      return checkStop(scope, span);
    case "return":
      return checkReturn(sentence, scope);
    case "check outcomes":
      return scope.permits("change", span, "end the game") ? [run(call(checker.checkOutcomes, [], span))] : [];
    case "end with":
      return checkEnd(sentence, scope);
    case "say": {
      const audience = audienceOf("to" in sentence ? sentence.to : undefined, scope);
      const text = checkText(
        sentence.text,
        scope,
        checker.freshName(`${scope.frame.id}.${sentence.name?.text ?? "announcement"}`),
      );
      return scope.permits("change", span, "say anything") ? [{ is: "say", text, audience, span }] : [];
    }
    case "move":
      return scope.permits("change", span, "move cards") ? checkMove(sentence, scope) : [];
    case "show":
      return scope.permits("change", span, "show cards") ? checkShow(sentence, scope) : [];
    case "choose":
      return checkChoice(sentence, scope);
    case "at once":
      return checkAtOnce(sentence, scope);
    case "follow":
      return scope.permits("change", span, "follow a table") ? checkFollow(sentence, scope) : [];
    case "at":
    case "pick":
    case "prefer":
    case "weigh":
      return refuse(scope, span, `\`${sentence.is}\` can only be a line of a bot`, "in a rule, a player `chooses`");
  }
}

function refuseScenarioStep({ is, span }: ScenarioSentence, scope: Scope): Statement[] {
  const hint = is === "picks" ? "in a rule, a player `chooses`" : "move it to a scenario, outside any `if` or loop";
  scope.checker.problems.skipped(textOf(span));
  return refuse(scope, span, `\`${is.split(" ")[0]}\` can only be a step of a scenario`, hint);
}

function checkCallStep(phrase: Phrase, scope: Scope): Statement[] {
  const value = infer(phrase, scope);
  if (value.type.is === "unknown") return [{ is: "broken", span: phrase.span }];
  if (value.is === "call" && value.routine.is === "rule") return [run(value)];
  if (phrase.is === "draw") {
    const zone = textOf(phrase.of.span);
    const fix = `write \`deal from ${zone} to …\`; to put it out of play, \`remove top of ${zone} from ${zone}\``;
    return refuse(scope, phrase.span, "this takes a card, and does not say where it goes", fix);
  }
  const isComparison = phrase.is === "binary" && phrase.operator === "is";
  const hint = isComparison
    ? "to give it that value, write `=` in place of `is`"
    : scope.frame.gives
      ? "to give it as the answer, put `return` before it"
      : "keep it with `let`, or use it in a step";
  return refuse(scope, phrase.span, `${quoted(value)} works something out, and nothing is done with it`, hint);
}

function checkLet({ name, type, value: phrase, span }: SentenceOf<"let">, scope: Scope): Statement[] {
  const { checker } = scope;
  const written = type && typeNamed(checker, type);
  let value = written ? expect(phrase, scope, written) : infer(phrase, scope);
  if (!written && value.type.is === "nothing") value = fit(checker, value, NUMBER);
  if (!written && elementOf(value.type).is === "none") {
    const example = isMany(value.type) ? "list of player = []" : "player = none";
    value = checker.fail(
      name.span,
      `nothing says what sort of thing \`${name.text}\` will hold`,
      `write its type, as in \`let ${name.text}: ${example}\``,
    );
  }
  reportLetShadowing(name, scope);
  return [{ is: "let", local: scope.declareLet(name, written ?? value.type), value, span }];
}

function checkStop(scope: Scope, span: Span): Statement[] {
  if (scope.frame.gives)
    return refuse(scope, span, "this must give a value, so it cannot just `stop`", "write `return` and the value");
  if (!scope.inAtOnce) return [{ is: "return", span }];
  const message = "this would leave the rule before the later players' choices are carried out";
  return refuse(scope, span, message, "put this player's remaining steps under an `if`, or in a rule of their own");
}

function checkReturn({ value: phrase, span }: SentenceOf<"return">, scope: Scope): Statement[] {
  const { gives, returns } = scope.frame;
  if (!gives) return refuse(scope, span, "nothing is waiting for a value from here", "to leave early, write `stop`");
  const value = infer(phrase, scope, gives.result.is === "nothing" ? undefined : gives.result);
  if (value.type.is === "nothing")
    return refuse(scope, value.span, `${quoted(value)} gives no value to return`, "call it on a line of its own");
  // The first answer stands in until all are known, so that a definition can use itself after its simple case.
  if (gives.result.is === "nothing" && elementOf(value.type).is !== "none") gives.result = value.type;
  const statement: StatementOf<"return"> = { is: "return", value, span };
  returns.push(statement);
  return [statement];
}
