import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { pointerOf, workbookBytes, workbookText } from "../../../dsl/source.ts";
import { packLink, unpackLink } from "../../../playground/storage/link.ts";
import { carriedOf, leftOutOf } from "../../../playground/storage/link-contents.ts";

const POSITION = { seed: 1, index: 0, language: "en", moves: [], seats: [], openFile: "g/game.yaml" };
const [CELLS, PICTURE] = [{ "xl/worksheets/sheet1.xml": Uint8Array.of(1) }, pointerOf(Uint8Array.of(2))];

function opened(files, edits = {}) {
  return packLink(carriedOf({ ...POSITION, game: "g/game.yaml", variants: [], files, edits }, files)).then(unpackLink);
}

test("a link carries a workbook as it is, and no picture, and says how many the game has", async () => {
  const files = { "g/game.yaml": "", "g/cards.xlsx": workbookText(zipSync(CELLS)) };
  expect(leftOutOf(await opened(files))).toBeUndefined();
  const edits = { "g/a.png": null, "g/c.png": PICTURE };
  const shared = await opened({ ...files, "g/a.png": PICTURE, "g/b.png": PICTURE }, edits);
  expect([shared.files, shared.edits, leftOutOf(shared)]).toEqual([files, {}, "the game's 2 pictures"]);
});

test("a workbook goes without the pictures that were pasted into it", async () => {
  const workbook = workbookText(zipSync({ ...CELLS, "xl/media/image1.png": Uint8Array.of(3) }));
  const shared = await opened({ "g/game.yaml": "", "g/cards.xlsx": workbook });
  expect(unzipSync(workbookBytes(shared.files!["g/cards.xlsx"]))).toEqual(CELLS);
  expect(leftOutOf(shared)).toBe("the pictures pasted into cards.xlsx");
});
