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
import { notices } from "../../../playground/ui/notices.ts";
import { edited, openGame, setText } from "../../../playground/workspace/state.ts";

const [GAME, RULES] = ["g/game.yaml", "g/play.rules"];
const START = { [GAME]: "game", [RULES]: "rules" };

beforeEach(() => {
  openGame({ id: "g", game: GAME, texts: START, home: "folder" });
  resetSync();
  notices.value = [];
});

function save(text: string) {
  setText(GAME, text);
  markSynced(GAME, text);
}

test("edits to different files both stand", () => {
  setText(GAME, "mine");
  mergeIncoming({ ...START, [RULES]: "theirs" });
  expect([edited.value.texts, unsaved.value, conflicts.value.size]).toEqual([
    { [GAME]: "mine", [RULES]: "theirs" },
    [GAME],
    0,
  ]);
});

test("the same edit on both sides is no conflict", () => {
  setText(GAME, "same");
  mergeIncoming({ ...START, [GAME]: "same" });
  expect([unsaved.value, conflicts.value.size]).toEqual([[], 0]);
});

test.each([
  ["mine", { [GAME]: "game", [RULES]: "mine" }, [RULES]],
  ["theirs", { [GAME]: "game" }, []],
] as const)("a file edited here and deleted there waits for a choice: %s", (side, texts, toSave) => {
  setText(RULES, "mine");
  for (const _ of [1, 2]) mergeIncoming({ [GAME]: "game" });
  expect([edited.value.texts[RULES], [...conflicts.value.keys()]]).toEqual(["mine", [RULES]]);
  resolveConflict(RULES, side);
  mergeIncoming({ [GAME]: "game" });
  expect([edited.value.texts, unsaved.value, conflicts.value.size]).toEqual([texts, toSave, 0]);
});

test("edits to different lines of a file are merged, and the result is due to be saved", () => {
  mergeIncoming({ ...START, [GAME]: "a\nb\nc" });
  setText(GAME, "A\nb\nc");
  mergeIncoming({ ...START, [GAME]: "a\nb\nC" });
  expect([edited.value.texts[GAME], unsaved.value, conflicts.value.size]).toEqual(["A\nb\nC", [GAME], 0]);
});

test("undoing all edits in a folder goes back to what other editors have made of the file", () => {
  save("game\nmine");
  mergeIncoming({ ...START, [GAME]: "game\nmine\ntheirs" });
  save("mine too\ngame\nmine\ntheirs");
  mergeIncoming({ ...START, [GAME]: "mine too\nGAME\nmine\ntheirs" });
  expect([unedited.value[GAME], notices.value]).toEqual(["GAME\ntheirs", []]);
});

test("edits that another editor has written its older text over can be put back", () => {
  mergeIncoming({ ...START, [GAME]: "a\nb\nc" });
  save("mine\nb\nc");
  mergeIncoming({ ...START, [GAME]: "a\nb\ntheirs" });
  expect(edited.value.texts[GAME]).toBe("a\nb\ntheirs");
  notices.value[0].actions[0].run();
  expect(edited.value.texts[GAME]).toBe("mine\nb\ntheirs");
});
