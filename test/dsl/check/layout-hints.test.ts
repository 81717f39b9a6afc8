import { describe, expect, test } from "vitest";
import { sourcesOf } from "../../../cli/files/locate.ts";
import { load } from "../../../dsl/load.ts";
import { Game } from "../../../interpreter/game.ts";
import { dedent, sourcesFrom } from "../../support/games.ts";
import { randomPlay } from "../../support/scenes.ts";

const GAME = dedent(`
  params: { target: 9 }
  sets:
    suit: [cups, coins]
  cards:
    card:
      knave: { suit: cups, power: 1 }
      cups: { suit: coins, power: 2, bonus: score }
  zones:
    deck: { starts_with: every card, seen_by: everyone }
  variables:
    score: { start: 0 }
    spare: { start: 0 }
  outcomes:
    done: { when: score >= 0 }
`);
const RULES = "rule play:\n  score = (top of deck).power + (top of deck).bonus";
/** Stands just before the character that a message must point at. */
const MARK = "‸";

function loaded(layout, ...variants) {
  const yaml = `${GAME}layout:\n  ${layout.replaceAll("\n", "\n  ")}\n`;
  const sources = sourcesFrom({ yaml: yaml.replace(MARK, ""), rules: RULES, variants });
  const lines = sourcesFrom({ yaml }).files.read("game.yaml")!.split("\n");
  const line = lines.findIndex((each) => each.includes(MARK));
  return { ...load(sources), marked: { line: line + 1, column: (lines[line]?.indexOf(MARK) ?? 0) + 1 } };
}

function looksOf({ hints }) {
  return Object.fromEntries([...hints.looks].map(([{ id, kind }, look]) => [kind ? `${kind.id}.${id}` : id, look]));
}

