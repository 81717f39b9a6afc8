import { describe, expect, test } from "vitest";
import { completion } from "../../../dsl/editor/completion.ts";
import { hover } from "../../../dsl/editor/hover.ts";
import { Problems } from "../../../dsl/source/problems.ts";
import { wholeFile } from "../../../dsl/source/spans.ts";
import type { StepDeclaration } from "../../../dsl/steps/declaration.ts";
import { flattened, parsePattern } from "../../../dsl/steps/pattern.ts";
import { PATTERNS, RULE_STEPS, STEPS } from "../../../dsl/steps/steps.ts";
import { Parser } from "../../../dsl/syntax/parser.ts";
import { inTurn } from "../editor/cursor.ts";
import { check, tiny } from "../mistakes-support.ts";

const GAME = `
  cards:
    card:
      joker: { points: 1, cost: 1, count: 9 }
  tables:
    combat:
      given: [player]
      always: { then: do nothing }
  zones:
    deck: { starts_with: every card, seen_by: everyone }
    discards: { seen_by: everyone }
    box: { seen_by: everyone }
    hand: { per: player, seen_by: everyone }
  variables:
    pot: { start: 0 }
    coins: { per: player, start: 0 }
    dealer: { type: player }
    living: { start: players }
    dice: { start: [1, 1] }
`;

/** What an example cannot do without, by its keyword. */
const SETTINGS: Record<string, (example: string) => string> = {
  "else if": (example) => `if pot > 10: do nothing\n${example}`,
  else: (example) => `if pot > 10: do nothing\n${example}`,
  "at once for each": (example) => example.replace("do nothing", "player chooses gift from deck"),
};

function examplesOf(steps: Record<string, StepDeclaration>) {
  return Object.entries(steps).flatMap(([keyword, { is = keyword, help }]) =>
    help.map(([example]) => ({ keyword, is, example: example.replace(/:$/, ": do nothing") })),
  );
}

describe("a step's declaration", () => {
  test.each(PATTERNS)("starts the pattern of $keyword with that keyword", ({ keyword, step }) => {
    expect(`${step.pattern} `.startsWith(`${keyword} `)).toBe(true);
  });

  test.each(examplesOf(STEPS).filter(({ is }) => is !== "else"))(
    "reads $example as its own step",
    ({ is, example }) => {
      const problems = new Problems();
      const sentences = new Parser(problems).sentences(wholeFile({ path: "", text: example }));
      expect(problems.list()).toEqual([]);
      expect(sentences).toMatchObject([{ is }]);
    },
  );

  test.each(examplesOf(RULE_STEPS))("has $example as a correct step of a rule", ({ keyword, example }) => {
    const steps = (SETTINGS[keyword]?.(example) ?? example).replaceAll("\n", "\n    ");
    const ending = keyword === "return" ? "\n  return 0" : "";
    const rules = `rule play:\n  end with done\nrule turn(player):\n  for each card in deck:\n    ${steps}${ending}`;
    const { texts } = tiny(GAME, rules);
    texts["game.yaml"] = texts["game.yaml"].replace("  done:\n", "  done:\n  draw:\n  victory:\n");
    expect(check({ texts }, 0).filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test("gives an editor its wording, its example and its sentence", () => {
    const snippets = completion(...inTurn("‸")).offers.map(({ snippet }) => snippet);
    expect(snippets).toEqual(
      expect.arrayContaining(["while ${1:condition}:\n\t$0", "let ${1:name} = ${2:value}", 'announce "${1:text}"']),
    );
    expect(hover(...inTurn("fol‸low spell"))).toMatchObject({
      about: "Runs the first row that matches in a table.",
      facts: [["example", "follow combat(player)"]],
    });
  });
});

test("a pattern is made of keywords, slots, and parts that may be left out", () => {
  const parts = parsePattern("turn [<count:number> of] <cards> face up");
  expect(parts.map(({ is }) => is)).toEqual(["keyword", "optional", "slot", "keyword"]);
  expect(flattened(parts)).toEqual([
    { is: "keyword", text: "turn" },
    { is: "slot", field: "count", kind: "number" },
    { is: "keyword", text: "of" },
    { is: "slot", field: "cards", kind: "formula" },
    { is: "keyword", text: "face up" },
  ]);
});
