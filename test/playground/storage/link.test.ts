import { deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { sourcesFrom } from "../../../dsl/source/files.ts";
import { withEdits } from "../../../playground/storage/formats.ts";
import {
  fingerprintOf,
  gameOfLink,
  mayBeShort,
  neededFiles,
  packLink,
  unpackLink,
} from "../../../playground/storage/link.ts";
import { BUNDLED_GAMES, bundledGame } from "../../../playground/workspace/bundled.ts";
import { variantsAmong } from "../../../playground/workspace/games.ts";

const pig = bundledGame("pig")!;
const QUICK = "pig/variants/quick.yaml";
const WORK = {
  game: "pig/game.yaml",
  edits: { [QUICK]: "name: Più veloce ♠\nparams: { goal: 20 }\n" },
  variants: [QUICK],
  houseRule: QUICK,
  players: 3,
  seed: 7,
  index: 0,
  language: "en",
  moves: [
    { seat: 0, choice: "turn", option: "roll" },
    { chance: "die", result: "4" },
  ],
  seats: ["human", "random", "random"],
  openFile: QUICK,
};
const linkOf = (text: string) => `#share=1.${deflateRawSync(text).toString("base64url")}`;
const linkWith = (fields) => linkOf(JSON.stringify({ format: 1, ...WORK, ...fields }));
const LATER = [{ ...pig, texts: { ...pig.texts, "pig/play.rules": "rule play:\n  do nothing\n" } }];

test("a link is JSON, deflated and written in base64url", async () => {
  expect(await unpackLink(linkWith({}))).toEqual(WORK);
  expect(await packLink(WORK)).toMatch(/^#share=1\.[\w-]+$/);
});

test("a link opens whole after the bundled game has changed, or gone", async () => {
  const shared = await unpackLink(await packLink({ ...WORK, files: neededFiles(pig.texts, WORK) }));
  for (const bundled of [LATER, []]) {
    const { game, isExact } = gameOfLink(shared, bundled);
    expect([withEdits(game.texts, shared), isExact]).toEqual([{ ...pig.texts, ...WORK.edits }, true]);
  }
});

test("a short link knows when the bundled game is no longer the one it was made with", () => {
  const short = { ...WORK, fingerprint: fingerprintOf(pig.texts) };
  expect([gameOfLink(short, [pig]).isExact, gameOfLink(short, LATER).isExact]).toEqual([true, false]);
  expect(() => gameOfLink(short, [])).toThrow("needs pig/game.yaml, which is not here");
  expect(() => gameOfLink({ ...short, variants: ["pig/variants/gone.yaml"] }, [pig])).toThrow("gone.yaml");
});

test("a link that changes or deletes one of the game's own files is never short", () => {
  const edits = [WORK.edits, { "pig/play.rules": "" }, { "pig/play.rules": null }];
  expect(edits.map((each) => mayBeShort(pig.texts, { ...WORK, edits: each }))).toEqual([true, false, false]);
});

test.each(BUNDLED_GAMES)("a link to $id carries every file that its rules read", ({ game, texts }) => {
  const variants = variantsAmong({ id: "", texts, game, home: "bundled" }).slice(-1);
  const carried = neededFiles(texts, { game, variants, edits: {} });
  expect(load(sourcesFrom({ texts: carried, game, variants, set: [] })).diagnostics).toEqual([]);
});

test("a link carries the variants that one extends, and no file that the rules have nothing to do with", () => {
  const files = {
    ...pig.texts,
    "mine/a.yaml": "extends: [pig, earlier, large]",
    "mine/large/game.yaml": "extends: pig",
    "mine/earlier.yaml": "",
    "mine/addresses.csv": "",
  };
  const carried = neededFiles(files, { game: pig.game, variants: ["mine/a.yaml"], edits: {} });
  expect(Object.keys(carried).filter((path) => path.startsWith("mine"))).toEqual([
    "mine/a.yaml",
    "mine/large/game.yaml",
    "mine/earlier.yaml",
  ]);
});

test.each([
  ["of a newer format", "#share=2.anything", "is in format 2, and this playground reads format 1: upgrade"],
  ["with nothing in it", "#share=", "is damaged"],
  ["that is cut short", linkWith({}).slice(0, -20), "cut short"],
  ["that is not base64", "#share=1.%%%", "is damaged"],
  ["that is not JSON", linkOf("{"), "is damaged"],
  ["that is no object", linkOf("null"), "is damaged"],
  ["that unpacks to 50 MB", linkOf(" ".repeat(50_000_000)), "more than 8 MB"],
  ["with a path that climbs", linkWith({ edits: { "../x.yaml": "" } }), "`edits`"],
  ["with a file that is no rule file", linkWith({ files: { "pig/x.js": "" } }), "`files`"],
  ["with `__proto__` for a path", linkWith({ edits: JSON.parse('{"__proto__":""}') }), "`edits`"],
  ["with a seed that is no number", linkWith({ seed: "1" }), "`seed`"],
  ["with a move that is none", linkWith({ moves: [{ seat: -1 }] }), "`moves`"],
  ["with more seats than a game may have", linkWith({ seats: Array(25).fill("human") }), "`seats`"],
])("a link %s is refused", async (_, link, message) => {
  await expect(unpackLink(link)).rejects.toThrow(message);
});
