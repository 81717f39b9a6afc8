import { expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { versionStamp } from "../../../workshop/authoring/stamp/version-stamp.ts";
import { expectScenariosToPass, gameFrom, sourcesFrom } from "../../support/games.ts";

const GAME = {
  yaml: "outcomes: { done: }",
  rules: `
    rule play:
      turn(players[1])
      end with done
    rule turn(player):
      player chooses pace from 1..3, or passes
  `,
};
const withRules = (rules) => ({ ...GAME, variants: [`rules: |\n  ${rules.replaceAll("\n", "\n  ")}`] });

test.each([
  ["forbid turn.pace when pace is 2", "", "1, 3, pass"],
  ["forbid turn.pace when pace > 0, if possible", "", "1, 2, 3, pass"],
  ["forbid turn.pace to be pass", "", "1, 2, 3"],
  ["allow turn.pace to be 5", "", "1, 2, 3, 5, pass"],
  ["allow turn.pace to be rest", '\n  announce "Phew."', "1, 2, 3, pass, rest"],
])("a description changes neither the options nor the stamp of `%s`", (line, steps, offered) => {
  const described = `${line}:\n  "So it is."\n  "For everyone."${steps}`;
  const scenario = `\nscenario offers(ann, bob):\n  turn(ann)\n  expect ann is offered ${offered}\n  ann picks 1`;
  const game = gameFrom(withRules(described + scenario));
  expect(game.warnings).toEqual([]);
  expect(expectScenariosToPass(game)).toMatchObject([{ status: "passed" }]);
  const [stamp, bare] = [described, line + (steps && `:${steps}`)].map((rules) =>
    versionStamp(load(sourcesFrom(withRules(rules)))),
  );
  expect(stamp).toBe(bare);
});

test("steps under a `forbid` are reported", () => {
  const { diagnostics } = load(sourcesFrom(withRules('forbid turn.pace to be pass:\n  announce "No."')));
  expect(diagnostics).toMatchObject([
    { message: "a `forbid` only takes options away, so this step never happens", line: 3 },
  ]);
});
