import { describe, expect, test } from "vitest";
import { field, toJson } from "../../../../dsl/data/yaml/data.ts";
import { load } from "../../../../dsl/load.ts";
import { formatDiagnostic } from "../../../../dsl/source/diagnostic.ts";
import { Game } from "../../../../interpreter/game.ts";
import { dedent } from "../../../support/games.ts";
import { check, marksIn, placesOf, sourcesOf, tiny } from "../../mistakes-support.ts";

const TABLE = `id,name,count,cost,can,flies
imp,Imp,3,1,"kill, hide",x
monk,Mönk,2,10,[cure],
`;
const ROWS = {
  imp: { name: "Imp", count: 3, cost: 1, can: ["kill", "hide"], flies: "true" },
  monk: { name: "Mönk", count: 2, cost: 10, can: ["cure"] },
};

function game(table, under = "{ from: units.csv }") {
  const { texts } = tiny(`
    sets: { action: [kill, cure, hide] }
    cards:
      unit: ${under}
    zones:
      deck: { starts_with: every unit, seen_by: nobody }
    metrics:
      cost: sum(card.cost for each card in deck)
      killers: count(card in deck where kill in card.can)
      fliers: count(card in deck where card.flies)
  `);
  return { texts: { ...texts, "units.csv": table } };
}

function variant(table) {
  const yaml = "cards:\n  unit: { from: my changes.csv }\n";
  const texts = { ...game(TABLE).texts, "variants/mine.yaml": yaml, "variants/my changes.csv": dedent(table) };
  return { texts, variants: ["variants/mine.yaml"] };
}

function rowsOf(written) {
  const { data, diagnostics } = load(sourcesOf(written));
  expect(diagnostics.map((found) => formatDiagnostic(found))).toEqual([]);
  return toJson(field(field(data, "cards"), "unit"));
}

function expectOneMessage(written, words) {
  const found = check(written);
  expect(found.map(({ message, hint }) => `${message}; ${hint}`)).toEqual([expect.stringContaining(words)]);
  expect(placesOf(found)).toEqual(marksIn(written));
}

test("the cards of a table are played with, formulas and all", () => {
  const match = Game.from(sourcesOf(game(TABLE.replace("Imp,3", 'Imp,"max(1, count(players) + 2)"')))).start();
  expect(match.result?.metrics).toEqual({ cost: 4 * 1 + 2 * 10, killers: 4, fliers: 4 });
});

