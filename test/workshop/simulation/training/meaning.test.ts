import { expect, test } from "vitest";
import { meaningOf } from "../../../../workshop/simulation/training/meaning.ts";
import { DOORS } from "../../../support/doors.ts";
import { gameAt, gameFrom } from "../../../support/games.ts";
import { HARMLESS, TELLING } from "./edits.ts";

const plain = meaningOf(gameFrom(DOORS).rules);

test.each(Object.entries(HARMLESS))("%s leaves the meaning as it was", (_, edit) => {
  expect(edit(DOORS)).not.toEqual(DOORS);
  expect(meaningOf(gameFrom(edit(DOORS)).rules)).toBe(plain);
});

test.each(Object.entries(TELLING))("%s changes the meaning", (_, edit) => {
  expect(meaningOf(gameFrom(edit(DOORS)).rules)).not.toBe(plain);
});

test("a bundled game means the same each time that it is loaded, and another thing with one card fewer", () => {
  const meaning = (set) => meaningOf(gameAt("infection2", { set }).rules);
  expect(meaning({ "cards.action.infect.count": 3 })).toBe(meaning({}));
  expect(meaning({ "cards.action.infect.count": 2 })).not.toBe(meaning({}));
});
