import { expect, test } from "vitest";
import { check, setting, tiny } from "../mistakes-support.ts";

const { texts } = tiny("");
const withGame = (game) => ({ texts: { ...texts, "game.yaml": game } });

test.each([
  ["other keys", withGame("format: 2\nseats: [2, 5]\ncards:\n  - id: ace\nextends: { game: x }\n")],
  ["text that is not YAML", withGame("format: 2\ncards: {{ [ace\n\t@deal 3 =>\n")],
  ["a decimal point", withGame("format: 1.5\nplayers: 2\n")],
  ["JSON's layout", withGame('{ "format": 2, "seats": 2 }')],
  [
    "an included file",
    { texts: { ...withGame("format: 1\nplayers: 0\ninclude: more.yaml\n").texts, "more.yaml": "format: 2\nx: 1\n" } },
  ],
  [
    "a variant",
    { texts: { ...texts, "new.yaml": "format: 2\nextends: base@2\n" }, variants: ["new.yaml"], set: ["nothing=1"] },
  ],
])("a newer format with %s gets one message, which says to upgrade", (_, written) => {
  expect(check(written)).toMatchObject([
    { message: expect.stringContaining("reads format 1"), hint: expect.stringContaining("upgrade") },
  ]);
});

test.each([
  ["", "the game has no `format`"],
  ["format: one", "`format` takes a whole number, not `one`"],
  ["format:", "`format` is empty"],
  ["format: 0", "this file is in format 0, and this houserules reads format 1"],
])("a format written as `%s` gets one message, which does not say to upgrade", (line, message) => {
  const found = check(withGame(texts["game.yaml"].replace("format: 1", line)));
  expect(found).toMatchObject([{ message, hint: expect.not.stringContaining("upgrade") }]);
});

test.each(["format=2", "name=Mine", "include=more.yaml"])("--set %s is refused, not passed over", (text) => {
  expect(check(setting(text))).toMatchObject([{ file: "--set", message: expect.stringContaining("cannot be set") }]);
});
