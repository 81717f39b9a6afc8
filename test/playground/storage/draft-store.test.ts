import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { storedCopies } from "../../../playground/storage/copies.ts";
import { openDraftStore, storedDrafts, storedPicture } from "../../../playground/storage/draft-store.ts";
import { Drafts } from "../../../playground/storage/drafts.ts";
import { conflicts, mergeIncoming, saveError, sending } from "../../../playground/storage/sync.ts";
import { UnsavedEdits } from "../../../playground/storage/unsaved-edits.ts";
import { notices } from "../../../playground/ui/notices.ts";
import { bundledGame } from "../../../playground/workspace/bundled.ts";
import { putFile } from "../../../playground/workspace/own-files.ts";
import { holdPicture } from "../../../playground/workspace/pictures.ts";
import { edited, houseRule, moves, openGame, setRules, setText } from "../../../playground/workspace/state.ts";
import { RELEASES, readIn } from "../../released/releases.ts";
import { emptyBrowser, failWritesFrom, opened, worked } from "./support.ts";

const pig = bundledGame("pig")!;
const GAME = "g/game.yaml";
const own = { id: "copy 1", game: GAME, texts: { [GAME]: "a\nb\nc\n" }, home: "copy" } as const;
const LOCAL = "houserules:draft:copy 1";
/** As release 1.0 stores that game. */
const older = (text: string) =>
  JSON.stringify({ format: 1, game: GAME, edits: { [GAME]: text }, variants: [], files: own.texts });
const shown = () => edited.value.texts[GAME];
let store: Record<string, string>;

/** The main file of each game of one's own, on a page that has just loaded. */
async function afterReload() {
  await openDraftStore();
  return storedCopies().map((game) => {
    new UnsavedEdits(game.id).save(opened(game));
    return shown();
  });
}

