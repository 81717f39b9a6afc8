import { describe, expect, test } from "vitest";
import { writeDelimited } from "../../../dsl/data.ts";
import { changeFor, clearing, copiedCells, placePasteOver } from "../../../workshop/authoring.ts";
import { gridOn } from "../../support/grid.ts";

const RULES = `zones:
  deck: { starts_with: every beast, seen_by: nobody }
variables:
  power: { start: 0 }
outcomes:
  over: { when: "power > wolf.power" }
rules: |
  rule play:
    # The power of the pack.
    power = sum(beast.power for each beast)
    end with over
`;
const HEAD = "format: 1\nname: Beasts\nplayers: 2\n";
const GAME = `${HEAD}cards:
  beast:
    mouse: { count: 3, power: 1, tier: 1, name: { en: Mouse, it: Topo } }
    fox: { power: 2, tier: 1, about: "Bites for {card.power}." } # sly
    wolf: { power: 3, tier: 2 }
layout:
  colours: { fox: red }
  faces: { beast: [power, tier] }
${RULES}`;
const FILES = { "game.yaml": GAME, "variants/big.yaml": "name: Big\ncards:\n  beast:\n    mouse: { power: 9 }\n" };

const idsIn = (grid) => grid.table("beast").rows.map(({ id }) => id);
const columnsIn = (grid) => grid.table("beast").columns.map(({ id }) => id);
const errorsIn = (grid) => grid.loaded().diagnostics.filter(({ severity }) => severity === "error");

