import { both, builtin, formulaRoutine, number, truth, valueOf } from "../../model/builders.ts";
import { unknownBeforePlay } from "../../model/constants.ts";
import type { Choice, ScriptedBot, Tactic } from "../../model/game.ts";
import type { Expression, Local } from "../../model/program.ts";
import { isCard, NUMBER, PLAYER, TRUTH } from "../../model/types.ts";
import { LARGEST_NUMBER } from "../../source/limits.ts";
import { spellingHint } from "../../source/wording.ts";
import {
  type Phrase,
  type RoutineDeclaration,
  type Sentence,
  type SentenceOf,
  splitDescription,
} from "../../syntax/tree.ts";
import type { Checker } from "../context/checker.ts";
import { fitOrdered } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { reportSecretReads } from "../lints/bot-secrets.ts";
import { reportUnknownChoice } from "../rules/choices.ts";
import { expect, expectSeveral, infer } from "../rules/expressions.ts";
import { onKnownCards } from "../rules/known-cards.ts";

/** The lines of a bot for one choice. */
class TacticChecker {
  private readonly me: Local;
  private readonly option: Local;
  private readonly parameters: Local[];
  /** Without the chosen name, and with it. */
  private readonly general: Scope;
  private readonly particular: Scope;

  constructor(
    private readonly checker: Checker,
    bot: string,
    private readonly choice: Choice,
  ) {
    const { span, prompt } = choice;
    const told = choice.told.flatMap((id, index): Local[] =>
      id === undefined ? [] : [{ id, span, type: prompt?.holes[index] ?? NUMBER }],
    );
    this.me = { id: "me", span, type: PLAYER };
    this.option = { id: choice.noun, span, type: choice.type };
    this.parameters = [this.me, this.option, ...told];
    this.general = Scope.of(checker, { id: bot, what: "a bot" }, "read", [this.me, ...told]);
    this.particular = this.general.inner();
    if (choice.type.is !== "nothing") this.particular.add(this.option);
  }

  private wordOf(phrase: Phrase): number | undefined {
    const word = this.choice.words.findIndex(({ id }) => phrase.is === "name" && id === phrase.name.text);
    return word < 0 ? undefined : word;
  }

  /** Reports a line about values, at a menu that has only words. */
  private hasValues(phrase: Phrase): boolean {
    const { checker, choice } = this;
    if (choice.type.is !== "nothing") return true;
    const words = choice.words.map(({ id }) => id);
    if (phrase.is === "name")
      checker.unknown(phrase.name, `\`${choice.id}\` has no option called \`${phrase.name.text}\``, () =>
        spellingHint(phrase.name.text, words),
      );
    else
      checker.fail(
        phrase.span,
        `the options of \`${choice.id}\` are words, and this is not one of them`,
        `write it like \`pick ${words[0]} when …\``,
      );
    return false;
  }

  private rating({
    is,
    phrase,
    when,
    span,
  }: SentenceOf<"pick" | "prefer" | "weigh">): { word?: number; value: Expression; among?: Expression } | undefined {
    const { checker, choice, general, particular } = this;
    if (when && is !== "pick")
      return void checker.fail(when.span, `\`${is}\` takes no \`when\``, "use `if … then … else …` in its formula");
    if (is === "prefer") {
      if (!this.hasValues(phrase)) return undefined;
      const value = fitOrdered(checker, infer(phrase, particular));
      return { value: isCard(value.type) ? builtin("face", [value], value.type, value.span) : value };
    }
    const [subject, weight] =
      is === "weigh" && phrase.is === "selection" && !phrase.where
        ? [phrase.subject, phrase.by[0]]
        : [phrase, undefined];
    if (is === "weigh" && !weight)
      return void checker.fail(span, "this does not say how much", "write it like `weigh bet by 3`");
    const word = this.wordOf(subject);
    if (word !== undefined)
      return {
        word,
        value: weight ? expect(weight, general, NUMBER) : when ? expect(when, general, TRUTH) : truth(true, span),
      };
    if (!this.hasValues(subject)) return undefined;
    const isEach = subject.is === "name" && subject.name.text === choice.noun;
    const among = isEach ? undefined : expectSeveral(subject, general, choice.type);
    const listed = among ? builtin("contains", [among, valueOf(this.option)], TRUTH, span) : truth(true, span);
    if (weight)
      return {
        value: {
          is: "if",
          condition: listed,
          yes: expect(weight, particular, NUMBER),
          no: number(1, span),
          type: NUMBER,
          span,
        },
      };
    const condition = when && expect(when, particular, TRUTH);
    // The condition may be what makes it safe to work the list out, unless that is fixed.
    if (!among || unknownBeforePlay(among)) return { value: both(condition, listed) };
    return { value: condition ? both(listed, condition) : listed, among };
  }

  check(sentence: Sentence): Tactic[] {
    const { checker } = this;
    const { is, span } = sentence;
    if (is === "broken") return [];
    if (is !== "pick" && is !== "prefer" && is !== "weigh") {
      checker.fail(
        span,
        "a bot only narrows down its options",
        "start this line with `pick`, `prefer` or `weigh`, and work things out with `define`",
      );
      return [];
    }
    const rating = this.rating(sentence);
    if (!rating) return [];
    checker.finishQueue();
    reportSecretReads(checker, rating.value, this.me);
    // An option that cannot be rated for want of a card weighs the usual 1, and is the last to be preferred.
    const unrated = is === "weigh" ? 1 : rating.value.type.is === "number" ? -LARGEST_NUMBER : 0;
    return [
      {
        is,
        span,
        word: rating.word,
        among: rating.among,
        rating: formulaRoutine(this.choice.id, onKnownCards(rating.value, this.me, unrated), this.parameters),
      },
    ];
  }
}

export function checkBot(checker: Checker, { name, parameters, body }: RoutineDeclaration): ScriptedBot {
  const bot: ScriptedBot = { id: name.text, span: name.span, tactics: new Map() };
  checker.declare("bot", name);
  if (["random", "search", "human"].includes(name.text))
    checker.fail(name.span, `\`${name.text}\` already means something among the bots`, "pick another name");
  if (parameters[0]) checker.fail(parameters[0].name.span, "a bot takes nothing in brackets", "its own player is `me`");
  for (const sentence of splitDescription(body).steps) {
    if (sentence.is !== "at") {
      if (sentence.is !== "broken")
        checker.fail(
          sentence.span,
          "this does not say which choice it is for",
          "put it under a line such as `at turn.move:`",
        );
      continue;
    }
    const choices = checker.game.choices.filter(({ id }) => id === sentence.choice.text);
    if (choices.length === 0 && !checker.rules.routines.get(sentence.choice.text.split(".")[0] ?? "")?.replaces)
      reportUnknownChoice(checker, sentence.choice);
    for (const choice of choices) {
      const lines = new TacticChecker(checker, name.text, choice);
      bot.tactics.set(choice, [
        ...(bot.tactics.get(choice) ?? []),
        ...sentence.body.flatMap((line) => lines.check(line)),
      ]);
    }
  }
  return bot;
}
