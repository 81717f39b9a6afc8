import { beforeEach, expect, test } from "vitest";
import {
  conflicts,
  markSynced,
  mergeIncoming,
  resetSync,
  resolveConflict,
  unedited,
  unsaved,
} from "../../../playground/storage/sync.ts";
import { UnsavedEdits } from "../../../playground/storage/unsaved-edits.ts";
import { edited, houseRule, newHouseRule, openGame, setText } from "../../../playground/workspace/state.ts";
import { stubLocalStorage } from "../../support/local-storage.ts";

const GAME = "g/game.yaml";
const shown = () => edited.value.texts[GAME];
let store: Record<string, string>;

beforeEach(() => {
  store = stubLocalStorage();
});

/** A page that has just loaded, with this text on disk. */
function loaded(onDisk: string, workId = "folder:g") {
  openGame({ id: "g", game: GAME, texts: { [GAME]: onDisk }, home: "folder" });
  resetSync();
  const edits = new UnsavedEdits(workId);
  edits.save();
  return edits;
}

test("a conflict is still there after any number of reloads, and not once it is settled", () => {
  const page = loaded("a\nb\nc");
  setText(GAME, "mine\nb\nc");
  mergeIncoming({ [GAME]: "theirs\nb\nC" });
  page.save();
  loaded("theirs\nb\nC");
  const last = loaded("theirs\nb\nC");
  expect([shown(), [...conflicts.value]]).toEqual(["mine\nb\nc", [[GAME, "theirs\nb\nC"]]]);
  resolveConflict(GAME, "theirs");
  last.save();
  expect([shown(), Object.keys(store)]).toEqual(["theirs\nb\nC", []]);
});

test("edits that never reached the disk are merged with what it holds by now, and a new house rule is still on", () => {
  const page = loaded("a\nb\nc");
  setText(GAME, "A\nb\nc");
  const path = newHouseRule();
  page.save();
  loaded("a\nb\nC");
  expect([shown(), houseRule.value, unsaved.value]).toEqual(["A\nb\nC", path, [GAME, path]]);
});

test("edits that were saved, or made in another folder, do not come back", () => {
  const page = loaded("a");
  setText(GAME, "b");
  page.save();
  loaded("a", "other folder:g");
  expect(shown()).toBe("a");
  const again = loaded("a");
  markSynced(GAME, "b");
  again.save();
  loaded("a");
  expect(shown()).toBe("a");
});

test("two tabs' unsaved edits to one file both come back, one after the other", () => {
  for (const [tab, text] of [loaded("a"), loaded("a")].map((each, index) => [each, `tab ${index}`] as const)) {
    setText(GAME, text);
    tab.save();
  }
  const page = loaded("a");
  markSynced(GAME, shown());
  page.save();
  expect(new Set([shown(), conflicts.value.get(GAME)])).toEqual(new Set(["tab 0", "tab 1"]));
});

test("undoing edits that came back gives the text on disk, however often that has changed", () => {
  const page = loaded("a\nb\nc");
  setText(GAME, "mine\nb\nc");
  page.save();
  loaded("theirs\nb\nadded\nc");
  mergeIncoming({ [GAME]: "theirs\nb\nadded\nc\nlater" });
  resolveConflict(GAME, "mine");
  expect(unedited.value[GAME]).toBe("theirs\nb\nadded\nc\nlater");
});
