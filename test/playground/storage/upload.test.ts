import { beforeEach, expect, test } from "vitest";
import { notices } from "../../../playground/ui/notices.ts";
import { openQuestion } from "../../../playground/ui/questions.ts";
import { starting } from "../../../playground/workspace/starting.ts";
import { edited, openGame } from "../../../playground/workspace/state.ts";

// Whether the page has a folder is read as its modules load.
Object.assign(globalThis, { document: { documentElement: { hasAttribute: () => false } } });
const { upload } = await import("../../../playground/storage/upload.ts");

const GAME = { "g/game.yaml": "cards: { card: { from: my-cards.csv } }\n" };
const dropped = (files: Record<string, string>) =>
  upload(Object.entries(files).map(([path, text]) => new File([text], path)));
const added = () => Object.keys(edited.value.texts).slice(1);

beforeEach(() => {
  openGame({ id: "g", game: "g/game.yaml", texts: GAME, home: "bundled" });
  starting.value = undefined;
});

test("a sheet starts a game, even among another tool's YAML, unless the open game names it", async () => {
  await dropped({ "deck/cards.csv": "name\nAce\n", "deck/layout.yml": "title: { x: 1 }\n", "deck/img/ace.png": "" });
  expect([starting.value?.files.length, added()]).toEqual([3, []]);
  starting.value = undefined;
  await dropped({ "my-cards.csv": "name\nAce\n" });
  expect([starting.value, added()]).toEqual([undefined, ["g/my-cards.csv"]]);
});

test("loose pictures go in a folder of their own, a folder keeps its name, and a namesake is asked about", async () => {
  for (const path of ["ace.png", "icons/wood.svg", "g/backs/red.jpg"]) await dropped({ [path]: "one" });
  const before = edited.value.texts["g/icons/wood.svg"];
  const replacing = dropped({ "Wood.svg": "two" });
  await expect.poll(() => openQuestion.value?.items).toEqual(["icons/wood.svg"]);
  openQuestion.value!.answer("");
  await replacing;
  expect(added()).toEqual(["g/art/ace.png", "g/icons/wood.svg", "g/backs/red.jpg"]);
  expect(edited.value.texts["g/icons/wood.svg"]).not.toBe(before);
});

test("a picture that could not be read back from a draft is refused, and nothing changes", async () => {
  await dropped({ [`${"deep/".repeat(11)}a.png`]: "" });
  expect([notices.value.at(-1)?.text, added()]).toEqual([expect.stringContaining("it is too long"), []]);
});
