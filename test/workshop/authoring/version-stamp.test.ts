import { expect, it } from "vitest";
import { load } from "../../../dsl/load.ts";
import { versionStamp } from "../../../workshop/authoring/stamp/version-stamp.ts";
import { sourcesFrom } from "../../support/games.ts";

const YAML =
  "params: { goal: 9, pace: 1 }\nsets: { suit: [red, blue] }\ncards: { card: { ace: { count: 2 } } }\noutcomes: { done: }";
const RULES = "rule play:\n  if params.goal > params.pace: end with done";

const stamp = (parts = {}) => versionStamp(load(sourcesFrom({ yaml: YAML, rules: RULES, ...parts })));

it.each([
  ["comments and layout", { rules: "# Why.\nrule play:  # Now.\n  if params.goal>params.pace:\n    end with done" }],
  ["a description", { rules: RULES.replace("\n", '\n  "Race."\n') }],
  ["the order of parameters", { yaml: YAML.replace("goal: 9, pace: 1", "pace: 1, goal: 9") }],
  [
    "names and translations",
    { variants: ["cards: { card: { ace: { name: One } } }\ntexts: { suit.red: { it: rosso } }"] },
  ],
  ["looks and the kit", { variants: ["layout: { colours: { ace: red } }\nkit: { add: { coin: { count: 3 } } }"] }],
  ["a value set to what it was", { set: ["params.goal=9"] }],
])("a version's stamp is blind to %s", (_, parts) => {
  expect(stamp(parts)).toBe(stamp());
});

it("differs with each change to the rules, and not with the file that makes it", () => {
  const others = [
    { set: ["params.goal=8"] },
    { set: ["cards.card.ace.count=1"] },
    { yaml: YAML.replace("red, blue", "blue, red") },
    { rules: RULES.replace(">", ">=") },
    { variants: ["rules: |\n  before play: do nothing"] },
    { players: "3" },
  ];
  expect(new Set([{}, ...others].map(stamp)).size).toBe(others.length + 1);
  expect(stamp(others[0])).toBe(stamp({ yaml: YAML.replace("9", "8") }));
  expect(stamp()).toMatch(/^[\da-z]{6}$/);
});
