import { describe, expect, it } from "vitest";
import { CARD_SIZES, cardSizeNamed } from "../../../dsl/model/card-design.ts";
import { filesFrom } from "../../../dsl/source/files.ts";
import { picturesFrom, pointerOf } from "../../../dsl/source/pictures.ts";
import { cardPreview } from "../../../workshop/print/card-preview.ts";
import { fileNamer } from "../../../workshop/print/images/file-names.ts";
import { savedObjectOf } from "../../../workshop/print/images/saved-object.ts";
import { impositionOf } from "../../../workshop/print/pages/imposition.ts";
import { pictureAddress, withPictures } from "../../../workshop/print/pages/page-pictures.ts";
import { printoutOf } from "../../../workshop/print/printout.ts";
import { cardsOn, pageOf, plainPng, printedFrom, wordsOf } from "../../support/printing.ts";

const PNG = plainPng(40, 30, [255, 0, 0]);

function sheetGame(sheet, layout = "", more = "") {
  const texts = {
    "game.yaml": `format: 1\nname: Trial\nplayers: 2\ncards: { card: { from: cards.csv } }\noutcomes: { done: { about: Over. } }\nlayout: { ${layout} }\n${more}\nrules: |\n  rule play:\n    end with done\n`,
    "cards.csv": sheet,
    "red.png": pointerOf(PNG),
  };
  return {
    game: "game.yaml",
    files: { ...filesFrom(texts), pictures: picturesFrom(texts, new Map([["red.png", PNG]])) },
  };
}
const sheetsOf = (sheet, layout = "", options = {}) => pageOf(printoutOf(sheetGame(sheet, layout), options), "cards");
const within = (html, pattern) => [...html.matchAll(pattern)].map(([, inside]) => wordsOf(inside));

