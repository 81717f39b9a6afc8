import { expect, test } from "vitest";
import { load } from "../../../../dsl/load.ts";
import { filesFrom } from "../../../../dsl/source/files.ts";
import { tiny } from "../../mistakes-support.ts";
import { GAME_FOLDERS, inSpreadsheets, textsIn } from "./support.ts";

/** Everything that checking made of the rules, apart from where it was written. What is met again is numbered. */
function meaningOf(texts) {
  const { game, diagnostics } = load({ files: filesFrom(texts), game: "game.yaml" });
  expect(diagnostics).toEqual([]);
  const seen = new Map();
  return JSON.stringify(game, (key, value) => {
    if (key === "span" || value?.file?.text !== undefined) return undefined;
    if (typeof value !== "object" || value === null) return value;
    if (seen.has(value)) return seen.get(value);
    seen.set(value, `#${seen.size}`);
    return value instanceof Map ? [...value].sort(([a], [b]) => (String(a) < String(b) ? -1 : 1)) : value;
  });
}

test.each(GAME_FOLDERS)("%s is the same game with its cards and tables written out as CSV", (folder) => {
  const texts = textsIn(folder);
  expect(meaningOf(inSpreadsheets(texts)) === meaningOf(texts)).toBe(true);
});

test.each([",", ";", "\t"] as const)("awkward columns and cells read back as they were, between %j", (delimiter) => {
  const { texts } = tiny(
    `
    sets: { mark: [x, o] }
    tables:
      thing:
        a: { name: "=1+1", about: 'Says "hi", twice; or\tnot', HP: -2, id: 1, change: -1 + 3, mark: x, name_it: [1, 2] }
        b: { name: { it: "#1", pt-BR: "-" }, HP: "max(1, 2)", name_it: [], id: 7/2/1, change: 9-3-12 }
    metrics:
      all: a.HP + a.id + a.change + count(a.name_it)
    `,
  );
  expect(meaningOf(inSpreadsheets(texts, delimiter))).toBe(meaningOf(texts));
});
