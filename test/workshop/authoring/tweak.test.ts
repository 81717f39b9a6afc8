import { describe, expect, test } from "vitest";
import { analyse } from "../../../dsl/load.ts";
import { placePaste } from "../../../workshop/authoring/tweak/paste.ts";
import { readGrid } from "../../../workshop/authoring/tweak/read-grid.ts";
import { ticked, withTweaks } from "../../../workshop/authoring/tweak/tweaks.ts";
import { sourcesFrom } from "../../support/games.ts";

const GAME = {
  yaml: `
    params:
      goal: 10
      hand: count(players) + 3
      open: no
    sets:
      skill: [fight, heal, hide_away]
      side: [good, evil]
    cards:
      hero:
        defaults: { side: good }
        knight: { name: { en: Sir Knight, it: Cavaliere }, count: 2, skill: [fight, heal] }
        monk: { skill: heal, rare: true }
        thief: { count: count(players), skill: [hide_away], side: evil }
    zones:
      deck: { starts_with: every hero, seen_by: nobody }
    outcomes:
      over: { when: "params.open or params.goal > params.hand or any(hero.rare for each hero)" }
  `,
  rules: "rule play:\n  end with over",
};

function grid(variants: string[] = [], houseRule = `variant${variants.length}.yaml`) {
  const sources = sourcesFrom({ ...GAME, variants });
  const loaded = analyse(sources);
  expect(loaded.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const tables = readGrid({ sources, loaded, base: analyse(sourcesFrom(GAME)), houseRule, players: 2, language: "en" });
  const cells = tables.flatMap(({ rows }) => rows.flatMap((row) => row.cells));
  return { heroes: tables[1], cell: (id) => cells.find((cell) => cell.id.endsWith(id)) };
}

const NAME = "name: Mine\n";
const heroes = (...rows) => `${NAME}cards:\n  hero:\n${rows.map((row) => `    ${row}\n`).join("")}`;

describe("the grid", () => {
  test("has counts first, then a tick box for each ability, and fills in defaults", () => {
    const { heroes, cell } = grid();
    expect(heroes.columns.map(({ id, option }) => option?.id ?? id)).toEqual(
      "count fight heal hide_away side rare about".split(" "),
    );
    expect(["monk.count", "monk.skill", "monk.side", "knight.rare", "open"].map((id) => cell(id).value)).toEqual([
      1,
      ["heal"],
      "good",
      false,
      false,
    ]);
  });

  test("shows a formula as one, with what it comes to and where it stands", () => {
    expect(grid().cell("hand")).toMatchObject({
      value: { formula: "count(players) + 3" },
      result: 5,
      place: { file: "game.yaml", line: 6 },
    });
  });

  test("knows a cell in the base, beneath the house rule and now, and when a later variant has the last word", () => {
    const variants = [heroes("knight: { count: 3 }"), heroes("knight: { count: 4 }"), heroes("monk: { count: 5 }")];
    const { cell } = grid(variants, "variant2.yaml");
    expect(cell("knight.count")).toMatchObject({ base: 2, beneath: 3, value: 4, overriddenBy: undefined });
    expect(cell("monk.count").overriddenBy).toBe("variant3.yaml");
  });
});

describe("a tweak", () => {
  test.each([
    ["knight.count", 0, heroes("knight: { count: 0 }")],
    ["knight.skill", ["fight", "heal", "hide_away"], heroes("knight: { skill: { add: [hide_away] } }")],
    ["knight.skill", ["heal"], heroes("knight: { skill: { remove: [fight] } }")],
    ["knight.skill", ["heal", "fight"], heroes("knight: { skill: [heal, fight] }")],
    ["monk.skill", ["fight"], heroes("monk: { skill: [fight] }")],
    ["monk.skill", [], heroes("monk: { skill: [] }")],
    ["monk.side", "none", heroes("monk: { side: none }")],
    ["thief.count", 2, heroes("thief: { count: 2 }")],
    ["goal", -4, `${NAME}params:\n  goal: -4\n`],
    ["open", true, `${NAME}params:\n  open: true\n`],
  ])("of %s to %j is written briefly, loads as that, and goes when set back", (id, value, text) => {
    const before = grid([NAME]).cell(id);
    expect(withTweaks(NAME, [{ cell: before, value }])).toBe(text);
    const after = grid([text]).cell(id);
    expect(after.value).toEqual(value);
    expect(withTweaks(text, [{ cell: after, value: before.value }])).toBe(NAME);
  });

  test("of a card that the house rule adds goes where it is declared, and never removes the card", () => {
    const text = heroes("add:", "  bard: { count: 2 }");
    const cell = grid([text]).cell("bard.count");
    expect(cell.base).toBeUndefined();
    expect(withTweaks(text, [{ cell, value: 3 }])).toBe(heroes("add:", "  bard: { count: 3 }"));
    expect(grid([withTweaks(text, [{ cell, value: 1 }])]).cell("bard.count").value).toBe(1);
  });

  test("that ticks a box again puts its word back in its place", () => {
    const cell = grid([heroes("knight: { skill: { remove: [fight] } }")]).cell("knight.skill");
    expect(ticked(cell, "fight", true)).toEqual(["fight", "heal"]);
  });
});

describe("a paste", () => {
  const table = grid().heroes;
  const paste = (text, row = 0, column = 0) => placePaste(table, text, { row, column });
  const changes = (...args: Parameters<typeof paste>) => {
    const { tweaks, problems } = paste(...args);
    expect(problems).toEqual([]);
    return Object.fromEntries(tweaks.map(({ cell, value }) => [cell.id.replace("cards.hero.", ""), value]));
  };

  test("of a block is laid down from the cursor, with ticks of any kind", () => {
    expect(changes("■\tTRUE\tyes\r\n\t1\tx\r\n", 0, 1)).toEqual({
      "knight.skill": ["fight", "heal", "hide_away"],
      "monk.skill": ["heal", "hide_away"],
    });
  });

  test("of one column clears the boxes of its blank lines, first and last too", () => {
    expect(changes("\n\nx\n", 0, 2)).toEqual({
      "knight.skill": ["fight"],
      "monk.skill": [],
      "thief.skill": ["hide_away", "heal"],
    });
    expect(changes("x\n\n", 0, 2)).toEqual({ "monk.skill": [] });
  });

  test("may leave a count of 1 empty, as the game's own table does", () => {
    expect(changes("4\n\n")).toEqual({ "knight.count": 4 });
  });

  test("of a block clears the boxes of a row that has only tabs", () => {
    expect(changes("\t\n\tx\n", 0, 1)).toEqual({ "knight.skill": [] });
  });

  test("of a whole table goes by names and headings, in any order and language", () => {
    const text = "Hero\tSide\tHide away\tCount\nthief\tgood\tx\tcount(players)\nCavaliere\tEvil\tx\t5\n";
    expect(changes(text, 2, 4)).toEqual({
      "thief.side": "good",
      "knight.side": "evil",
      "knight.skill": ["fight", "heal", "hide_away"],
      "knight.count": 5,
    });
  });

  test("may give a list in one cell, or names without headings", () => {
    expect(changes("id\tname\tskill\nmonk\tBrother\tfight, Hide away")).toEqual({
      "monk.skill": ["fight", "hide_away"],
    });
    expect(changes("monk\t4\nSir Knight\t2")).toEqual({ "monk.count": 4 });
  });

  test.each([
    ["3\n2.5", "`monk`, `count`: `2.5` is not a whole number"],
    ["\n3", "`knight`, `count`: it needs a number: write 0 for none"],
    ["3\n-1", "`monk`, `count`: -1 is too small: the least is 0"],
    ["3\n3\n3", "`thief`, `count`: it holds a formula, which a paste never replaces"],
    ["3\tmaybe", "`knight`, `fight`: `maybe` is not a tick: write x, yes or 1, or leave it empty"],
    ["3\n3\n\n3", "The paste has 4 rows, and from here there is room for 3"],
    ["3\t\t\t\tgood\t\t\t9", "The paste is 1 column too wide to fit from here"],
    ["id\tcount\nmonk\t3\nknigt\t3", "Row 3: there is no `knigt`: did you mean `knight`?"],
    ["id\tcount\nmonk\t3\nmonk\t4", "Row 3: `monk` is there twice"],
    ["id\tcount\tsied\nmonk\t3\tevil", "Column 3: there is no column `sied`: did you mean `side`?"],
  ])("of %j changes nothing, and says why", (text, problem) => {
    expect(paste(text)).toEqual({ tweaks: [], problems: [problem] });
  });
});