describe("a mistake in the layout gets one message, where it was made", () => {
  test.each([
    ["colours: { cups: ‸gren }", "`gren` is not a colour", "did you mean `green`?"],
    ['colours: { cups: ‸"url(//x)" }', "`url(//x)` is not a colour", "a code in quotes"],
    ['colours: { cups: ‸"#fff;top:0" }', "is not a colour", "a code in quotes"],
    ["colours: { players: [red, ‸bleu] }", "`bleu` is not a colour", "did you mean `blue`?"],
    ["colours: { cups: ‸[red, blue] }", "`cups` takes one colour", "only `players`"],
    ["colours: { ‸knaev: red }", "nothing called `knaev`", "did you mean `knave`?"],
    ["symbols: { cups: ‸goblet }", "a symbol is one to three characters", "such as"],
    ["faces: { ‸cards: [power] }", "no kind of card or table called `cards`", "did you mean `card`?"],
    ["faces: { card: [‸powr] }", "`card` has no column called `powr`", "did you mean `power`?"],
    ["faces: { card: [‸bonus] }", "`bonus` is worked out during play", "`about`"],
    ["drawn_as: { ‸scoer: track }", "called `scoer`", "did you mean `score`?"],
    ["drawn_as: { score: ‸trak }", "`score` cannot be drawn as `trak`", "did you mean `track`?"],
    ["drawn_as: { deck: ‸track }", "`deck` cannot be drawn as `track`", "use `stack`, `fan` or `nothing`"],
    ["drawn_as: { score: ‸in play }", "`score` cannot be drawn as `in play`", "true or false, `per: player`"],
    ["drawn_as: { ‸score: { goal: 3 } }", "nothing says how to draw `score`", "add `as`"],
    ["drawn_as: { score: { as: dice, ‸goal: 3 } }", "`goal` means nothing for `dice`", "`track` or `cubes`"],
    ["drawn_as: { score: { as: track, goal: params.‸targte } }", "`targte`", "did you mean `target`?"],
    ["drawn_as: { score: { as: track, goal: ‸spare } }", "goal", ""],
    ["drawn_as: { card: { as: cubes, worth: ‸suit } }", "`suit` is a suit", "a column of numbers"],
    ["drawn_as: { suit: { as: row, hide_empty: ‸maybe } }", "`hide_empty` is true or false", "hide_empty: true"],
    ["‸colors: { cups: red }", "`colors`", "did you mean `colours`?"],
  ])("%s", (layout, message, hint) => {
    const { diagnostics, marked } = loaded(layout);
    expect(diagnostics).toMatchObject([
      { severity: "error", message: expect.stringContaining(message), hint: expect.stringContaining(hint), ...marked },
    ]);
  });

  test("a colour's code without quotes, which YAML takes for a comment", () => {
    expect(loaded("colours:\n  cups: #ff0000").diagnostics).toMatchObject([
      { severity: "error", hint: expect.stringMatching(/quotes|"#/) },
    ]);
  });
});

describe("hints", () => {
  test("colour everything of that name, unless a fuller name says otherwise", () => {
    const both = looksOf(loaded('colours: { cups: "#F00" }').game!);
    expect(both).toEqual({ "suit.cups": { colour: "#ff0000" }, "card.cups": { colour: "#ff0000" } });
    const apart = looksOf(loaded('colours: { suit.cups: "#00f", cups: "#f00" }').game!);
    expect(apart).toEqual({ "suit.cups": { colour: "#0000ff" }, "card.cups": { colour: "#ff0000" } });
  });

  test("let a card show a column that no rule reads", () => {
    const variant = "cards: { card: { knave: { weight: 3 } } }";
    expect(loaded("faces: { card: [power] }", variant).diagnostics).toHaveLength(1);
    const shown = loaded("faces: { card: [power] }", `${variant}\nlayout: { faces: { card: { add: [weight] } } }`);
    expect(shown.diagnostics).toEqual([]);
    expect([...shown.game!.hints.faces.values()].flat().map(({ id }) => id)).toEqual(["power", "weight"]);
  });

  test("are changed one by one in a variant, which leaves the others as they were", () => {
    const { game } = loaded(
      'colours: { knave: "#111", coins: "#222" }\ndrawn_as: { score: track }',
      'layout: { colours: { coins: "#333" }, drawn_as: { score: { goal: 5 } } }',
    );
    expect(looksOf(game!)).toEqual({ "card.knave": { colour: "#111111" }, "suit.coins": { colour: "#333333" } });
    expect([...game!.hints.stored.values()]).toMatchObject([{ as: "track", goal: { value: 5 } }]);
  });

  test.each([
    ["removes a card", "cards: { card: { remove: [knave] } }"],
    ["removes a variable", "variables: { remove: [spare] }"],
    ["removes a parameter", "params: { remove: [target] }"],
    ["changes what a variable holds", "variables: { spare: { start: false } }"],
    ["replaces a set", "sets: { suit: [wands] }\ncards: { card: { knave: { suit: wands }, cups: { suit: wands } } }"],
  ])("do no harm when a variant %s", (_, variant) => {
    const layout = "colours: { card.knave: red, coins: gold }\ndrawn_as: { spare: { as: track, goal: params.target } }";
    expect(loaded(layout, variant).diagnostics).toEqual([]);
  });

  test("still have their slips pointed out under a variant", () => {
    const { diagnostics, marked } = loaded("colours: { ‸knaev: red }", "params: { target: 3 }");
    expect(diagnostics).toMatchObject([{ severity: "warning", hint: "did you mean `knave`?", ...marked }]);
  });

  test.each(["infection2", "intrigue-city"])("have no effect on a game of %s", (id) => {
    const sources = sourcesOf({ game: id, variants: [], set: [] });
    const read = (path) => (path.endsWith("layout.yaml") ? "layout: {}" : sources.files.read(path));
    const games = [sources, { ...sources, files: { ...sources.files, read } }].map((each) => Game.from(each));
    const [hinted, bare] = games.map((game) => [...randomPlay(game, 4, 1, 150)][0].match.view("all-seeing"));
    expect(games.map(({ rules }) => rules.hints.looks.size > 0)).toEqual([true, false]);
    expect(bare).toEqual(hinted);
  });
});
