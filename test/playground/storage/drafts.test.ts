import { beforeEach, expect, test } from "vitest";
import { Drafts, storedCopies } from "../../../playground/storage/drafts.ts";
import { resetSync } from "../../../playground/storage/sync.ts";
import { notices } from "../../../playground/ui/notices.ts";
import { bundledGame } from "../../../playground/workspace/bundled.ts";
import { edited, newHouseRule, openGame, original, seed, setText } from "../../../playground/workspace/state.ts";
import { stubLocalStorage } from "../../support/local-storage.ts";

const pig = bundledGame("pig")!;
const { "pig/play.rules": play, ...others } = pig.texts;
const LATER = {
  ...pig,
  texts: { ...others, "pig/turn.rules": play, "pig/game.yaml": others["pig/game.yaml"].replace("play.", "turn.") },
};
let store: Record<string, string>;

beforeEach(() => {
  store = stubLocalStorage();
  notices.value = [];
});

function opened(game) {
  openGame(game);
  const drafts = new Drafts(game);
  drafts.restore();
  resetSync();
  return drafts;
}

function worked(game, work) {
  const drafts = opened(game);
  work();
  drafts.save();
  return edited.value;
}

test("a draft opens as its author left it after the bundled files have changed", () => {
  const left = worked(pig, () => setText("pig/game.yaml", `${pig.texts["pig/game.yaml"]}# Mine\n`));
  opened(LATER).save();
  opened(LATER);
  expect([edited.value, original.value.texts]).toEqual([left, pig.texts]);
});

test("a game with no edits follows the bundled files", () => {
  worked(pig, () => seed.value++);
  opened(LATER);
  expect(edited.value.texts).toEqual(LATER.texts);
});

test("edits can move to the new files, and the draft as it was stays as a copy", () => {
  const left = worked(pig, newHouseRule);
  const [path] = left.variants;
  opened(LATER).moveToNewFiles();
  opened(LATER);
  expect(edited.value).toEqual({ ...left, texts: { ...LATER.texts, [path]: left.texts[path] } });
  opened(storedCopies()[0]);
  expect(edited.value).toEqual(left);
});

test("an edited file that moves to the new files takes their changes too", () => {
  worked(pig, () => setText(pig.game, `${pig.texts[pig.game]}# Mine\n`));
  opened(LATER).moveToNewFiles();
  expect(edited.value.texts).toEqual({ ...LATER.texts, [pig.game]: `${LATER.texts[pig.game]}# Mine\n` });
});

test("edits that two tabs make to one file at once are both stored", () => {
  const text = pig.texts[pig.game];
  const slower = opened(pig);
  worked(pig, () => setText(pig.game, `# One\n${text}`));
  openGame(pig);
  resetSync();
  setText(pig.game, `${text}# Other\n`);
  slower.save();
  opened(pig);
  expect(edited.value.texts[pig.game]).toBe(`# One\n${text}# Other\n`);
});

test("the draft of a game that is no longer bundled is among the copies", () => {
  const left = worked({ ...pig, id: "withdrawn" }, newHouseRule);
  opened(storedCopies()[0]);
  expect(edited.value).toEqual(left);
});

test.each(["draft:pig", "place:pig", "draft:copy 1"])("%s in a newer format asks for an upgrade, and stays", (key) => {
  store[`houserules:${key}`] = '{"format":2}';
  expect(storedCopies()).toEqual([]);
  worked(pig, newHouseRule);
  expect(notices.value.map(({ text }) => text)).toEqual([expect.stringContaining("upgrade houserules")]);
  expect(store[`houserules:${key}`]).toBe('{"format":2}');
});

test("resetting a game leaves a draft that could not be read", () => {
  store["houserules:draft:pig"] = '{"format":2}';
  opened(pig).forget();
  expect(Object.values(store)).toEqual(['{"format":2}']);
});
