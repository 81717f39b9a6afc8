import { expect, it } from "vitest";
import { DISK } from "../../../cli/files/disk.ts";
import { sourcesOf } from "../../../cli/files/locate.ts";
import { toJson } from "../../../dsl/data/yaml/data.ts";
import { load } from "../../../dsl/load.ts";
import { ParseCache } from "../../../dsl/source/parse-cache.ts";
import { sourcesFrom } from "../../support/games.ts";

const outline = ({ diagnostics, data, index }) =>
  JSON.stringify([diagnostics, toJson(data), index.mentions.map(({ symbol }) => symbol.id)]);

it("a game loads the same from memory, whichever variants went before", () => {
  const files = { ...DISK, memory: new ParseCache() };
  const stacks = [["cult", "hunter"], ["two-factions"], []];
  const all = stacks.map((variants) => sourcesOf({ game: "infection2", variants, set: [] }));
  for (const sources of all) load({ ...sources, files });
  for (const sources of all) expect(outline(load({ ...sources, files }))).toBe(outline(load(sources)));
});

it("an unchanged file is not read again, and a changed one is", () => {
  const memory = new ParseCache();
  const fileOfPlay = (rules) => {
    const sources = sourcesFrom({ rules });
    const { symbols } = load({ ...sources, files: { ...sources.files, memory } }).index;
    return symbols.find(({ id }) => id === "play").span.file;
  };
  expect(fileOfPlay("rule play: stop")).toBe(fileOfPlay("rule play: stop"));
  expect(fileOfPlay("rule play: do nothing").text).toContain("do nothing");
});

it("a mistake is reported every time", () => {
  const sources = sourcesFrom({ yaml: "nmae: A", rules: "rule play:\n  if (:" });
  const files = { ...sources.files, memory: new ParseCache() };
  expect([1, 2].map(() => load({ ...sources, files }).diagnostics.length)).toEqual([2, 2]);
});

it("a variant's translation goes on meaning its own hook when another variant is taken away", () => {
  const hook = 'rules: |\n  before play:\n    "Wait."\n    do nothing\n';
  const sources = sourcesFrom({
    yaml: "outcomes: { over: { when: true } }",
    rules: "rule play: stop",
    variants: [hook, `${hook}language: it\ntexts: { before_play: Aspetta. }`],
  });
  const files = { ...sources.files, memory: new ParseCache() };
  const inItalian = (variants) =>
    load({ ...sources, files, variants }).game!.messages.flatMap(({ id, texts }) => (texts.has("it") ? id : []));
  expect(inItalian(sources.variants)).toEqual(["before_play_2"]);
  expect(inItalian(["variant2.yaml"])).toEqual(["before_play"]);
});
