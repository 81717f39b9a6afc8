import { expect, test } from "vitest";
import { load } from "../../../../dsl/load.ts";
import { formatDiagnostic, LIMITS, workbookBytes, workbookText } from "../../../../dsl/source.ts";
import { Game } from "../../../../interpreter/game.ts";
import { workbook } from "../../../support/workbook.ts";
import { sourcesOf, tiny } from "../../mistakes-support.ts";

function sources(bytes: Uint8Array, from = "cards.xlsx", metric = "1") {
  const { texts } = tiny(`
    cards:
      card: { from: ${from} }
    metrics:
      asked: ${metric}
  `);
  return sourcesOf({ texts: { ...texts, "cards.xlsx": workbookText(bytes) } });
}

function messages(...args: Parameters<typeof sources>) {
  return load(sources(...args)).diagnostics.map((found) => formatDiagnostic(found));
}

test("a workbook's bytes come back whole from its text", () => {
  const bytes = Uint8Array.from({ length: 20_000 }, (_, at) => (at * 7) % 256);
  expect(workbookBytes(workbookText(bytes))).toEqual(bytes);
});

test.each([
  ["text that looks like a number", "007", "007"],
  ["a number padded with zeros", { number: 7, format: "000" }, "007"],
  ["a number with its sign", { number: 1, format: "+0;-0" }, "+1"],
  ["a fraction", { number: 0.5, format: 12 }, "1/2"],
  ["a percentage", { number: 0.25, format: 9 }, "25%"],
  ["a date", { number: 45_292, format: 14 }, "2024-01-01"],
  ["what Excel makes of 1/2", { number: 45_293, format: "m/d" }, "1/2"],
  ["a sum that is not exact in binary", 0.1 + 0.2, "0.3"],
  ["a formula's result", { xml: "><f>1+2</f><v>3</v>" }, "3"],
  ["a formula's text", { xml: ' t="str"><f>A2&amp;"s"</f><v>Imps &amp; elves</v>' }, "Imps & elves"],
  ["a checkbox", true, "TRUE"],
  ["line breaks and signs", "Draw_x000D_\n<2> 🪙", "Draw\n<2> 🪙"],
  [
    "rich text, less its readings",
    { xml: ' t="inlineStr"><is><r><rPr><b/></rPr><t>Draw</t></r><r><t> 火</t></r><rPh><t>ひ</t></rPh></is>' },
    "Draw 火",
  ],
])("%s is printed as the spreadsheet shows it", (_, cell, shown) => {
  const { game, diagnostics } = load(
    sources(
      workbook({
        Cards: [
          ["Name", "Line"],
          ["Imp", cell],
          ["Elf", "Two words."],
        ],
      }),
    ),
  );
  expect(diagnostics).toEqual([]);
  expect(game?.textColumns[0]?.texts).toEqual([shown, "Two words."]);
});

test("a rule reads a number whatever its format, and a number that is kept as text", () => {
  const bytes = workbook({
    Cards: [
      ["Name", "Cost"],
      ["Imp", { number: 1500, format: '#,##0 "gold"' }],
      ["Elf", "12"],
    ],
  });
  expect(Game.from(sources(bytes, "cards.xlsx", "imp.cost + elf.cost")).start().result?.metrics.asked).toBe(1512);
});

test("a cell that is merged over rows belongs to each, and so does a heading", () => {
  const rows = [
    ["Name", "Stats", undefined, "Home"],
    [undefined, "Attack", "Life"],
    ["Imp", 1, 2, "Dark cave"],
    ["Elf", 3, 4],
  ];
  const { game } = load(sources(workbook({ Cards: { rows, merged: ["A1:A2", "B1:C1", "D1:D2", "D3:D4"] } })));
  expect(game?.textColumns.map(({ id, texts }) => [id, ...texts])).toEqual([
    ["attack", "1", "3"],
    ["life", "2", "4"],
    ["home", "Dark cave", "Dark cave"],
  ]);
});

const TWO = {
  Beasts: [
    ["Name", "Cost"],
    ["Imp", 1],
  ],
  Spells: [[], ["Title", "Cost"], ["Zap", 2], [], ["Hex", "1/2"]],
};
const BOTH = "[{ file: cards.xlsx, sheet: Beasts }, { file: cards.xlsx, sheet: Spells }]";

test("several sheets make one kind of card", () => {
  expect(load(sources(workbook(TWO), BOTH)).game?.kinds[0]?.members.map(({ id }) => id)).toEqual(["imp", "zap", "hex"]);
});

test("a message names the sheet and the cell", () => {
  expect(messages(workbook(TWO), BOTH, "imp.cost")).toEqual([
    expect.stringContaining("--> cards.xlsx, sheet Spells, cell B5\n5 | Hex 1/2"),
  ]);
});

test.each([
  ["no sheet named among several", workbook(TWO), "cards.xlsx", "has several sheets"],
  ["a misspelt sheet", workbook(TWO), "{ file: cards.xlsx, sheet: Spels }", "did you mean `Spells`"],
  [
    "a count saved without its result",
    workbook({
      A: [
        ["Name", "Count"],
        ["Imp", { xml: "><f>1+1</f><v/>" }],
      ],
    }),
    "cards.xlsx",
    "without its result",
  ],
  ["half a workbook", workbook(TWO).slice(0, 900), BOTH, "damaged"],
  ["broken XML", workbook(TWO, { "xl/sharedStrings.xml": "<sst><si></sst>" }), BOTH, "damaged"],
  ["a CSV file under its name", new TextEncoder().encode("Name\nImp\n"), "cards.xlsx", "not an XLSX workbook"],
  ["a workbook with a password", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0, 0, 0, 0), "cards.xlsx", "has a password"],
])("%s gets one message", (_, bytes, from, words) => {
  expect(messages(bytes, from)).toEqual([expect.stringContaining(words)]);
});

test("a zip bomb is refused, even if it lies about its size", () => {
  const size = LIMITS.unpackedWorkbookBytes + 1;
  const bytes = workbook(TWO, { "xl/sharedStrings.xml": new Uint8Array(size).fill(32) });
  const view = new DataView(bytes.buffer);
  for (let at = 0; at + 4 <= bytes.length; at++) if (view.getUint32(at, true) === size) view.setUint32(at, 10, true);
  expect(messages(bytes, BOTH)).toEqual([expect.stringContaining("unpacks to more than")]);
});