describe.each([
  ["a house rule", false, "mine.yaml"],
  ["the game itself", true, "game.yaml"],
])("in %s", (_, isInGame, file) => {
  const open = () => gridOn(FILES, { isInGame });

  test("a paste adds the rows that are new, in one revision with its other cells", () => {
    const grid = open();
    const corner = { row: 0, column: 0 };
    const pasted = (text) => placePasteOver(grid.table("beast"), text, { from: corner, to: corner }, true);
    const sheet = "Qty\tCard Name\tPower\tTier\n2\tFox\t2\t1\n4\tBear\t5\t3\n1\tWolf 2\t4\t2\n";
    expect(pasted(sheet.replace("\t5", "\tX"))).toEqual({ tweaks: [], problems: [expect.stringContaining("`Bear`")] });
    expect(pasted(sheet.replace("Bear", "Wolff")).problems).toEqual([expect.stringContaining("did you mean `wolf`")]);

    const { added = [], tweaks } = pasted(sheet);
    const { heading } = grid.run("beast", { is: "paste rows", rows: added, changes: tweaks.map(changeFor) });
    expect(heading).toBe("The paste added 2 cards, and changed 1 cell.");
    expect(idsIn(grid)).toEqual(["mouse", "fox", "wolf", "bear", "wolf_2"]);
    const cells = ["fox.count", "bear.count", "bear.power", "wolf_2.tier", "wolf_2.name.en"];
    expect(cells.map((id) => grid.cell(id).value)).toEqual([2, 4, 5, 2, "Wolf 2"]);
    expect([errorsIn(grid), grid.changed()]).toEqual([[], [file]]);
  });

  test("names that are pasted past the last row add cards", () => {
    const last = { row: 2, column: -1 };
    const { added, tweaks } = placePasteOver(open().table("beast"), "Wolf\nBear\nElk", { from: last, to: last }, true);
    expect([added?.map(({ name }) => name), tweaks]).toEqual([["Bear", "Elk"], []]);
  });

  test("a card is added under an id that means nothing else, and can be changed and removed", () => {
    const grid = open();
    const made = ["Power", "2 Bears", "Fox", "If", "Add", "?"].map(
      (name) => grid.run("beast", { is: "add row", name }).made,
    );
    expect(made).toEqual(["power_2", "beast_2_bears", "fox_2", "beast_if", "add_2", "beast_2"]);
    grid.set("fox_2.count", 4);
    expect([grid.cell("fox_2.count").value, grid.cell("fox_2.name.en").value, grid.changed()]).toEqual([
      4,
      "Fox",
      [file],
    ]);
    for (const id of made) grid.run("beast", { is: "remove row", id });
    expect(grid.texts[file]).toBe(isInGame ? GAME : "name: Mine\n");
  });

  test("a copy has its original's cells, and outlives it", () => {
    const grid = open();
    grid.run("beast", { is: "copy row", id: "fox", name: "Vixen" });
    expect(idsIn(grid).indexOf("vixen")).toBe(isInGame ? 3 : 2);
    expect(grid.run("beast", { is: "remove row", id: "fox" }).heading).toBe("Fox was removed.");
    expect(idsIn(grid)).toEqual(isInGame ? ["mouse", "wolf", "vixen"] : ["mouse", "vixen", "wolf"]);
    expect(["power", "about.en"].map((id) => grid.cell(`vixen.${id}`).value)).toEqual([2, "Bites for {card.power}."]);
    expect(grid.loaded().diagnostics).toEqual([]);
  });

  test("a card that a rule mentions stays with no copies, and the place is given", () => {
    const grid = open();
    const { heading, problems } = grid.run("beast", { is: "remove row", id: "wolf" });
    expect(heading).toBe("The rules mention Wolf, so it stays in the list, with no copies.");
    expect(problems).toMatchObject([{ file: "game.yaml", line: 17 }]);
    expect([grid.cell("wolf.count").value, errorsIn(grid)]).toEqual([0, []]);
  });

  test("a card is renamed in one language, and keeps the id that the rules use", () => {
    const grid = open();
    grid.set("wolf.name.en", "Dire wolf: #1");
    grid.set("mouse.name.en", "Rat");
    const names = grid.loaded().game.kinds[0].members.map(({ name }) => [...name.values()].join("/"));
    expect(names).toEqual(["Rat/Topo", "Fox", "Dire wolf: #1"]);
    grid.set("wolf.name.en", "Wolf");
    grid.set("mouse.name.en", "Mouse");
    expect(grid.texts[file]).toBe(isInGame ? GAME : "name: Mine\n");
  });

  test.each([
    ["text", "Roll 1d6: on 5+, *flee*.\nThen, draw."],
    ["number", -2],
    ["truth", true],
  ] as const)("a column of %s is added, filled, copied and removed", (sort, value) => {
    const grid = open();
    grid.run("beast", { is: "add column", name: "Night side", sort });
    expect(grid.cell("fox.night_side").type.is).toBe(sort);
    grid.set("fox.night_side", value);
    grid.run("beast", { is: "copy column", id: "night_side", name: "Day side" });
    expect([grid.cell("fox.day_side").value, errorsIn(grid)]).toEqual([value, []]);
    for (const id of ["night_side", "day_side"]) grid.run("beast", { is: "remove column", id });
    expect(grid.texts[file]).toBe(isInGame ? GAME : "name: Mine\n");
  });

  test("a value that breaks the rules is marked, and can be set back", () => {
    const grid = open();
    grid.set("mouse.count", 9000);
    expect(grid.cell("mouse.count")).toMatchObject({ value: 9000, base: 3, error: expect.stringMatching(/too many/) });
    expect(grid.cell("mouse.power").error).toBeUndefined();
    grid.set("mouse.count", 3);
    expect(grid.texts[file]).toBe(isInGame ? GAME : "name: Mine\n");
  });
});

test("a card that a house rule has removed can be put back", () => {
  const grid = gridOn(FILES);
  grid.run("beast", { is: "remove row", id: "mouse" });
  expect(grid.table("beast").removed.map(({ name }) => name.get("it"))).toEqual(["Topo"]);
  grid.run("beast", { is: "restore row", id: "mouse", name: "Mouse" });
  expect(grid.texts["mine.yaml"]).toBe("name: Mine\n");
});

