import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { isRuleFile, sourcesFrom } from "../../../../dsl/source/files.ts";
import { Game } from "../../../../interpreter/game.ts";
import { runScenarios } from "../../../../workshop/authoring/testing/scenarios.ts";
import { playOut } from "../../../../workshop/bots/seating.ts";
import { saveScenario, withRulesAdded } from "../../../../workshop/table/play/save-scenario.ts";

function rulesIn(folder, set: string[] = []) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(isRuleFile);
  const texts = Object.fromEntries(paths.map((path) => [path, readFileSync(`${folder}/${path}`, "utf8")]));
  return { texts: { ...texts, "mine.yaml": "name: Mine\n" }, game: "game.yaml", variants: ["mine.yaml"], set };
}

const statusOf = (rules, { id, written }) =>
  runScenarios(Game.from(sourcesFrom({ ...rules, texts: { ...rules.texts, "mine.yaml": written?.text } })), {
    only: (scenario) => scenario.id === id,
  }).map(({ status }) => status);

describe("a position saved as a scenario", () => {
  it.each(["rules", "test/fixtures/games"].flatMap((shelf) => readdirSync(shelf).map((id) => `${shelf}/${id}`)))(
    "passes for %s, early in a game and at its end",
    (folder) => {
      const rules = rulesIn(folder);
      const game = Game.from(sourcesFrom(rules));
      const match = playOut(game.start({ seed: 2 }));
      for (const position of [match.copy(1), match]) {
        const saved = saveScenario(rules, game, position, "mine.yaml");
        expect(saved.problem, saved.text).toBeUndefined();
        expect(saved.written?.text).toContain(position.result ? "expect outcome" : "is offered");
      }
    },
  );

  it("fails once the rules would play it otherwise, and takes a name that is free", () => {
    const rules = rulesIn("rules/pig");
    const game = Game.from(sourcesFrom(rules));
    const saved = saveScenario(rules, game, playOut(game.start({ seed: 2 })), "mine.yaml");
    expect(statusOf(rules, saved)).toEqual(["passed"]);
    expect(statusOf(rulesIn("rules/pig", ["params.goal=200"]), saved)).toEqual(["failed"]);
    const next = { ...rules, texts: { ...rules.texts, "mine.yaml": saved.written?.text ?? "" } };
    const again = Game.from(sourcesFrom(next));
    expect(saveScenario(next, again, again.start()).id).toBe("saved_position_2");
  });
});

describe("adding rules to a YAML file", () => {
  it.each([
    ["name: A # mine", "name: A # mine\nrules: |\n  one:\n    two\n"],
    ["rules: |\n    old\n# note\nname: A\n", "rules: |\n    old\n\n    one:\n      two\n# note\nname: A\n"],
    ["rules: |\r\n  old\r\n", "rules: |\r\n  old\r\n\r\n  one:\r\n    two\r\n"],
    ["rules: old\n", undefined],
    ["{ name: A }", undefined],
  ])("turns %j into %j", (before, after) => {
    expect(withRulesAdded(before, "one:\n  two\n")).toBe(after);
  });
});