describe("a table gives the same cards with", () => {
  const between = (mark) => (text) => text.replace(/,(?! )/g, mark).replaceAll('"', "");
  const headings = (change) => (text) => text.replace(/.*/, change);
  test.each([
    ["nothing unusual", (text) => text],
    ["a byte-order mark", (text) => `\uFEFF${text}`],
    ["Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
    ["no last line end", (text) => text.trimEnd()],
    ["semicolons", between(";")],
    ["tabs", between("\t")],
    ["Excel's `sep=` line", (text) => `sep=;\n${between(";")(text)}`],
    ["spaces round its cells", (text) => text.replace(/,(?! )/g, " , ").replaceAll("\n", "  \n")],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00A0").replace("10", "10\u00A0")],
    ["numbers in quotes", (text) => text.replace(/\d+/g, '"$&"')],
    ["numbers with decimals", (text) => text.replace(/\d+/g, "$&.00")],
    ["`=` before a formula", (text) => text.replace("10", "=10")],
    ["a title", (text) => `Unit,,,,,\n"Draft 2, with more imps"\n\n${text}`],
    ["empty rows", (text) => text.replaceAll("\n", "\n,,,,,\n\n")],
    ["empty columns", (text) => text.replace(/^.+$/gm, ",$&,,")],
    ["short rows", (text) => text.replace("[cure],", "[cure]")],
    ["headings in capitals", headings((line) => line.toUpperCase())],
    ["capitalised headings", headings((line) => line.replace(/\b\w/g, (letter) => letter.toUpperCase()))],
    ["the kind's name over the ids", (text) => text.replace("id", "Unit")],
    ["its headings repeated", (text) => text.replace("monk", `${text.split("\n")[0]}\nmonk`)],
    ["notes", (text) => `${text.replace("flies", "flies,# Art").replace(",x", ",x,ask Bo")}# Total,,5\n`],
    ["semicolons in a list", (text) => text.replace('"kill, hide"', "kill; hide")],
    ["curly quotes round a value", (text) => text.replace("10", "“10”")],
    ["a dash for nothing", (text) => text.replace("[cure],", "[cure],-")],
    ...["X", "■", "Yes", "TRUE", "✓"].map((tick) => [`the tick ${tick}`, (text) => text.replace(",x", `,${tick}`)]),
    ["a 1 under a question", (text) => text.replace("flies", "Flies?").replace(",x", ",1")],
  ])("%s", (_, change) => {
    expect(rowsOf(game(change(TABLE)))).toEqual(ROWS);
  });

  test.each(["x", "■", "yes", "TRUE", "1"])("a column for each ability, ticked with %s", (tick) => {
    const table = `id,name,count,cost,can: kill,Can: Cure,can:hide,flies\nimp,Imp,3,1,@,,@,x\nmonk,Mönk,2,10,FALSE,@,0,`;
    expect(rowsOf(game(table.replaceAll("@", tick)))).toEqual(ROWS);
  });

  test("abilities as bare headings, which the YAML gathers", () => {
    const table = "id,name,count,cost,Kill,Cure,Hide,flies\nimp,Imp,3,1,■,,■,■\nmonk,Mönk,2,10,,■,,";
    expect(rowsOf(game(table, "{ from: { file: units.csv, ticks: { can: [kill, cure, hide] } } }"))).toEqual(ROWS);
  });

  test("some of a row's columns in YAML", () => {
    expect(rowsOf(game(TABLE.replace("10", ""), "{ from: units.csv, monk: { cost: 10 } }"))).toEqual(ROWS);
  });
});

test("without ids, each is made from the name", () => {
  const table = "Name,Cost,Can,Flies\nKing's Guard,1,[kill],x\nMönk,2,,";
  expect(Object.keys(rowsOf(game(table)))).toEqual(["kings_guard", "mönk"]);
});

test.each(["name: it", "Name (IT)", "name.it", "name_it"])("`%s` heads the Italian names", (heading) => {
  const rows = rowsOf(game(TABLE.replace("flies", `flies,${heading}`).replace(",x", ",x,Folletto")));
  expect(rows.imp.name).toEqual({ en: "Imp", it: "Folletto" });
});

test("a message frames the cell, and names it as a spreadsheet does", () => {
  const table = TABLE.replace("Imp", '"The\nimp"').replace("[cure]", '"cure, hid"');
  expect(check(game(table)).map((found) => formatDiagnostic(found))).toEqual([
    dedent(`
      error: there is no action called \`hid\`
        --> units.csv:4:23 (row 3, column E)
      4 | monk,Mönk,2,10,"cure, hid",
        |                       ^^^
      hint: did you mean \`hide\`?`).trimEnd(),
  ]);
});

test.each([
  ["a misspelt name in a formula", "10", '"max(1, ‸playrs)"', "`players`"],
  ["a misspelt heading", "count", "‸Cuont", "`count`"],
  ["a comma without quotes", '"kill, hide",x', "kill, hide,‸x", "holds a comma"],
  ["a quote that is never closed", "[cure]", '‸"cure', "never closed"],
  ["a decimal comma", "10", '"‸1,5"', "one number or a list"],
  ...["(1)", "1-", "$15", "50%", "1 500", "1.500", "2E+03"].map((cell) => [
    cell,
    "10",
    `‸${cell}`,
    "plain whole numbers",
  ]),
  ["only headings", /(.*)[^]*/, "‸$1", "no rows"],
  ["a date", "10", "‸2026-01-02", "date"],
  ["a date with a short year", "10", "‸3/4/25", "date"],
  ["a date with the name of its month", "10", "‸3-Feb", "date"],
  ["a range, which would be a subtraction", "10", "‸2-3", "could be a range"],
  ["a fraction, which would be 0", "10", "‸1/2", "could be a fraction"],
  ["a spreadsheet's error", "10", "‸#NAME?", "spreadsheet saved its error"],
  ["an id twice", "monk", "‸imp", "row 2"],
  ["a row without an id", "monk", "‸", "nothing under `id`"],
  ["an id with a space", "monk", "‸old monk", "old_monk"],
  ["an id that JavaScript treats specially", "monk", "‸__proto__", "cannot be a name"],
  ["a heading twice", "flies\n", "flies,‸Cost\n", "column D"],
  ["a row of sums", "[cure],\n", "[cure],\n‸Total,,5,11\n", "sum"],
  ["a subheading", "monk", "‸Humans\nmonk", "only a heading"],
  ["no headings", /.*\n/, "‸", "no column headed"],
  ["nothing", /[^]+/, "‸", "empty"],
  ["a merge conflict", "monk", "‸<<<<<<< HEAD\nmonk", "merge conflict"],
  ["a workbook under the wrong name", /[^]+/, "‸PK\u0003\u0004\0\0", "not plain text"],
  ["a mark that is no tick", /flies([^]*),x/, "flies?$1,‸maybe", "not a tick"],
  ["a misspelt ability over its ticks", /[^]+/, "id,cost,flies,can: kill,‸can: hyde\na,1,x,x,x\nb,1,,x,x", "`hide`"],
])("%s gets one message, at its cell", (_, old, text, words) => {
  expectOneMessage(game(TABLE.replace(old, text)), words);
});

test.each([
  ["{ from: ‸unit.csv }", "did you mean `units.csv`"],
  ["{ from: ‸units.ods }", "save the sheet as XLSX, CSV"],
  ["‸units.csv", "{ from: units.csv }"],
  ["{ from: units.csv, monk: { ‸cost: 9 } }", "units.csv:3"],
])("`unit: %s` gets one message", (under, words) => {
  expectOneMessage(game(TABLE, under), words);
});

describe("in a variant", () => {
  test("a filled cell changes its value, and an empty cell or a missing row changes nothing", () => {
    expect(rowsOf(variant("id,count,cost,can\nimp,,5,"))).toEqual({ ...ROWS, imp: { ...ROWS.imp, cost: 5 } });
  });

  test("cards are added, removed and replaced in so many words", () => {
    const rows = rowsOf(
      variant("Change,id,cost,can,flies,before\nRemove,imp\nreplace,monk,7\nadd,bat,2,[hide],x,monk"),
    );
    expect(Object.entries(rows)).toEqual([
      ["bat", { cost: 2, can: ["hide"], flies: "true" }],
      ["monk", { cost: 7 }],
    ]);
  });

  test("a tick gives an ability and `no` takes one away, whatever was there", () => {
    const rows = rowsOf(variant("id,can: kill,can: cure\nimp,no,x\nmonk,no,x"));
    expect([rows.imp.can, rows.monk.can]).toEqual([["hide", "cure"], ["cure"]]);
  });

  test.each([
    ["a misspelt id", "id,cost\n‸monkk,1", "did you mean `monk`"],
    ["a new id", "id,cost\n‸dragon,1", "column headed `change`"],
    ["adding what is there", "id,change\n‸imp,add", "leave its `change` empty"],
    ["a misspelt change", "id,change\nimp,‸remvoe", "`remove`"],
    ["a tick that was rubbed out", "id,can: kill,can: cure\nimp,‸,x", "`kill` stays"],
  ])("%s gets one message", (_, table, words) => {
    expectOneMessage(variant(table), words);
  });

  test("`--set` may name a table", () => {
    const { texts } = variant("id,cost\nimp,4");
    expect(rowsOf({ texts, set: ["cards.unit.from=variants/my changes.csv"] }).imp.cost).toBe(4);
  });
});

test.each(["tre", "nine", "fals"])("`%s` in a count's cell is told to be a number, and not another word", (word) => {
  const { texts } = tiny("cards: { card: { from: cards.csv } }");
  expect(check({ texts: { ...texts, "cards.csv": `id,count\nace,${word}\n` } })).toMatchObject([
    { cell: { row: 2, column: "B" }, hint: expect.stringContaining("write a number in digits") },
  ]);
});
