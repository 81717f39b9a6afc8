import { describe, expect, test } from "vitest";
import { BUNDLED_GAMES, bundledGame } from "../../../playground/workspace/bundled.ts";
import { gamesOfFolder, mountOf } from "../../../playground/workspace/folder-games.ts";
import { renameFile } from "../../../playground/workspace/own-files.ts";
import * as state from "../../../playground/workspace/state.ts";
import { movedInto } from "../../../playground/workspace/texts.ts";
import { titleOf } from "../../../playground/workspace/titles.ts";
import { switchOn } from "../../../playground/workspace/variants.ts";

function gamesIn(name: string, texts: Record<string, string>) {
  const mount = mountOf(name, texts, BUNDLED_GAMES);
  return gamesOfFolder(mount, movedInto(mount, texts), BUNDLED_GAMES);
}

describe("a served folder", () => {
  test("gives each of its games its own files and the loose ones", () => {
    const games = gamesIn("box", { "a/game.yaml": "", "b/game.yaml": "", "b/play.rules": "", "common.rules": "" });
    expect(games.map(({ texts }) => Object.keys(texts))).toEqual([
      ["box/a/game.yaml", "box/common.rules"],
      ["box/b/game.yaml", "box/b/play.rules", "box/common.rules"],
    ]);
  });

  test("that is empty takes house rules for every bundled game", () => {
    expect(gamesIn("empty", {}).map(({ id }) => id)).toEqual(BUNDLED_GAMES.map(({ id }) => id));
  });

  test("named like the game that it extends hides none of its files, and cannot change them", () => {
    const [game] = gamesIn("pig", { "game.yaml": "extends: pig\n" });
    state.openGame(game);
    state.setText("pig/game.yaml", "changed");
    expect(state.edited.value.texts).toEqual({
      ...bundledGame("pig")!.texts,
      "pig-house-rules/game.yaml": "extends: pig\n",
    });
  });
});

test("a renamed file is renamed where it is included, and stays the house rule", () => {
  state.openGame(bundledGame("pig")!);
  const path = state.newHouseRule();
  state.setText("pig/variants/parts/a.rules", "");
  state.setText(path, "include: [parts/a.rules, a.rules]");
  renameFile("pig/variants/parts/a.rules", "pig/variants/parts/b.rules");
  renameFile(path, "pig/variants/mine.yaml");
  expect(state.edited.value.texts["pig/variants/mine.yaml"]).toBe("include: [parts/b.rules, a.rules]");
  expect([state.houseRule.value, ...state.edited.value.variants]).toEqual([
    "pig/variants/mine.yaml",
    "pig/variants/mine.yaml",
  ]);
});

test("the base can be all but the house rule, and typing in that does not disturb it", () => {
  state.openGame(bundledGame("infection2")!);
  const path = state.newHouseRule();
  switchOn("infection2/variants/vote.yaml");
  state.wantedComparison.value = { is: "without" };
  const before = state.base.value;
  state.setText(path, "name: Other");
  expect(before.variants).toEqual(["infection2/variants/vote.yaml"]);
  expect(state.base.value).toBe(before);
});

test("the check of an older text is dropped", () => {
  state.openGame(bundledGame("pig")!);
  const older = state.edited.value;
  state.newHouseRule();
  state.checked(older, []);
  expect(state.lastGood.value).toBeUndefined();
});

test.each([
  ["name: { en: Vote, it: Voto }\ncards: [broken", "Voto"],
  ["name: 1984", "1984"],
  ["name: [", "Night market"],
  ["", "Night market"],
])("a file that reads %j is called %s", (text, title) => {
  expect(titleOf({ "g/night-market.yaml": text }, "g/night-market.yaml", "it")).toBe(title);
});
