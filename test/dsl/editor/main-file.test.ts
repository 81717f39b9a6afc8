import { expect, it } from "vitest";
import { mainFileOf, sourcesApart } from "../../../dsl/editor/main-file.ts";
import { filesFrom } from "../../../dsl/source/files.ts";

const files = filesFrom({
  "duel/game.yaml": "include: [cards/all.yaml]",
  "duel/cards/all.yaml": "include: [effects.rules]",
  "duel/cards/effects.rules": "",
  "duel/draft.rules": "",
  "duel/variants/long.yaml": "include: [scenarios/long.rules]",
  "duel/variants/scenarios/long.rules": "",
  "mine/short.yaml": "extends: ../duel/game.yaml",
  "mine/one.yaml": "include: [other.yaml]",
  "mine/other.yaml": "include: [one.yaml]",
});

it.each([
  ["duel/cards/effects.rules", "duel/game.yaml"],
  ["duel/variants/scenarios/long.rules", "duel/variants/long.yaml"],
  ["mine/short.yaml", "mine/short.yaml"],
  ["duel/draft.rules", undefined],
  ["mine/one.yaml", undefined],
])("%s is part of %s", (path, owner) => {
  expect(mainFileOf(files, path)).toBe(owner);
});

it("only a variant that is switched off is checked apart", () => {
  const [game, long] = ["duel/game.yaml", "duel/variants/long.yaml"];
  expect(sourcesApart({ files, game }, "duel/variants/scenarios/long.rules")).toMatchObject({ game, variants: [long] });
  expect(sourcesApart({ files, game, variants: [long] }, long)).toBeUndefined();
  expect(sourcesApart({ files, game }, "duel/cards/all.yaml")).toBeUndefined();
});
