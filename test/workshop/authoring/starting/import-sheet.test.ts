import { describe, expect, test } from "vitest";
import { filesFrom } from "../../../../dsl/source.ts";
import { Game } from "../../../../interpreter/game.ts";
import { importSheet, type SheetImport } from "../../../../workshop/authoring.ts";
import { workbook } from "../../../support/workbook.ts";

/** Rows are written with ` / ` between them. */
function fromCsv(table: string, more: Partial<SheetImport> = {}) {
  const bytes = new TextEncoder().encode(table.replaceAll(" / ", "\n"));
  return importSheet({ title: "Trial: one", file: { name: "My cards #2.csv", bytes }, ...more });
}

function fromWorkbook(sheets: Parameters<typeof workbook>[0], more: Partial<SheetImport> = {}) {
  return importSheet({ title: "Trial", file: { name: "cards.xlsx", bytes: workbook(sheets) }, ...more });
}

const rolesIn = ({ sheets }) => Object.fromEntries(sheets[0].headings.map(({ heading, role }) => [heading, role]));

test.each([
  ["no headings, and several columns", "Imp,1,red,art/imp.png / Elf,2,blue,art/elf.png / Elf,2,blue,art/elf.png", 2, 3],
  ["numbers that wait for their cards", "Name,Serial,Cost / Imp,1,4 / Elf,2,2 / ,3, / ,4,", 2, 2],
  ["one card", "Name / Imp", 1, 1],
  ["German headings", "Titel;Anzahl;Beschreibung / Kobold;3;Zieh eine Karte. / Elf;2;", 2, 5],
  ["French headings", "Nom,Nombre,Effet / Lutin,3,Piochez. / Elfe,1,Passez.", 2, 4],
  ["Spanish headings", "Nombre,Cantidad / Duende,3 / Elfo,1", 2, 4],
  ["Japanese headings", "カード名,枚数,効果 / 小鬼,3,一枚引く。 / 妖精,2,", 2, 5],
  ["headings in no known language", "Jina,Nguvu / Simba,3 / Tembo,5", 2, 2],
  ["no headings", "Why is the sky so blue? / Who ate the last of the pie? / What now?", 3, 3],
  [
    "titles, and blank rows and columns",
    "My game,,, / Version:,3,, / ,,, / ,Title,,Copies / ,Imp,,2 / ,,, / ,Elf,,1",
    2,
    3,
  ],
  ["a collector's number", "Number,Name / 17,Imp / 18,Elf / 19,Orc", 3, 3],
  ["a collector's number with a sign", "No.,Name,Qty / #001,Imp,2 / #002,Elf,1", 2, 3],
  ["ranks under `Number`", "Colour,Number / Red,2 / Red,5 / Blue,2 / Blue,5", 4, 4],
  ["counts under `Number`", "Name,Number / Imp,3 / Elf,3 / Orc,1", 3, 7],
  ["counts under `#`", "#,Name / 4,Imp / 4,Elf / 1,Orc", 3, 9],
  ["a row for each copy, each with an id", "ID,Name,Power / 1,Imp,1 / 2,Imp,1 / 3,Elf,2", 2, 3],
  ["a name that starts with `#`", "Name,Count / #1 Fan,5 / Elf,3", 2, 8],
  ["a total", "Name,Qty / Imp,2 / Elf,3 / Total cards,5", 2, 5],
  ["a total under another column", "Type,Name,Qty / red,Imp,2 / red,Elf,3 / Total,,5", 2, 5],
  ["a total and an average", "Name,Qty,Cost / Imp,2,1 / Elf,4,3 / Total,6,4 / Average,3,2", 2, 6],
  [
    "subheadings and subtotals",
    "Name,Qty / Beasts, / Imp,2 / Elf,3 / Subtotal,5 / Spells, / Zap,1 / Hex,1 / Subtotal,2 / Total,7",
    4,
    7,
  ],
  ["subheadings and no count", "Name,Cost,Text / BEASTS,, / Imp,1,Bite / Elf,2,Hide / ,, / Spells,, / Zap,1,Hit", 3, 3],
  ["comments", "Name,Qty / # old,9 / // Orc,4 / Imp,2 / Elf,1", 2, 3],
  ["remarks beside the table", "Name,Qty,, / Imp,2,,too strong / Elf,1,, / ,,,ask Bo", 2, 3],
  ["a heading twice", "Name,Cost,Cost,Count / Imp,1,2,3", 1, 3],
  [
    "headings that the language has a use for",
    "Name,Before,After,When,Then,If,Given / Imp,Go up,Go down,At dawn,Run off,Never so,A gift",
    1,
    1,
  ],
  [
    "the starter rules' own words",
    "Name,Hand,Deck,Player,Card,Played,Draw,Rounds / Deck,left,main,player,card,ahead,draw,2 / Player,hand,side,deck,play,setup,params,3 / Card,,,,,,,4 / Defaults,,,,,,,5 / From,,,,,,,6",
    5,
    5,
  ],
  ["cards with no copies", "Name,Qty / Imp,0 / Elf,2", 1, 2],
])("a sheet with %s becomes a game of the right cards", (_, table, different, total) => {
  const imported = fromCsv(table);
  expect(imported.diagnostics).toEqual([]);
  expect([imported.cards, imported.sheets[0]?.total]).toEqual([{ different, total }, total]);
});

