import { describe, expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { BUILT_IN_ICONS, Constants } from "../../../dsl/model.ts";
import { filesFrom, oversizedPointer, pictureFacts } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import { Speaker } from "../../../interpreter/view.ts";
import { findArt, safePicture } from "../../../workshop/art.ts";
import { versionStamp } from "../../../workshop/authoring/stamp/version-stamp.ts";
import { ICON_SHAPES } from "../../../workshop/icon-shapes.ts";
import { Faces } from "../../../workshop/table/scene/faces.ts";
import { sceneOf } from "../../../workshop/table/scene/scene.ts";
import { artAmong, cardGame, greyPng, svg } from "../../support/pictures.ts";
import { expectSecretsKept } from "../../support/twins.ts";

const PNG = greyPng();

/** A game with a card for each of these cells of art. */
function withArt(cells: string[], files: Record<string, string | Uint8Array>, layout = "art: { card: image }") {
  const rows = cells.map((cell, at) => `Card ${at + 1},2,"${cell.replaceAll('"', '""')}"\n`);
  return artAmong({
    "game/game.yaml": cardGame(layout),
    "game/cards.csv": `Name,Count,Image\n${rows.join("")}`,
    ...files,
  });
}

function facesOf({ game }) {
  const faces = new Faces(game, new Constants(2), new Speaker("en", []));
  return game.kinds[0].members.map((member) => faces.face(member));
}

/** A JPEG's markers, of 300 by 200, with the Exif orientation that a camera gives. */
function jpegHead(orientation) {
  const exif = `457869660000 4d4d002a00000008 0001 0112 0003 00000001 000${orientation}0000 00000000`;
  return Buffer.from(`ffd8 ffe10022 ${exif} ffc00011 08 00c8 012c 03012200021101031101`.replaceAll(" ", ""), "hex");
}

describe("a sheet's name for a picture", () => {
  test.each([
    "art/goblin-king.png",
    "art\\Goblin-King.PNG",
    "./art/goblin-king.png",
    "goblin-king.png",
    "Goblin King",
    "goblin_king.psd",
    "old/goblin-king.jpg",
    "C:\\Users\\ann\\cards\\art\\goblin-king.png",
    "https://example.com/art/Goblin%20King.png?raw=1",
    "{{ art/goblin-king.png small }}",
    '<img src="art/goblin-king.png">',
  ])("%s finds art/goblin-king.png", (cell) => {
    const files = { "game/art/goblin-king.png": PNG, "game/icons/goblin-king.png": PNG, "game/art/goblin.png": PNG };
    expect(withArt([cell], files)).toMatchObject({ drawn: ["game/art/goblin-king.png"], messages: [] });
  });

  test("finds a file whose accents a Mac has taken apart", () => {
    const path = "game/Épée.png".normalize("NFD");
    expect(withArt(["épée"], { [path]: PNG }).drawn).toEqual([path]);
  });

  test("never finds a card's namesake in the wrong folder, or another number", () => {
    const files = Object.fromEntries(["red/1", "blue/1", "blue/2", "blue/12"].map((name) => [`game/${name}.png`, PNG]));
    const { drawn, messages } = withArt(["Red\\1", "blue/1.png", "red/2.png", "1", "1-2.png"], files);
    expect(drawn).toEqual(["game/red/1.png", "game/blue/1.png", "placeholder", "placeholder", "placeholder"]);
    expect(messages).toContain("`1` could be `blue/1.png` or `red/1.png`");
  });

  test("needs no hint if the column names picture files, and is not written on the card", () => {
    const found = withArt(["a.png", "", "-"], { "game/a.png": PNG }, "");
    expect(found).toMatchObject({ drawn: ["game/a.png", undefined, undefined], messages: [] });
    expect(facesOf(found).flatMap(({ lines }) => lines)).toEqual([]);
  });

  test("may be the card's own name, and then no picture is missed", () => {
    const found = withArt(
      ["", ""],
      { "game/art/card-2.png": PNG, "game/icons/card-1.png": PNG },
      "art: { card: name }",
    );
    expect(found).toMatchObject({ drawn: [undefined, "game/art/card-2.png"], messages: [] });
  });

  test("stays with a card that a variant renames", () => {
    const files = {
      "game/game.yaml": cardGame("art: { card: name }"),
      "game/cards.csv": "Name\nOtter\nSeal\n",
      "game/rule.yaml": "cards: { card: { otter: { name: Sea otter } } }\n",
      "game/otter.png": PNG,
    };
    expect(artAmong(files, ["game/rule.yaml"]).drawn).toEqual(["game/otter.png", undefined]);
  });

  test("is looked for beside a variant first, wherever that lies", () => {
    const files = {
      "game/game.yaml": cardGame("art: { card: image }"),
      "game/cards.csv": "Name,Image\nAnt,a.png\nBee,a.png\n",
      "mine/rule.yaml": "layout: { pictures: { bee: a.png } }\n",
      "game/a.png": PNG,
      "mine/a.png": PNG,
    };
    expect(artAmong(files, ["mine/rule.yaml"]).drawn).toEqual(["game/a.png", "mine/a.png"]);
  });
});

describe("a picture that cannot be shown", () => {
  test("is a placeholder, with one warning for all the cards, at the first cell", () => {
    const { art, drawn } = withArt(["goblim.png", "goblim.png", "b.png", "c.png", "d.png", "e.png"], {
      "game/goblin.png": PNG,
    });
    expect(new Set(drawn)).toEqual(new Set(["placeholder"]));
    expect(art.warnings).toMatchObject([
      {
        message: "there is no picture called `goblim.png`; likewise 4 more pictures (`b.png`, `c.png`, `d.png`, …)",
        hint: "did you mean `goblin.png`?",
        cell: { row: 2, column: "C" },
      },
    ]);
  });

  test.each([
    "../secret.png",
    "art/../../secret.png",
    "..\\secret.png",
    "/secret.png",
    "C:\\secret.png",
    "file:///secret.png",
  ])("%s is outside the game's folder", (cell) => {
    const found = withArt([cell], { "secret.png": PNG, "game-two/secret.png": PNG });
    expect(found).toMatchObject({ drawn: ["placeholder"], messages: [`\`${cell}\` is not in the game's folder`] });
  });

  test("an address on the web is not fetched", () => {
    expect(withArt(["https://example.com/a.png"], {}).messages).toEqual([
      "`https://example.com/a.png` is on the web, and pictures are never fetched",
    ]);
  });

  test.each([
    ["is really a GIF", Buffer.from("GIF89a\x02\x00\x02\x00\x00\x00\x00")],
    ["is a web page, not a picture", Buffer.from("<!DOCTYPE html>\n<html><body><svg></svg>")],
    ["is only Git LFS's note of a picture", Buffer.from("version https://git-lfs.github.com/spec/v1\n")],
    ["is an SVG that no browser can show", Buffer.from('<svg viewBox="0 0 1 1"/>')],
    ["is an empty file", Buffer.alloc(0)],
    ["is not a picture, or is damaged", PNG.subarray(0, 12)],
    ["is 10000 × 5001, which is more than 50 million pixels", greyPng(10_000, 5001)],
  ])("says that it %s", (fault, bytes) => {
    expect(withArt(["a.png"], { "game/a.png": bytes })).toMatchObject({
      drawn: ["placeholder"],
      messages: [`\`a.png\` ${fault}`],
    });
    expect(safePicture(bytes)).toBeUndefined();
  });

  test("one past the limit is refused without being read", () => {
    const read = () => expect.unreachable();
    expect(pictureFacts(20_000_001, read).format).toBe("unknown");
    expect(withArt(["a.png"], { "game/a.png": oversizedPointer(20_000_001) }).messages).toEqual([
      "`a.png` is larger than 20 MB",
    ]);
  });
});

test("a JPEG under a PNG's name is shown as what it is, with a warning", () => {
  const found = withArt(["a.png"], { "game/a.png": jpegHead(1) });
  expect(found).toMatchObject({ drawn: ["game/a.png"], messages: ["`a.png` is really a JPEG"] });
  expect(safePicture(jpegHead(1))?.type).toBe("image/jpeg");
});

test("a photo is measured as it is shown", () => {
  const sizes = [1, 3, 6].map(jpegHead).map((bytes) => pictureFacts(bytes.length, () => bytes));
  expect(sizes.map(({ width, height }) => `${width}x${height}`)).toEqual(["300x200", "300x200", "200x300"]);
});

test("an SVG is known through what drawing programs put before it, and keeps its shape", () => {
  const prologue = '\ufeff<?xml version="1.0"?>\n<!-- by <hand> -->\n<!DOCTYPE svg [ <!ENTITY ns "x"> ]>\n';
  const shapeOf = (attributes) => {
    const { bytes } = safePicture(Buffer.concat([Buffer.from(prologue), svg("", attributes)]))!;
    return /viewBox="0 0 (.*?)"/.exec(Buffer.from(bytes).toString())![1];
  };
  expect(shapeOf('width="100%" height="100%" stroke-width="3" viewBox="5,5,30,20"')).toBe("30 20");
  expect(shapeOf('width="63mm" height="88mm"')).toBe("63 88");
});

describe("an icon", () => {
  const iconsOf = (text, files = {}, layout = "") =>
    artAmong({
      "game/game.yaml": cardGame(layout),
      "game/cards.csv": `Name,Count,Cost,About\nAnt,2,3,"${text}"\n`,
      ...files,
    });

  test("is the one in `layout`, or else the designer's file, or else the built-in one", () => {
    const files = {
      "game/Icons/Wood.svg": svg(),
      "game/icons/coin.svg": svg(),
      "game/art/heart.png": PNG,
      "game/vp.png": PNG,
    };
    const layout = "icons: { coin: gem, fire: none, victory_point: vp.png }";
    const { art, messages } = iconsOf("{wood} {coin} {heart} {fire} {Victory Point} {nonsense}", files, layout);
    const sources = [...art.icons].map(([word, icon]) => [
      word,
      icon.is === "picture" ? art.pictures.get(icon.key)!.path : icon.name,
    ]);
    expect(Object.fromEntries(sources)).toEqual({
      wood: "game/Icons/Wood.svg",
      coin: "gem",
      heart: "heart",
      victory_point: "game/vp.png",
    });
    expect(messages).toEqual([]);
  });

  test("stands beside the values that a text quotes, and an unknown word in a sheet stays", () => {
    const [face] = facesOf(iconsOf("Pay {card.cost} {wood} and {nonsense}, says {ant}."));
    expect(face.about).toBe("Pay 3 {wood} and {nonsense}, says Ant.");
  });

  test("does not hide a slip in a YAML text that quotes values", () => {
    const game = cardGame().replace("{ from: cards.csv }", '{ ant: { count: 2, about: "{card.count} {wood} {wod}" } }');
    const { diagnostics } = load({ files: filesFrom({ "game.yaml": game }), game: "game.yaml" });
    expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("`wod`")]);
  });

  test("takes the place of a symbol, but not of one that a variant gives", () => {
    const files = {
      "game/game.yaml": cardGame("symbols: { ant: A, bee: B }, icons: { ant: skull, bee: bee }"),
      "game/cards.csv": "Name\nAnt\nBee\n",
      "game/rule.yaml": "layout: { symbols: { bee: Z } }\n",
    };
    const faces = facesOf(artAmong(files, ["game/rule.yaml"]));
    expect(faces.map(({ icon, symbol }) => icon ?? symbol)).toEqual(["ant", "Z"]);
  });

  test("may be a card's art", () => {
    const found = withArt(["{Dragon}"], {});
    expect(facesOf(found)[0].icon).toBe("dragon");
    expect(found).toMatchObject({
      messages: [],
      art: { icons: new Map([["dragon", { is: "built-in", name: "dragon" }]]) },
    });
  });

  test("that is misspelt in `layout` is an error", () => {
    expect(() => iconsOf("", {}, "icons: { ant: skul }")).toThrow("there is no built-in icon called `skul`");
  });

  test("has an outline for every name", () => {
    expect([...BUILT_IN_ICONS.keys()].filter((name) => !/^m[\d\s.-]/i.test(ICON_SHAPES.get(name) ?? ""))).toEqual([]);
    expect(BUILT_IN_ICONS.size).toBeGreaterThan(250);
  });
});

