import { describe, expect, test } from "vitest";
import { workbookText } from "../../../dsl/source.ts";
import { placePasteOver } from "../../../workshop/authoring.ts";
import { gridOn } from "../../support/grid.ts";
import { workbook } from "../../support/workbook.ts";

const ROWS = [
  ["Title", "Qty", "ATK", "Home", "Rules, in short", "Cost"],
  ["1 Coin", "3", "1", "Deep Wood", "Roll 1d6: on 5+, draw.", "X"],
  ["Otter", "2", "2", "River", "", "2"],
];
const CSV = ROWS.map((row) => `${row.map((cell) => (cell.includes(",") ? `"${cell}"` : cell)).join()}\n`).join("");

function gameFrom(from: string) {
  return `format: 1
name: Beasts
players: 2
cards:
  card:
    from: ${from}
layout:
  cards:
    card: { cost: cost, text: rules_in_short }
zones:
  deck: { starts_with: every card, seen_by: nobody }
outcomes:
  over: { when: "any(card.atk > 1 and card.home is river for each card)" }
rules: |
  rule play:
    end with over
`;
}

describe.each([
  ["a CSV file", "cards.csv", { "cards.csv": CSV }],
  ["a list of files", "[{ file: cards.csv, columns: { atk: ATK, name: Title } }]", { "cards.csv": CSV }],
  ["a workbook", "{ file: cards.xlsx, sheet: Cards }", { "cards.xlsx": workbookText(workbook({ Cards: ROWS })) }],
])("with the cards in %s", (_, from, sheet) => {
  const open = () => gridOn({ "game.yaml": gameFrom(from), ...sheet }, { isInGame: true });
  const shown = (grid) => {
    expect(grid.loaded().diagnostics).toEqual([]);
    const { rows, columns } = grid.table("card");
    return rows.map(({ title, cells }) =>
      [title, ...columns.map(({ cell }) => cells[cell])].map(({ value }) => value).join("|"),
    );
  };

  test("cards are changed, copied, added and removed by a house rule", () => {
    const grid = open();
    const [coin] = grid.table("card").rows;
    grid.run("card", { is: "copy row", id: coin.id, name: "2 Coins" });
    grid.run("card", { is: "remove row", id: coin.id });
    grid.run("card", { is: "add row", name: "Heron" });
    grid.set("otter.name.en", "Sea otter");
    grid.set("otter.count", 5);
    grid.set("otter.cost", "");
    expect(grid.cell("heron.home").type).toMatchObject({ is: "word", isOpen: true });
    grid.set("heron.home", "salt_marsh");
    grid.set("heron.rules_in_short", "Fly; then, rest #2");
    expect(shown(grid)).toEqual([
      "2 Coins|3|1|deep_wood|Roll 1d6: on 5+, draw.|X|",
      "Sea otter|5|2|river|||",
      "Heron|1|0|salt_marsh|Fly; then, rest #2||",
    ]);
    expect(grid.changed()).toEqual(["mine.yaml"]);
  });

  test("columns are renamed and removed by what the YAML says of their headings", () => {
    const grid = open();
    grid.set("otter.atk", 4);
    grid.run("card", { is: "rename column", id: "atk", name: "Power" });
    grid.run("card", { is: "rename column", id: "rules_in_short", name: "Effect" });
    grid.run("card", { is: "copy column", id: "cost", name: "Upkeep" });
    grid.run("card", { is: "remove column", id: "cost" });
    expect(grid.table("card").columns.map(({ id }) => id)).toEqual("count power home effect upkeep about".split(" "));
    expect(shown(grid)).toEqual(["1 Coin|3|1|deep_wood|Roll 1d6: on 5+, draw.|X|", "Otter|2|4|river||2|"]);
    expect(grid.texts["game.yaml"]).toMatch(/card: \{ text: effect \}[^]*card\.power > 1/);
    expect(grid.changed()).toEqual(["game.yaml", "mine.yaml"]);
  });
});

test("the grid has the columns of several sheets one sheet after the other, and a paste adds a row to them", () => {
  const grid = gridOn({
    "game.yaml": gameFrom("[{ file: cards.csv, columns: { name: Title } }, loot.csv]"),
    "cards.csv": CSV,
    "loot.csv": "Name,Slot\nAxe,One hand\n",
  });
  const columns = grid.table("card").columns.map(({ id }) => id);
  expect(columns).toEqual(["count", "atk", "home", "rules_in_short", "cost", "slot", "about"]);

  const corner = { row: 0, column: 0 };
  const text = "Title\tQty\tATK\tHome\tRules, in short\tCost\nHeron\t5\t3\tRiver\tGain +1, or {wood}.\t1d6";
  const { added = [] } = placePasteOver(grid.table("card"), text, { from: corner, to: corner }, true);
  grid.run("card", { is: "paste rows", rows: added, changes: [] });
  const cells = ["count", "home", "rules_in_short", "cost"].map((id) => grid.cell(`heron.${id}`).value);
  expect([cells, grid.changed()]).toEqual([[5, "river", "Gain +1, or {wood}.", "1d6"], ["mine.yaml"]]);
});
