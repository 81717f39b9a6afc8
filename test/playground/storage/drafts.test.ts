import { beforeEach, expect, test } from "vitest";
import { storedCopies } from "../../../playground/storage/copies.ts";
import { openDraftStore, storedDrafts } from "../../../playground/storage/draft-store.ts";
import { resetSync } from "../../../playground/storage/sync.ts";
import { notices } from "../../../playground/ui/notices.ts";
import { bundledGame } from "../../../playground/workspace/bundled.ts";
import { edited, newHouseRule, openGame, original, seed, setText } from "../../../playground/workspace/state.ts";
import { emptyBrowser, opened, worked } from "./support.ts";

const pig = bundledGame("pig")!;
const { "pig/play.rules": play, ...others } = pig.texts;
const LATER = {
  ...pig,
  texts: { ...others, "pig/turn.rules": play, "pig/game.yaml": others["pig/game.yaml"].replace("play.", "turn.") },
};
let store: Record<string, string>;

beforeEach(async () => {
  store = await emptyBrowser();
});

test("a draft opens as its author left it after the bundled files have changed", async () => {
  const left = await worked(pig, () => setText("pig/game.yaml", `${pig.texts["pig/game.yaml"]}# Mine\n`));
  await opened(LATER).save();
  opened(LATER);
  expect([edited.value, original.value.texts]).toEqual([left, pig.texts]);
});

test("a game with no edits follows the bundled files", async () => {
  await worked(pig, () => seed.value++);
  opened(LATER);
  expect(edited.value.texts).toEqual(LATER.texts);
});

test("edits can move to the new files, and the draft as it was stays as a copy", async () => {
  const left = await worked(pig, newHouseRule);
  const [path] = left.variants;
  await opened(LATER).moveToNewFiles();
  opened(LATER);
  expect(edited.value).toEqual({ ...left, texts: { ...LATER.texts, [path]: left.texts[path] } });
  opened(storedCopies()[0]);
  expect(edited.value).toEqual(left);
});

test("an edited file that moves to the new files takes their changes too", async () => {
  await worked(pig, () => setText(pig.game, `${pig.texts[pig.game]}# Mine\n`));
  await opened(LATER).moveToNewFiles();
  expect(edited.value.texts).toEqual({ ...LATER.texts, [pig.game]: `${LATER.texts[pig.game]}# Mine\n` });
});

test("edits that two tabs make to one file at once are both stored", async () => {
  const text = pig.texts[pig.game];
  const slower = opened(pig);
  await worked(pig, () => setText(pig.game, `# One\n${text}`));
  openGame(pig);
  resetSync();
  setText(pig.game, `${text}# Other\n`);
  await slower.save();
  opened(pig);
  expect(edited.value.texts[pig.game]).toBe(`# One\n${text}# Other\n`);
});

test("the draft of a game that is no longer bundled is among the copies", async () => {
  const left = await worked({ ...pig, id: "withdrawn" }, newHouseRule);
  opened(storedCopies()[0]);
  expect(edited.value).toEqual(left);
});

test.each(["draft:pig", "place:pig", "draft:copy 1"])(
  "%s in a newer format asks for an upgrade, and stays",
  async (key) => {
    store[`houserules:${key}`] = '{"format":2}';
    await openDraftStore();
    expect(storedCopies()).toEqual([]);
    await worked(pig, newHouseRule);
    expect(notices.value.map(({ text }) => text)).toEqual([expect.stringContaining("upgrade houserules")]);
    expect(store[`houserules:${key}`]).toBe('{"format":2}');
    expect([...storedDrafts.values()].includes('{"format":2}')).toBe(key.startsWith("draft:"));
  },
);

test("resetting a game leaves a draft that could not be read", async () => {
  store["houserules:draft:pig"] = '{"format":2}';
  await openDraftStore();
  await opened(pig).forget();
  expect([...Object.values(store), ...storedDrafts.values()]).toEqual(['{"format":2}', '{"format":2}']);
});
