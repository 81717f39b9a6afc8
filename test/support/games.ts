import { expect } from "vitest";
import { openGame } from "../../cli/files/locate.ts";
import { formatDiagnostic } from "../../dsl/source/diagnostic.ts";
import { filesFrom } from "../../dsl/source/files.ts";
import { Game } from "../../interpreter/game.ts";
import { runScenarios } from "../../workshop/authoring/testing/scenarios.ts";

/** Takes away the indentation that a text has from standing in a test. */
export function dedent(text) {
  const lines = text.replace(/^\n/, "").trimEnd().split("\n");
  const depth = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(depth)).join("\n")}\n`;
}

/** The sources of a small game: some YAML, some rules, and variants as YAML texts. */
export function sourcesFrom({ yaml = "", rules = "", variants = [] as string[], set = [] as string[], players = "2" }) {
  const texts = {
    "game.yaml": `format: 1\nplayers: ${players}\ninclude: [game.rules]\n${yaml && dedent(yaml)}`,
    "game.rules": rules && dedent(rules),
    ...Object.fromEntries(variants.map((text, index) => [`variant${index + 1}.yaml`, dedent(text)])),
  };
  return {
    files: filesFrom(texts),
    game: "game.yaml",
    variants: variants.map((_, index) => `variant${index + 1}.yaml`),
    set,
  };
}

export function gameFrom(parts) {
  return Game.from(sourcesFrom(parts));
}

/** A bundled game or a folder, as the interpreter has it. */
export function gameAt(game, { variants = [] as string[], set = {} } = {}) {
  return openGame({
    game,
    variants,
    set: Object.entries(set).map(([path, value]) => `${path}=${JSON.stringify(value)}`),
  });
}

export function expectScenariosToPass(game, only?) {
  const results = runScenarios(game, { only });
  expect(results.flatMap(({ diagnostic }) => (diagnostic ? formatDiagnostic(diagnostic) : []))).toEqual([]);
  return results;
}

/** A 95% interval's half is 1.96 standard errors; agreement is within four. */
export function expectNear(figure, known, what) {
  const error = (figure.high - figure.low) / 2 / 1.96;
  expect(
    Math.abs((figure.share ?? figure.mean) - known),
    `${what} is ${figure.share ?? figure.mean}, against ${known}`,
  ).toBeLessThanOrEqual(4 * error);
}