test.each([1, 3, 40])("a game of %i cards is played to its end by any number of players", (cards) => {
  const game = Game.from({ files: filesFrom(fromCsv(`Name,Qty,VP / Imp,${cards},2`).texts), game: "game.yaml" });
  for (const players of game.playerCounts) {
    const match = game.start({ players, seed: 1 });
    for (let [next] = match.pending; next; [next] = match.pending) match.choose(next.seat, next.options[0]!.id);
    expect(match.result?.outcome).toBe("ahead");
  }
});

describe("headings", () => {
  const TABLE =
    "ID,Card Name,Qty,Mana Cost,Type,ATK,Rules Text,Flavor,Image,Colour,Home,Notes / 1,Imp,2,X,Beast,+1,Bite.,Ow.,imp,#aa3311,Dark cave,redo";

  test("are taken for what they say, and what is under them", () => {
    expect(rolesIn(fromCsv(TABLE, { pictures: ["art/Imp.png"] }))).toEqual({
      ID: "note",
      "Card Name": "name",
      Qty: "count",
      "Mana Cost": "cost",
      Type: "type",
      ATK: "stat",
      "Rules Text": "text",
      Flavor: "flavour",
      Image: "art",
      Colour: "note",
      Home: "label",
      Notes: "note",
    });
  });

  test("give the card its places, and notes are not printed", () => {
    const { rules } = Game.from({ files: filesFrom(fromCsv(TABLE).texts), game: "game.yaml" });
    const [design] = rules.hints.cards.values();
    expect(Object.fromEntries(design!.places)).toEqual({
      mana_cost: "cost",
      type: "type",
      atk: "stats",
      rules_text: "text",
      flavor: "flavour",
    });
    expect(rules.textColumns.filter(({ isShown }) => isShown).flatMap(({ texts }) => texts)).toEqual([
      "X",
      "+1",
      "Bite.",
      "Ow.",
      "Dark cave",
    ]);
  });

  test("can be corrected", () => {
    const imported = fromCsv("Name,Count,Idadi,Beast / a,9,2,Imp / b,9,3,Elf", {
      corrections: { "": { roles: { Idadi: "count", Beast: "name" } } },
    });
    expect([imported.diagnostics, imported.cards]).toEqual([[], { different: 2, total: 5 }]);
    expect(imported.texts["game.yaml"]).toContain("name: Beast, count: Idadi");
  });
});

test.each([
  ["a ragged row", "Name,Text / Imp,Bite / Elf,Hide,then run / Orc,Hit", { row: 3, column: "C" }],
  ["a count in a format that could be misread", "Name,Qty / Imp,2E+00", { row: 2, column: "B" }],
  ["a count that is no number", "Name,Qty / Imp,2 / Elf,? / Orc,3", { row: 3, column: "B" }],
])("%s gets one message at its cell, and makes no cards", (_, table, cell) => {
  expect(fromCsv(table)).toMatchObject({ cards: undefined, diagnostics: [{ severity: "error", cell }] });
});

test.each(["", "Name,Qty"])("a sheet that holds only %j is refused", (table) => {
  const { cards, diagnostics } = fromCsv(table);
  expect([cards, diagnostics.length]).toEqual([undefined, 1]);
});

describe("of a workbook's sheets", () => {
  const beasts = [
    ["Name", "Qty", "Wood"],
    ["Imp", 2, 1],
    ["Elf", 1, 2],
    ["Orc", 1, 2],
  ];
  const SHEETS = {
    "Read me": [["Print these on card."]],
    Beasts: beasts,
    Spells: [
      ["Spell", "Effect", "Picture"],
      ["Zap", "Deal 1 damage.", "zap.png"],
      ["Imp", "Call an imp.", "imp.png"],
    ],
    Drafts: { rows: [["Name"], ["Yeti"]], isHidden: true },
    "For print": beasts,
    Playtests: [
      ["Name", "Score"],
      ["Bo", 12],
    ],
    Sums: [
      ["Row Labels", "Sum of Cost"],
      [1, 4],
    ],
    Blank: [],
    "Removed cards": [["Name"], ["Ghost"]],
  };
  const used = ({ sheets }) => sheets.filter(({ leftOut }) => !leftOut).map(({ name }) => name);

  test("those that hold cards make one deck", () => {
    const imported = fromWorkbook(SHEETS);
    expect([used(imported), imported.cards, imported.diagnostics]).toEqual([
      ["Beasts", "Spells"],
      { different: 5, total: 6 },
      [],
    ]);
  });

  test("only the latest version is read", () => {
    const other = [beasts[0]!, ["Yeti", 1, 1]];
    expect(used(fromWorkbook({ "v0.9": other, "Version 0.10": beasts }))).toEqual(["Version 0.10"]);
  });

  test("the designer has the last word", () => {
    const imported = fromWorkbook(SHEETS, { corrections: { Drafts: { isCards: true }, Spells: { isCards: false } } });
    expect([used(imported), imported.cards?.total]).toEqual([["Beasts", "Drafts"], 5]);
  });
});