beforeEach(async () => {
  store = await emptyBrowser();
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe("the move from local storage", () => {
  test.each(RELEASES)("a draft of release %s opens whole from the database alone", async (release) => {
    const [draft, place] = ["draft", "place"].map((name) => readIn(release, `kept/${name}.json`));
    Object.assign(store, { "houserules:draft:pig": draft, "houserules:place:pig": place });
    await openDraftStore();
    delete store["houserules:draft:pig"];
    await openDraftStore();
    opened(pig);
    const { files, edits, variants } = JSON.parse(draft);
    expect(edited.value).toMatchObject({ texts: { ...files, ...edits }, variants });
    expect(moves.value).toEqual(JSON.parse(place).moves);
  });

  test.each([1, 2, 3, 4])("cut short at write %i, it loses nothing, and is finished later", async (number) => {
    Object.assign(store, { [LOCAL]: older("one"), "houserules:draft:copy 2": older("two") });
    const failing = failWritesFrom(number);
    expect(await afterReload()).toEqual(["one", "two"]);
    failing.mockRestore();
    await afterReload();
    for (const key of Object.keys(store)) delete store[key];
    expect(await afterReload()).toEqual(["one", "two"]);
  });

  test("with no room for it, edits are said not to be saved, come back, and are saved once there is", async () => {
    store[LOCAL] = older("one");
    const failing = failWritesFrom(1);
    await openDraftStore();
    const drafts = opened(own);
    await drafts.save();
    expect(saveError.value).toBeUndefined();
    setText(GAME, "one more");
    await drafts.save();
    expect([saveError.value, new UnsavedEdits(own.id).save(drafts)]).toEqual([expect.stringContaining("full"), true]);
    expect(await afterReload()).toEqual(["one more"]);
    failing.mockRestore();
    await drafts.save();
    expect([saveError.value, await afterReload()]).toEqual([undefined, ["one more"]]);
  });

  test("a tab that runs 1.0 keeps its draft, and its later edits are merged", async () => {
    store[LOCAL] = older("a\nb\nc\n");
    await openDraftStore();
    await worked(own, () => setText(GAME, "A\nb\nc\n"));
    expect([store[LOCAL], await afterReload()]).toEqual([older("a\nb\nc\n"), ["A\nb\nc\n"]]);
    store[LOCAL] = older("a\nb\nC\n");
    expect(await afterReload()).toEqual(["A\nb\nC\n"]);
  });

  test("where that tab changes the same line, its version becomes one copy, however often it saves", async () => {
    store[LOCAL] = older("a");
    await openDraftStore();
    await worked(own, () => setText(GAME, "new"));
    for (const text of ["o", "ol", "old"]) {
      store[LOCAL] = older(text);
      expect(await afterReload()).toEqual(["new", text]);
    }
    expect(notices.value.map(({ text }) => text)).toEqual([expect.stringContaining("now a copy")]);
  });

  test("a game that is deleted does not come back from there", async () => {
    store[LOCAL] = older("a");
    await openDraftStore();
    await opened(own).forget();
    expect(await afterReload()).toEqual([]);
  });

  test("without a database drafts are still kept, but not pictures, and are merged when it is back", async () => {
    await worked(own, () => setText(GAME, "A\nb\nc\n"));
    const database = indexedDB;
    vi.stubGlobal("indexedDB", undefined);
    expect(await afterReload()).toEqual([]);
    await worked(own, () => setText(GAME, "a\nb\nC\n"));
    expect([saveError.value, await afterReload()]).toEqual([undefined, ["a\nb\nC\n"]]);
    await worked(own, () => putFile("g/a.png", holdPicture(Uint8Array.of(1))));
    expect(saveError.value).toContain("pictures cannot be kept");
    vi.stubGlobal("indexedDB", database);
    expect(await afterReload()).toEqual(["A\nb\nC\n"]);
  });
});

describe("a page that closes before the database answers", () => {
  test("keeps its last key, whether or not the save before it went through", async () => {
    for (const hasArrived of [false, true]) {
      store = await emptyBrowser();
      await worked(own, () => setText(GAME, "a"));
      const drafts = opened(own);
      setText(GAME, "abc");
      sending.value = new Map([[GAME, "ab"]]);
      new UnsavedEdits(own.id).save(drafts);
      if (hasArrived) await worked(own, () => setText(GAME, "ab"));
      expect([await afterReload(), conflicts.value.size]).toEqual([["abc"], 0]);
    }
  });

  test("keeps a game that was never stored", async () => {
    openGame(own);
    setText(GAME, "new");
    expect(new UnsavedEdits(own.id).save(new Drafts(own))).toBe(true);
    expect(await afterReload()).toEqual(["new"]);
  });

  test("keeps a variant that was just switched on", async () => {
    await worked(own, () => setText("g/variants/v.yaml", ""));
    const drafts = opened(own);
    setRules(edited.value.texts, ["g/variants/v.yaml"]);
    new UnsavedEdits(own.id).save(drafts);
    await afterReload();
    expect(edited.value.variants).toEqual(["g/variants/v.yaml"]);
  });

  test("does not bring old text back once another tab has gone on from its last save", async () => {
    await worked(own, () => setText(GAME, "a"));
    const [staying, closing] = [opened(own), opened(own)];
    setText(GAME, "ab");
    new UnsavedEdits(own.id).save(closing);
    await closing.save();
    await staying.save();
    setText(GAME, "abc");
    await staying.save();
    expect([await afterReload(), conflicts.value.size]).toEqual([["abc"], 0]);
  });

  test("says that a new picture is not safe, and keeps the one that it was to replace", async () => {
    const [first, second] = [1, 2].map((byte) => holdPicture(Uint8Array.of(byte)));
    await worked(own, () => putFile("g/a.png", first));
    const drafts = opened(own);
    putFile("g/a.png", second);
    expect(new UnsavedEdits(own.id).save(drafts)).toBe(false);
    await afterReload();
    expect(edited.value.texts["g/a.png"]).toBe(first);
  });
});

test("a key writes no picture, and a picture is stored for as long as its game has it", async () => {
  const pointers = Array.from({ length: 500 }, (_, number) => holdPicture(Buffer.from(`picture ${number}`)));
  const pictures = Object.fromEntries(pointers.map((pointer, number) => [`g/${number}.png`, pointer]));
  const drafts = opened(own);
  setRules({ ...own.texts, ...pictures });
  await drafts.save();
  const put = vi.spyOn(IDBObjectStore.prototype, "put");
  setText(GAME, "typed");
  await drafts.save();
  expect(put.mock.calls.map(([, key]) => key)).toEqual([own.id]);

  const stored = async (number: number) => (await storedPicture(own.id, pointers[number]))?.text();
  putFile("g/7.png", undefined);
  await drafts.save();
  expect([await stored(7), await stored(8)]).toEqual([undefined, "picture 8"]);
  await drafts.forget();
  expect([await stored(8), storedDrafts.size]).toEqual([undefined, 0]);
});

test("a store that does not answer is reported after ten seconds, and no longer once it does", async () => {
  const drafts = opened(own);
  setText(GAME, "typed");
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const saving = drafts.save();
  vi.advanceTimersByTime(10_000);
  await saving;
  expect(saveError.value).toContain("has not answered");
  await drafts.save();
  expect(saveError.value).toBeUndefined();
});

test("a game that another tab deletes stays on show, and is kept again only if it is edited", async () => {
  await worked(own, () => setText(GAME, "mine"));
  const staying = opened(own);
  await opened(own).forget();
  await staying.save();
  expect([shown(), storedDrafts.size, notices.value[0].text]).toEqual(["mine", 0, expect.stringContaining("deleted")]);
  setText(GAME, "mine still");
  await staying.save();
  expect(await afterReload()).toEqual(["mine still"]);
});

test("a house rule that leaves a folder is on again when it returns, in its place, even after a reload", async () => {
  const [mine, other] = ["g/variants/mine.yaml", "g/variants/other.yaml"];
  const without = { ...own.texts, [other]: "" };
  const whole = { ...without, [mine]: "name: Mine\n" };
  const folder = (texts) => opened({ id: "g", game: GAME, texts, home: "folder" }, "key:");
  const stack = () => [edited.value.variants, houseRule.value];
  const drafts = folder(whole);
  houseRule.value = mine;
  setRules(whole, [mine, other]);
  mergeIncoming(without);
  expect(stack()).toEqual([[other], undefined]);
  await drafts.save();
  mergeIncoming(whole);
  expect(stack()).toEqual([[mine, other], mine]);

  folder(without);
  mergeIncoming(whole);
  expect(stack()).toEqual([[mine, other], mine]);
  setRules(whole, [other]);
  for (const texts of [without, whole]) mergeIncoming(texts);
  expect(stack()).toEqual([[other], undefined]);

  setRules(whole, [mine]);
  mergeIncoming(without);
  setRules(whole, []);
  mergeIncoming({ ...without, [GAME]: "changed" });
  expect(stack()).toEqual([[], undefined]);
});