test("a card that only a scenario needs is taken out of the game with that scenario", () => {
  const kept = "\n  scenario weak(ann, bob):\n    expect wolf.power is 3\n";
  const game = `${GAME}\n  # Sly.\n  scenario sly_one(ann, bob):\n    let a = 1\n\n    expect fox.power > a\n${kept}`;
  const grid = gridOn({ "game.yaml": game }, { isInGame: true });
  expect(grid.run("beast", { is: "remove row", id: "fox" }).heading).toMatch(/test that needs it: sly one/);
  expect(grid.texts["game.yaml"].endsWith(RULES + kept)).toBe(true);
});

test("a card that a variant changes is not taken from under it, even while that is off", () => {
  const grid = gridOn(FILES, { isInGame: true });
  expect(grid.run("beast", { is: "remove row", id: "mouse" }).problems).toMatchObject([{ file: "variants/big.yaml" }]);
  expect(grid.cell("mouse.count").value).toBe(0);
});

describe("a column", () => {
  test("is renamed in rules, texts, the layout and every variant, and nothing else of that name is", () => {
    const grid = gridOn(FILES);
    grid.set("fox.power", 5);
    grid.run("beast", { is: "rename column", id: "power", name: "Hit points" });
    expect(grid.texts).toEqual({
      "game.yaml": GAME.replace(/power(?=: \d|, tier)|(?<=\.)power/g, "hit_points"),
      "variants/big.yaml": FILES["variants/big.yaml"].replace("power", "hit_points"),
      "mine.yaml": "name: Mine\ncards:\n  beast:\n    fox: { hit_points: 5 }\n",
    });
    expect(grid.cell("wolf.hit_points").base).toBeUndefined();
  });

  test("that a rule reads stays, and the places are given", () => {
    const grid = gridOn(FILES);
    const { problems } = grid.run("beast", { is: "remove column", id: "power" });
    expect([problems.map(({ line }) => line), grid.changed()]).toEqual([[7, 17, 21], []]);
  });

  test("that is only shown is removed, from the layout too", () => {
    const grid = gridOn(FILES);
    grid.run("beast", { is: "remove column", id: "tier" });
    expect(grid.texts["game.yaml"]).toBe(GAME.replace(/, tier(?:: \d)?/g, ""));
    expect(columnsIn(grid)).toEqual(["count", "power", "about"]);
  });

  test.each(["Tier", "count", "Name", "2nd"])("cannot be called %s", (name) => {
    const grid = gridOn(FILES);
    expect(grid.run("beast", { is: "rename column", id: "power", name }).heading).toMatch(/cannot be called/);
    expect(grid.changed()).toEqual([]);
  });
});

describe("a block of cells", () => {
  const table = gridOn(FILES).table("beast");
  const block = (row, column, lastRow, lastColumn) => ({
    from: { row: lastRow, column: lastColumn },
    to: { row, column },
  });
  const values = (tweaks) => tweaks.map(({ cell, value }) => `${cell.id.replace("cards.beast.", "")}=${value}`);

  test("is copied as a spreadsheet shows it, and pasted back changes nothing", () => {
    const cells = copiedCells(table, block(0, -1, 1, 3));
    expect(cells).toEqual([
      ["Mouse", "3", "1", "1", ""],
      ["Fox", "1", "2", "1", "Bites for {card.power}."],
    ]);
    expect(placePasteOver(table, writeDelimited(cells, "\t"), block(0, -1, 0, -1))).toEqual({
      tweaks: [],
      problems: [],
    });
  });

  test("is filled by one pasted cell, and names pasted over names rename", () => {
    expect(values(placePasteOver(table, "7\n", block(1, 0, 2, 1)).tweaks)).toEqual(
      "fox.count=7 fox.power=7 wolf.count=7 wolf.power=7".split(" "),
    );
    expect(values(placePasteOver(table, "Rat\nFox\n", block(0, -1, 0, -1)).tweaks)).toEqual(["mouse.name.en=Rat"]);
  });

  test("keeps its names and counts when it is cleared", () => {
    expect(values(clearing(table, block(0, -1, 2, 3)))).toEqual(["fox.about.en="]);
  });
});
