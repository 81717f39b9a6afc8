import { call, constant, formulaRoutine, glueRule, run } from "../../model/builders.ts";
import type { Scenario, ScenarioStep, Wanted } from "../../model/game.ts";
import type { Expression, Routine } from "../../model/program.ts";
import { NUMBER, PLAYER, TRUTH } from "../../model/types.ts";
import { textOf } from "../../source/spans.ts";
import { capitalised, spaced } from "../../source/wording.ts";
import {
  isScenarioSentence,
  type Phrase,
  type RoutineDeclaration,
  type Sentence,
  splitDescription,
  type Template,
} from "../../syntax/tree.ts";
import type { Checker } from "../context/checker.ts";
import { fitList } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { isDomainName } from "../context/type-names.ts";
import { outcomeNamed } from "../rules/endings.ts";
import { expect, expectCards, expectSeveral, infer } from "../rules/expressions.ts";
import { needsContext } from "../rules/references.ts";
import { checkSentence } from "../rules/statements.ts";

function plainText(checker: Checker, { pieces, holes: [hole] }: Template): string {
  if (hole) checker.fail(hole.span, "a scenario's texts are taken word for word, with no `{ }`", "write out the words");
  return pieces.join("");
}

/** `ann chooses rose` asks a new question, where it was meant to answer one. */
function withoutChoiceForAnswer(sentence: Sentence, checker: Checker): Sentence {
  if (sentence.is !== "choose" || sentence.menu || sentence.binder.source) return sentence;
  const { chooser, binder, span } = sentence;
  if (isDomainName(checker, binder.name.text)) return sentence;
  const hint = `to answer one, write \`${textOf(chooser.span)} picks ${binder.name.text}\``;
  checker.fail(span, "`chooses` asks a player a question", hint);
  return { is: "broken", span, body: [] };
}

/** Each step is a routine of its own, so that one can run while the game waits for a player inside another. */
function checkStep(sentence: Sentence, scope: Scope, routines: Routine[]): ScenarioStep {
  const { checker, frame } = scope;
  const { span } = sentence;
  const reading = scope.limited("read", "an expectation");
  const listed = (routine: Routine): Routine => {
    routines.push(routine);
    return routine;
  };
  if (!isScenarioSentence(sentence)) return { is: "run", routine: listed(checkRun(sentence, scope)), span };
  const routineOf = (value: Expression): Routine =>
    listed(formulaRoutine(frame.id, value.type.is === "zone" ? fitList(checker, value) : value));
  const player = (phrase: Phrase): Routine => routineOf(expect(phrase, reading, PLAYER));
  const named = (phrase: Phrase): Wanted =>
    phrase.is === "name" &&
    (needsContext(phrase, scope) ||
      (!scope.find(phrase.name.text) && checker.routines.get(phrase.name.text)?.routine.is === "rule"))
      ? { is: "word", word: phrase.name.text, span: phrase.span }
      : { is: "value", value: routineOf(infer(phrase, reading)), span: phrase.span };
  // In quotes, an option or a result goes by its id in records, such as "guard#2".
  const wanted = (phrase: Phrase): Wanted =>
    phrase.is === "text" ? { is: "word", word: textOf(phrase.span).slice(1, -1), span: phrase.span } : named(phrase);
  switch (sentence.is) {
    case "picks":
    case "expect offered":
      return { is: sentence.is, player: player(sentence.player), options: sentence.options.map(wanted), span };
    case "chance gives":
      return { is: "chance gives", results: sentence.results.map(wanted), span };
    case "expect": {
      const condition = expect(sentence.condition, reading, TRUTH);
      const left =
        condition.is === "compare"
          ? condition.left
          : condition.is === "builtin" && condition.name === "equal"
            ? condition.args[0]
            : undefined;
      const subject = left && sentence.condition.is === "binary" ? routineOf(left) : undefined;
      return { is: "expect", routine: routineOf(condition), subject, span };
    }
    case "clear logs":
      return sentence;
    case "expect known":
      return {
        is: "expect known",
        player: player(sentence.player),
        wanted: sentence.wanted,
        cards: routineOf(expectCards(sentence.cards, reading)),
        span,
      };
    case "expect asked":
      return { is: "expect asked", player: player(sentence.player), wanted: sentence.wanted, span };
    case "expect told":
      return {
        is: "expect told",
        player: player(sentence.player),
        wanted: sentence.wanted,
        text: plainText(checker, sentence.text),
        span,
      };
    case "expect chance":
      return {
        is: "expect chance",
        result: wanted(sentence.result),
        ways: routineOf(expect(sentence.ways, reading, NUMBER)),
        outOf: routineOf(expect(sentence.outOf, reading, NUMBER)),
        span,
      };
    case "expect outcome":
      if (!("outcome" in sentence)) return sentence;
      return {
        is: "expect outcome",
        outcome: outcomeNamed(checker, sentence.outcome),
        winners: sentence.winners && routineOf(expectSeveral(sentence.winners, reading, PLAYER)),
        span,
      };
  }
}

/** A step of the rules, whose names last for the rest of the scenario. */
function checkRun(sentence: Sentence, scope: Scope): Routine {
  const { checker, frame } = scope;
  const { span } = sentence;
  const body = checkSentence(withoutChoiceForAnswer(sentence, checker), scope);
  const [first] = body;
  const isPlay = first?.is === "do" && first.value.is === "call" && first.value.routine.id === "play";
  if (isPlay) body.push(run(call(checker.checkOutcomes, [], span)));
  for (const statement of body) {
    if (statement.is === "let") statement.local.shared = true;
    if (statement.is === "choose" && statement.values) statement.values.local.shared = true;
  }
  return glueRule(frame.id, span, { body });
}

function checkScenario(checker: Checker, { name, parameters, body }: RoutineDeclaration): Scenario {
  const scope = Scope.of(checker, { id: name.text, what: "a scenario" }, "change");
  checker.declare("scenario", name);
  if (parameters.length === 0)
    checker.fail(
      name.span,
      "this scenario does not name its players",
      `name one for each seat, as in \`scenario ${name.text}(ann, bob):\``,
    );
  parameters.forEach((parameter, seat) =>
    scope.bind(parameter.name.text, constant(seat + 1, PLAYER, parameter.name.span)),
  );
  const { description, steps: sentences } = splitDescription(body);
  const about = description ? plainText(checker, description) : capitalised(spaced(name.text));
  const routines: Routine[] = [];
  const steps = sentences.map((sentence) => checkStep(sentence, scope, routines));
  if (!checker.problems.hasErrors && !steps.some((step) => step.is.startsWith("expect"))) {
    checker.problems.warning(
      name.span,
      "this scenario expects nothing",
      "end it with what must follow, as in `expect ann.coins is 3`",
    );
  }
  return {
    id: name.text,
    span: name.span,
    about,
    seats: parameters.map((parameter) => capitalised(parameter.name.text)),
    steps,
    routines,
  };
}

export function checkScenarios(checker: Checker): Scenario[] {
  const { rules, waivers } = checker;
  const checked = new Map(
    [...rules.scenarios.values()].map((declaration) => [
      declaration,
      waivers.within(declaration, () => checkScenario(checker, declaration)),
    ]),
  );
  checker.finishQueue();
  const moot = waivers.moot();
  return [...checked].map(([declaration, scenario]) => ({ ...scenario, isMoot: moot.has(declaration) }));
}
