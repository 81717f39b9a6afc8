import { expect, test } from "vitest";
import { parse } from "yaml";
import { withTitle } from "../../../playground/workspace/titles.ts";

test.each([
  ["format: 1\nname: Old  # mine\nplayers: 2\n", "en", "format: 1\nname: New  # mine\nplayers: 2\n"],
  ['name: "Old: one"\n\n# Next\nplayers: 2\n', "en", "name: New\n\n# Next\nplayers: 2\n"],
  ["name: >\n  Old\n  one\nplayers: 2\n", "en", "name: New\nplayers: 2\n"],
  ["name: { en: Old, it: Vecchio }\n", "it", "name: { en: Old, it: New }\n"],
  ["name:\n  en: Old\n  it: Vecchio\n", "de", "name:\n  en: New\n  it: Vecchio\n"],
  ["name:\nplayers: 2\n", "en", "name: New\nplayers: 2\n"],
  ["# Mine\nformat: 1\nplayers: 2\n", "en", "# Mine\nformat: 1\nname: New\nplayers: 2\n"],
])("a new name changes nothing else in %j", (text, language, renamed) => {
  expect(withTitle(text, "New", language)).toBe(renamed);
});

test.each(["Kings: a duel", "No. #1", "true", "1830", "a, b", '"Quoted"', "Città ♠", "$& {x}"])(
  "a game can be called %s",
  (title) => {
    for (const text of ["name: Old\n", "players: 2\n"]) expect(parse(withTitle(text, title, "en")).name).toBe(title);
    expect(parse(withTitle("name: { en: Old }\n", title, "en")).name).toEqual({ en: title });
  },
);
