import { expect, test } from "vitest";
import { sourcesOf } from "../../../../cli/files/locate.ts";
import { filesFrom } from "../../../../dsl/source/files.ts";
import { Game } from "../../../../interpreter/game.ts";
import { meaningOf } from "../../../../workshop/simulation/training/meaning.ts";
import { DOORS } from "../../../support/doors.ts";
import { gameFrom } from "../../../support/games.ts";
import { HARMLESS, TELLING } from "./edits.ts";

const plain = meaningOf(gameFrom(DOORS).rules);

test.each(Object.entries(HARMLESS))("%s leaves the meaning as it was", (_, edit) => {
  expect(edit(DOORS)).not.toEqual(DOORS);
  expect(meaningOf(gameFrom(edit(DOORS)).rules)).toBe(plain);
});

test.each(Object.entries(TELLING))("%s changes the meaning", (_, edit) => {
  expect(meaningOf(gameFrom(edit(DOORS)).rules)).not.toBe(plain);
});

test.each(["infection2", "intrigue-city"])(
  "%s means the same without its scenarios, translations, looks and kit",
  (id) => {
    const sources = sourcesOf({ game: id, variants: [], set: [] });
    const extras = /^ +- (?:scenarios\/.*|italian.*|layout\.yaml|kit\.yaml)\n/gm;
    const read = (path) =>
      path === sources.game ? sources.files.read(path).replace(extras, "") : sources.files.read(path);
    const [whole, bare] = [Game.from(sources), Game.from({ ...sources, files: { read } })];
    expect([whole.rules.scenarios.length > 0, bare.rules.scenarios.length]).toEqual([true, 0]);
    expect(meaningOf(bare.rules)).toBe(meaningOf(whole.rules));
  },
);

test("rewording a sheet's column that no rule reads leaves the meaning as it was", () => {
  const meaning = (flavour) => {
    const yaml =
      "format: 1\nplayers: 2\ncards: { card: { from: cards.csv } }\noutcomes: { over: { when: true } }\nrules: 'rule play: do nothing'";
    const files = filesFrom({
      "game.yaml": yaml,
      "cards.csv": `id,flavour\nwolf,${flavour}\nlamb,It bleats at the moon.\n`,
    });
    return meaningOf(Game.from({ files, game: "game.yaml" }).rules);
  };
  expect(meaning("It howls all night.")).toBe(meaning("It prowls all day."));
});
