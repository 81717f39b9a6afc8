import { field, wordOf } from "../../data/yaml/data.ts";
import { described } from "../../data/yaml/localised.ts";
import { blank, builtin, callWith, formulaRoutine, give, not, unlistedSet, when } from "../../model/builders.ts";
import { unknownBeforePlay } from "../../model/constants.ts";
import type { Measure } from "../../model/game.ts";
import type { Expression, Local, Statement } from "../../model/program.ts";
import { describe, isMany, itemOf, listOf, NUMBER, PLAYER, TRUTH } from "../../model/types.ts";
import type { Checker } from "../context/checker.ts";
import { fit, quoted } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { outcomeField, winnersOf } from "../rules/endings.ts";
import { infer } from "../rules/expressions.ts";
import { formulaIn, phraseOf, usableEntries } from "../rules/yaml-values.ts";

export function declareOutcomes(checker: Checker): void {
  checker.game.outcomes = usableEntries(checker, "outcomes", "outcome").map(({ key, value }) => described(key, value));
}

/** The outcomes as a set of words, which only what is worked out at the end can speak of. A variable of that name comes first. */
function outcomeValue({ game: { outcomes, span }, variables }: Checker): Expression | undefined {
  if (variables.has("outcome")) return undefined;
  return builtin("outcome", [], itemOf(unlistedSet("outcome", span, outcomes)), span);
}

/** Gives `winners` its meaning, unless the game has a thing of that name. */
function bindWinners(scope: Scope, checker: Checker): void {
  if (checker.index.symbols.some(({ id, what }) => id === "winners" && !["metric", "label"].includes(what))) return;
  scope.bind("winners", builtin("winners", [], listOf(PLAYER), checker.game.span));
}

/** True counts as 1. */
function numberOrTruth(checker: Checker, value: Expression): Expression {
  return value.type.is === "truth" ? value : fit(checker, value, NUMBER);
}

function measures(
  checker: Checker,
  section: string,
  what: string,
  finish: (value: Expression) => Expression,
): Measure[] {
  const outcome = section === "invariants" ? undefined : outcomeValue(checker);
  return usableEntries(checker, section, what).map(({ key, value }) => {
    const scope = Scope.formula(checker, key.text);
    if (outcome) scope.bind("outcome", outcome);
    if (section !== "invariants") bindWinners(scope, checker);
    return {
      ...described(key, undefined),
      routine: formulaRoutine(key.text, finish(infer(phraseOf(checker, value), scope))),
    };
  });
}

/** With both, `player.score` and `score(player)` would be two different numbers. */
function reportSecondScore(checker: Checker): void {
  const [variable, sheet] = [checker.variables.get("score")?.name, checker.data.entries.get("scoring")];
  if (!variable || !sheet || checker.layerOf(variable.span.file) < checker.layerOf(sheet.key.span.file)) return;
  const hint = "call this one something else, such as `points`, and count it on a line under `scoring`";
  checker.fail(variable.span, "in a game with `scoring`, `score` is a player's total on its lines", hint);
}

function scoreLines(checker: Checker): Measure[] {
  reportSecondScore(checker);
  return usableEntries(checker, "scoring", "score line").flatMap(({ key, value }) => {
    const points = field(value, "points");
    if (!points && value.is === "map" && !checker.problems.isExcused("points"))
      checker.fail(key.span, `nothing says what \`${key.text}\` scores`, "give it `points`, a formula of `player`");
    if (!points) return [];
    const player: Local = { id: "player", span: key.span, type: PLAYER };
    const formula = fit(checker, formulaIn(checker, points, key.text, [player]), NUMBER);
    return [{ ...described(key, value), routine: formulaRoutine(key.text, formula, [player]) }];
  });
}

function aimOf(checker: Checker): Measure | undefined {
  const entry = checker.data.entries.get("aim");
  if (!entry || wordOf(entry.value)?.text === "none") return undefined;
  const { key, value } = entry;
  const player: Local = { id: "player", span: key.span, type: PLAYER };
  const scope = Scope.formula(checker, key.text, [player]);
  const outcome = outcomeValue(checker);
  if (outcome) scope.bind("outcome", outcome);
  bindWinners(scope, checker);
  const formula = numberOrTruth(checker, infer(phraseOf(checker, value), scope));
  return { ...described(key, undefined), routine: formulaRoutine(key.text, formula, [player]) };
}

/** An invariant of the parameters alone is a bound on them, so it is tested before set-up can trip over them. */
function boundsIn(invariants: readonly Measure[]): Statement[] {
  return invariants.flatMap(
    ({
      id,
      routine: {
        body: [only],
        span,
      },
    }) => {
      if (only?.is !== "return" || !only.value || unknownBeforePlay(only.value)) return [];
      const hint = "change the parameters, or the number of players";
      return when(not(only.value), [
        {
          is: "fail",
          message: (players) => `the invariant \`${id}\` does not hold with ${players} players`,
          hint,
          span,
        },
      ]);
    },
  );
}

/** Checks what is worked out at the end of a game, and the invariants. */
export function checkEndings(checker: Checker): void {
  const { game, score } = checker;
  const { span } = game;
  checker.checkOutcomes.body = game.outcomes.flatMap((outcome) => {
    const test = outcomeField(checker, outcome, "when");
    const winners = winnersOf(checker, outcome) ?? blank(listOf(PLAYER), outcome.span);
    const condition = test && fit(checker, formulaIn(checker, test, outcome.id), TRUTH);
    return condition ? when(condition, [{ is: "end", outcome, winners, span: outcome.span }]) : [];
  });
  game.metrics = measures(checker, "metrics", "metric", (value) => numberOrTruth(checker, value));
  game.labels = measures(checker, "labels", "label", (value) =>
    isMany(value.type)
      ? checker.fail(
          value.span,
          `${quoted(value)} is ${describe(value.type)}, but a label is a single value`,
          "pick one of them, or count them",
        )
      : value,
  );
  game.invariants = measures(checker, "invariants", "invariant", (value) => fit(checker, value, TRUTH));
  game.main.unshift(...boundsIn(game.invariants));
  game.scoring = scoreLines(checker);
  game.aim = aimOf(checker);
  score.parameters = [{ id: "player", span, type: PLAYER }];
  const items = game.scoring.map((line) => callWith(line.routine, score.parameters, line.span));
  score.body = [give(builtin("sum", [{ is: "list", items, type: listOf(NUMBER), span }], NUMBER, span))];
}