describe("a card's face", () => {
  const SHEET = "Name,Count,Cost,Type,Attack,Text,Quote,Rarity\nBear,1,2X,Big beast,+2,Eat a fish.,Grr!,Very rare\n";
  const PLACES = "cards: { card: { cost: cost, type: type, stats: attack, text: text, flavour: quote } }";

  it("has each column in its place, and one with no place under its heading", () => {
    const html = sheetsOf(SHEET, PLACES);
    const part = (name) => within(html, new RegExp(`<(?:div|p) class="${name}[ "][^>]*>(.*?)</(?:div|p)>`, "g"));
    expect([part("cost"), part("tag"), part("facts"), part("text"), part("flavour")]).toEqual([
      ["2X"],
      ["Big beast"],
      ["Rarity: Very rare"],
      ["Eat a fish."],
      ["Grr!"],
    ]);
    expect(within(html, /<div class="stat">(.*?)<\/div>/g)).toEqual(["Attack +2"]);
  });

  it("prints every column of a sheet that has no layout", () => {
    expect(cardsOn(sheetsOf(SHEET))[0].words).toContain(
      "Bear Cost: 2X Type: Big beast Attack: +2 Text: Eat a fish. Quote: Grr! Rarity: Very rare",
    );
  });

  it("moves a cost or a stat that is too long for its place into the text", () => {
    const html = sheetsOf(
      "Name,Count,Cost,Attack\nBear,1,all the honey that you have,twice the number of fish\n",
      "cards: { card: { cost: cost, stats: attack } }",
    );
    expect(html).not.toMatch(/class="(?:cost|stat)"/);
    expect(wordsOf(html)).toContain("Cost: all the honey that you have Attack: twice the number of fish");
  });

  it("names each of several costs, and leaves out those of nothing", () => {
    const html = sheetsOf("Name,Count,Oak,Clay\nHut,1,2,0\n", "cards: { card: { cost: [oak, clay] } }");
    expect(within(html, /<div class="cost">(.*?)<\/div>/g)).toEqual(["2 Oak"]);
  });

  it("has the colour of its type", () => {
    const html = sheetsOf(
      "Name,Type\nBear,Big beast\nOak,Old tree\nElk,Big beast\n",
      "cards: { card: { type: type } }",
    );
    const [bear, oak, elk] = Array.from(
      html.matchAll(/data-card="[^"]*" style="--colour:(#\w+)/g),
      ([, colour]) => colour,
    );
    expect([elk === bear, oak === bear]).toEqual([true, false]);
  });

  it("keeps the plus of a number that a rule reads", () => {
    const sources = sheetGame(
      "Name,Count,Bonus\nBear,1,+1\n",
      "cards: { card: { stats: bonus } }",
      "scoring: { all: { about: All., points: bear.bonus } }",
    );
    expect(wordsOf(pageOf(printoutOf(sources), "cards"))).toContain("Bonus +1");
  });

  it("keeps line breaks, bold and italics, and any other markup as text", () => {
    const html = sheetsOf('Name,Count,About\nBear,1,"1. **Eat.**\n2. *Sleep.* <img src=x>"\n');
    expect(html).toContain("1. <strong>Eat.</strong><br>2. <em>Sleep.</em> &#60;img src=x&#62;");
  });

  it("is another printing once its text is reworded", () => {
    const [before, after] = [SHEET, SHEET.replace("a fish", "two fish")].map((sheet) =>
      printoutOf(sheetGame(sheet, PLACES)),
    );
    expect(after.stamp).not.toBe(before.stamp);
  });

  it.each([
    ["template: arts", "did you mean `art`"],
    ["size: 500 x 20", "is not a size of card"],
    ["cost: cots", "did you mean `cost`"],
    ["cost: cost, stats: cost", "is under `cost` already"],
  ])("refuses %s", (design, message) => {
    expect(() => sheetsOf(SHEET, `cards: { card: { ${design} } }`)).toThrow(message);
  });
});

describe("pictures and icons", () => {
  const SHEET = "Name,Count,Art,Text\nFire,40,red.png,Burn {wood}.\nAsh,1,grey.png,Rest.\n";
  const printout = printoutOf(sheetGame(SHEET, "pictures: { card: red.png }"));

  it("are each held once by a page, which has no other address", () => {
    const page = printout.documents.find(({ id }) => id === "cards")!;
    const html = withPictures(page, new Map([["red.png", pictureAddress(PNG)]]));
    expect(html.match(/url\([^)]*\)/g)).toEqual([`url("data:image/png;base64,${PNG.toString("base64")}")`]);
    expect([html.match(/<symbol /g)!.length, html.match(/<use /g)!.length]).toEqual([1, 40]);
  });

  it("have a placeholder and one warning where a file is missing", () => {
    expect(pageOf(printout, "cards")).toContain('<div class="window missing">grey.png</div>');
    expect(printout.warnings.map(({ message }) => message)).toEqual(["there is no picture called `grey.png`"]);
  });

  it("bring the icons' credit to each sheet that has any, and to no other", () => {
    const credited = (html) =>
      html
        .split('<section class="sheet fronts')
        .slice(1)
        .map((sheet) => sheet.includes("game-icons.net"));
    expect(credited(sheetsOf("Name,Count,Text\nFire,9,Burn {wood}.\nAsh,1,Rest.\n"))).toEqual([true, false]);
    expect(pageOf(printout, "rulebook")).toContain("game-icons.net");
    expect(savedObjectOf(printout, "/kit").text).toContain("game-icons.net");
  });

  it("go on tokens and under boards", () => {
    const more = "kit: { coin: { shape: token } }\nvariables: { score: { start: 0 } }";
    const sources = sheetGame(SHEET, "pictures: { coin: red.png, score: red.png }, drawn_as: { score: track }", more);
    expect(pageOf(printoutOf(sources), "boards")).toMatch(
      /class="board"><div class="window"><i [^]*data-token="kit\.coin[^>]*><div><div class="window"><i /,
    );
  });

  it("are in the preview, which has each card once", () => {
    const html = cardPreview(sheetGame(SHEET));
    expect(html.match(/data-card="[^"]*"/g)).toEqual(['data-card="cards.card.fire"', 'data-card="cards.card.ash"']);
    expect(html).toContain(PNG.toString("base64"));
  });
});

describe("sheets of cards", () => {
  it.each([
    ["poker", 0, "a4", 9],
    ["poker", 0, "letter", 9],
    ["2.5 x 3.5 in", 0, "letter", 9],
    ["bridge", 0, "letter", 9],
    ["poker", 3, "a4", 8],
    ["mini", 0, "a4", 18],
    ["tarot", 0, "a4", 4],
    ["18 × 18 cm", 6, "letter", 1],
  ] as const)("hold %s with a bleed of %d on %s, %d to a page", (size, bleed, paper, count) => {
    const { across, down } = impositionOf(cardSizeNamed(size)!, bleed, paper);
    expect(across * down).toBe(count);
  });

  it("keep each size to its own, and give a copy of a card that card's size", () => {
    const yaml = `cards: { big: { a: }, small: { b: } }\nkit: { spare: { per: small } }
layout: { cards: { big: { template: landscape, size: tarot }, small: { size: mini } } }`;
    const sheets = pageOf(printedFrom({ yaml }, { frontsOnly: true }), "cards")
      .split("<section")
      .slice(1);
    expect(sheets.map((sheet) => sheet.match(/--width:\d+mm;--height:\d+mm/g))).toEqual([
      ["--width:120mm;--height:70mm"],
      ["--width:44mm;--height:63mm", "--width:44mm;--height:63mm"],
    ]);
  });

  it("of fronts only still have both faces of a two-sided card", () => {
    const yaml =
      "tables: { day: { one: { sun: 1, moon: 2 } } }\nkit: { dial: { per: day, front: [sun], back: [moon] } }";
    const html = pageOf(printedFrom({ yaml }, { frontsOnly: true }), "cards");
    expect([html.match(/<section/g)!.length, wordsOf(html)]).toEqual([1, expect.stringMatching(/Sun: 1.*Moon: 2/)]);
  });
});

describe("images", () => {
  it("have as many pixels as a card has dots at 300 to the inch", () => {
    const sizeOf = (options) => {
      const [{ width, height }] = printedFrom({ yaml: "cards: { card: { one: } }" }, { images: true, ...options })
        .images!.pages;
      return [width, height];
    };
    expect([sizeOf({}), sizeOf({ bleed: 3 }), sizeOf({ size: CARD_SIZES.tarot })]).toEqual([
      [744, 1039],
      [815, 1110],
      [827, 1417],
    ]);
  });

  it("have names that are safe, and that differ on any system", () => {
    const nameFor = fileNamer();
    const wanted = ["card-Ace", "card-ace", "card-ace-2", "../a/b:c?", "é", "e\u0301", "x".repeat(300)];
    expect(wanted.map((name) => nameFor(name, ".png"))).toEqual(
      ["card-Ace", "card-ace-2", "card-ace-2-2", "a-b-c", "é", "é-2", "x".repeat(50)].map((name) => `${name}.png`),
    );
  });

  it.each(Object.keys(CARD_SIZES))("of a full deck of %s cards are within 4,096 pixels", (size) => {
    const [{ face }] = printedFrom(
      { yaml: "cards: { card: { one: { count: 69 } } }" },
      { size: CARD_SIZES[size] },
    ).decks;
    expect(Math.max(face.width, face.height)).toBeLessThanOrEqual(4096);
  });
});

describe("the saved object for Tabletop Simulator", () => {
  const printout = printedFrom({ yaml: "cards: { card: { one: { count: 69 }, two: }, boss: { ogre: } }" });
  const objectsIn = (folder) => JSON.parse(savedObjectOf(printout, folder).text).ObjectStates;

  it("makes one deck of several sheets, whose ids have the sheet in the hundreds and pass over the hidden card", () => {
    const [{ Name, DeckIDs, CustomDeck, ContainedObjects }] = objectsIn("/kit");
    expect([Name, DeckIDs.length, DeckIDs[0], ...DeckIDs.slice(-2)]).toEqual(["DeckCustom", 70, 100, 168, 200]);
    expect(CustomDeck).toMatchObject({
      1: { FaceURL: "file:///kit/cards-card.png", NumWidth: 10, NumHeight: 7, BackIsHidden: false, UniqueBack: false },
      2: { FaceURL: "file:///kit/cards-card-2.png", BackURL: "file:///kit/cards-card-2-back.png" },
    });
    expect(ContainedObjects.at(-1)).toMatchObject({ Name: "Card", Nickname: "Two", CardID: 200 });
  });

  it("makes a lone card no deck", () => {
    expect(objectsIn("/kit")[1]).toMatchObject({ Name: "Card", Nickname: "Ogre", CardID: 300, CustomDeck: { 3: {} } });
  });

  it.each([
    ["D:\\My games\\kit\\", "file:///D:/My games/kit/cards-card.png"],
    ["https://example.org/kit/", "https://example.org/kit/cards-card.png"],
  ])("finds the sheets in %s", (folder, address) => {
    expect(objectsIn(folder)[0].CustomDeck[1].FaceURL).toBe(address);
  });
});
