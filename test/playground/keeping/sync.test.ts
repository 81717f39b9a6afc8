import { beforeEach, expect, test } from "vitest";
import { conflicts, settle, startAgreed, takeIn, unsaved } from "../../../playground/keeping/sync.ts";
import { edited, openGame, setText } from "../../../playground/workspace/state.ts";

const [GAME, RULES] = ["g/game.yaml", "g/play.rules"];
const START = { [GAME]: "game", [RULES]: "rules" };

beforeEach(() => {
  openGame({ id: "g", game: GAME, texts: START, home: "folder" });
  startAgreed();
});

test("edits to different files both stand", () => {
  setText(GAME, "mine");
  takeIn({ ...START, [RULES]: "theirs" });
  expect([edited.value.texts, unsaved.value, conflicts.value.size]).toEqual([
    { [GAME]: "mine", [RULES]: "theirs" },
    [GAME],
    0,
  ]);
});

test("the same edit on both sides is no conflict", () => {
  setText(GAME, "same");
  takeIn({ ...START, [GAME]: "same" });
  expect([unsaved.value, conflicts.value.size]).toEqual([[], 0]);
});

test.each([
  ["mine", { [GAME]: "game", [RULES]: "mine" }, [RULES]],
  ["theirs", { [GAME]: "game" }, []],
] as const)("a file edited here and deleted there waits for a choice: %s", (side, texts, toSave) => {
  setText(RULES, "mine");
  for (const _ of [1, 2]) takeIn({ [GAME]: "game" });
  expect([edited.value.texts[RULES], [...conflicts.value.keys()]]).toEqual(["mine", [RULES]]);
  settle(RULES, side);
  takeIn({ [GAME]: "game" });
  expect([edited.value.texts, unsaved.value, conflicts.value.size]).toEqual([texts, toSave, 0]);
});
