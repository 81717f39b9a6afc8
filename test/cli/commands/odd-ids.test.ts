import { describe, expect, test } from "vitest";
import { check } from "../../dsl/mistakes-support.ts";
import { folderWith } from "../../support/command.ts";
import { dedent } from "../../support/games.ts";

/** Each `$sort` stands for one sort of id. Sorts in one group share their names, so they are tried one at a time. */
const GAME = dedent(`
  format: 1
  players: 2
  params: { $param: 2 }
  sets: { $set: [$word, other] }
  cards:
    $kind:
      $card: { count: params.$param, $column: 3 }
      plain: { count: 2, $column: 1 }
  tables:
    $table: { $row: { worth: 1 } }
  zones:
    $zone: { starts_with: every $kind, seen_by: everyone }
  variables:
    $variable: { start: 0 }
    mood: { type: $set, start: $word }
  outcomes:
    $outcome: { winners: first(players) }
  scoring:
    $line: { points: $variable }
  metrics: { $metric: $variable }
  labels: { $label: mood }
  invariants: { $invariant: $variable >= 0 }
  rules: |
    define $definition($parameter) = $parameter + $row.worth
    rule play:
      $rule(first(players))
      end with $outcome
    rule $rule(player):
      player chooses $choice from $zone where $choice is $card
      player chooses move:
        $option:
          let $local = $choice.$column
          $variable = $definition($local)
      announce "Got {$variable}." as $text
    scenario $scenario(ann, bob):
      expect $variable is 0
`);
const SORTS = [...new Set(GAME.match(/(?<=\$)\w+/g))];
const named = (sorts, id) => GAME.replace(/\$(\w+)/g, (_, sort) => (sorts.includes(sort) ? id : `my_${sort}`));

test.each(SORTS)("`constructor` is an ordinary name for a %s, and `__proto__` a plain error", (sort) => {
  expect(check({ texts: { "game.yaml": named([sort], "constructor") } }, 1)).toEqual([]);
  const text = named([sort], "__proto__");
  const [first] = check({ texts: { "game.yaml": text } }, 1).filter(({ severity }) => severity === "error");
  expect(first?.source).toContain("__proto__");
  expect(Object.keys(Object.prototype)).toEqual([]);
});

const ANYWHERE = ["param", "column", "outcome", "line", "metric", "label", "invariant", "option", "text", "scenario"];

describe.each([
  ["constructor", ["word", "kind", ...ANYWHERE]],
  ["constructor", ["zone", "set"]],
  ["constructor", ["card", "table"]],
  ["toJSON", ["variable", ...ANYWHERE]],
])("with `%s` as the id of %j", (id, sorts) => {
  const idOf = (sort) => (sorts.includes(sort) ? id : `my_${sort}`);

  test("a game is simulated, played and replayed, and its JSON has the ids", () => {
    const { run } = folderWith({ "game.yaml": named(sorts, id) });
    const figures = run(`simulate . --games 4 --set params.${idOf("param")}=3 --json`).json();
    expect(Object.entries(figures.outcomes)).toMatchObject([[idOf("outcome"), { count: 4 }]]);
    expect(Object.entries(figures.metrics)).toMatchObject([[idOf("metric"), { mean: 3 + 1 }]]);
    expect(JSON.stringify(figures.labels)).toBe(`{"${idOf("label")}":{"${idOf("word")}":4}}`);
    const played = run("play . --seed 1 --save played.json", ["1", "1", ""]);
    expect(played.stdout + played.stderr).toContain("Got 4.");
    expect(played.stdout).not.toMatch(/native code|\[object|undefined/);
    expect(run("replay played.json --json").stdout).toContain(`"outcome": "${idOf("outcome")}"`);
  });
});

test.each(["--variant constructor", "--set __proto__.polluted=1", "--set params.__proto__=1", "--bots constructor"])(
  "`simulate %s` is a plain error",
  (flags) => {
    const { status, stderr } = folderWith().run(`simulate pig --games 1 ${flags}`);
    expect(stderr).toMatch(/^error: .*(?:constructor|__proto__)/);
    expect(status).not.toBe(0);
  },
);