describe("pictures are no part of the rules", () => {
  test("so they leave the stamp alone", () => {
    const stamps = [
      withArt(["a.png"], {}),
      withArt(
        ["b.png"],
        { "game/b.png": PNG },
        "art: { card: image }, pictures: { card: b.png }, icons: { card: star }",
      ),
      artAmong({ "game/game.yaml": cardGame(), "game/cards.csv": "Name,Count\nCard 1,2\n" }),
    ].map(({ loaded }) => versionStamp(loaded));
    expect(new Set(stamps).size).toBe(1);
  });

  test("so loading looks at none, and nor does a game that names none", () => {
    const pictures = { list: expect.unreachable, facts: expect.unreachable, bytes: expect.unreachable };
    const loaded = (sheet) => {
      const files = { ...filesFrom({ "game.yaml": cardGame(), "cards.csv": sheet }), pictures };
      return load({ files, game: "game.yaml" }).game!;
    };
    expect([...loaded("Name,Art\nAnt,a.png\n").hints.art.pictures.keys()]).toEqual(["a.png"]);
    expect(findArt(loaded("Name\nAnt\n").hints.art, pictures).pictures.size).toBe(0);
  });
});

test("a seat's scenes, pictures and all, are the same in histories that differ only in a secret", () => {
  const texts = {
    "game.yaml": cardGame("pictures: { card: back.png }"),
    "cards.csv": "Name,Art,Text\nAnt,a.png,{wood}\nBee,b.png,{coin}\nCat,c.png,\nDog,,{dog}\n",
  };
  const game = Game.from({ files: filesFrom(texts), game: "game.yaml" });
  const scenes = [];
  const drawn = (view) => scenes[scenes.push(JSON.stringify(sceneOf(game.program(), JSON.parse(view)))) - 1];
  expectSecretsKept(game, [1, 2, 3], 8, drawn);
  expect(scenes.join()).toMatch(/"picture":"[abc]\.png"/);
});
