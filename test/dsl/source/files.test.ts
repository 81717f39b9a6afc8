import { describe, expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { beside } from "../../../dsl/source/files.ts";
import { Game } from "../../../interpreter/game.ts";
import { dedent } from "../../support/games.ts";
import { check, marksIn, placesOf, sourcesOf, tiny } from "../mistakes-support.ts";

const YAML = `
  cards:
    card:
      ace: { points: 1, count: 3 }
      king:
        points: 10
        count: 2
  zones:
    deck: { starts_with: every card, seen_by: nobody }
  variables:
    total: { start: 0, seen_by: everyone }
  metrics:
    total: total
`;
const RULES = `
  rule play:
    for each card in deck:
      total += card.points
    announce "Done."
    end with done
`;
/** Three aces and two kings. */
const TOTAL = 3 * 1 + 2 * 10;

function totalOf(written) {
  expect(check(written)).toEqual([]);
  return Game.from(sourcesOf(written)).start({ players: 2, seed: 1 }).result?.metrics.total;
}

function resaved(change, { texts } = tiny(YAML, RULES)) {
  return { texts: Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, change(text, path)])) };
}

describe("a game means the same when it is saved with", () => {
  const inRules = (change) => (text, path) => (path.endsWith(".rules") ? change(text) : text);
  test.each([
    ["nothing unusual", (text) => text],
    ["a byte-order mark", (text) => `\uFEFF${text}`],
    ["Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
    ["old Mac line ends", (text) => text.replaceAll("\n", "\r")],
    ["no last line end", (text) => text.trimEnd()],
    ["spaces at the ends of lines", (text) => text.replaceAll("\n", " \t\n")],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00A0")],
    ["zero-width spaces", (text) => text.replaceAll("total", "total\u200B")],
    ["four spaces for each level", (text) => text.replace(/^ +/gm, "$&$&")],
    ["tabs in its rules", inRules((text) => text.replaceAll("  ", "\t"))],
    ["curly quotes round a text", (text) => text.replace('"Done."', "“Done.”")],
    ["curly quotes round a formula", (text) => text.replace("every card", "‘every card’")],
    ["curly quotes round a number", (text) => text.replace("points: 10", "points: “10”")],
    [
      "curly quotes round a text with a colon",
      (text) => text.replace("count: 2", "count: 2\n      about: “Rank: high”"),
    ],
    ["curly quotes round a text with a comma", (text) => text.replace("count: 3", "count: 3, about: “One, high”")],
    ["curly quotes round a formula with a comma", (text) => text.replace("count: 3", "count: “max(1, 3)”")],
    [
      "a word processor's dash for a minus",
      (text) => text.replace("points: 10", "points: 12 – 2").replace("+= card", "−= 0 – card"),
    ],
    ["German quotes round a text", (text) => text.replace('"Done."', "„Done.“")],
    ["a tab after a colon", (text) => text.replaceAll(": ", ":\t")],
    ["numbers in quotes", (text) => text.replace(/: (\d+)/g, ': "$1"')],
    ["a document marker", (text, path) => (path.endsWith(".yaml") ? `---\n${text}` : text)],
    ["accented ids", (text) => text.replaceAll("points", "unità").replace("king", "König")],
    [
      "accents split in one file only",
      (text, path) => text.replaceAll("points", "unità".normalize(path.endsWith(".yaml") ? "NFD" : "NFC")),
    ],
    [
      "ids that JavaScript uses",
      (text) => text.replaceAll("points", "constructor").replace("king", "toString").replaceAll("deck", "valueOf"),
    ],
    ["an anchor", (text) => text.replace("count: 3", "count: 3, about: &ten 10").replace("points: 10", "points: *ten")],
    [
      "a `<<` merge",
      (text) =>
        text
          .replace("ace: { points: 1,", "ace: &ace { points: 1,")
          .replace("count: 2", "count: 1\n    queen: { <<: *ace, points: 10, count: 1 }"),
    ],
  ])("%s", (_, change) => {
    expect(totalOf(resaved(change))).toBe(TOTAL);
  });
});

test.each([
  ["a merge conflict in YAML", "king:", "‸<<<<<<< HEAD\n=======\n>>>>>>> theirs\n    king:", "merge conflict"],
  ["a merge conflict in rules", "  announce", "\n‸<<<<<<< HEAD\n=======\n>>>>>>> theirs\n  announce", "merge conflict"],
  ["what is left of a merge conflict in YAML", "zones:", "‸=======\nzones:", "merge conflict"],
  ["what is left of a merge conflict in rules", "rule play", "‸>>>>>>> theirs\nrule play", "merge conflict"],
  ["a tab in YAML", "      points: 10", "‸\tpoints: 10", "tab"],
  ["a formula cut short inside brackets", "points: 10", "points: max(10, ‸#2)", "`#`"],
  ["a formula cut short after a sign", "points: 10", "points: 10 + ‸#2", "`#`"],
  ["a formula cut short after a word", "points: 10", "points: if true then 1 else ‸# ten", "`#`"],
  ["a word processor's own format", /^format[^]*/, "‸{\\rtf1\\ansi format: 1}", "not plain text"],
])("%s gets a message that names the cause", (_, old, text, cause) => {
  const written = resaved((clean) => clean.replace(old, text).replace(/^ +‸</m, "‸<"));
  expect(check(written)).toMatchObject([{ ...marksIn(written)[0], message: expect.stringContaining(cause) }]);
});

test("`<<` supplies the columns that a row does not give itself", () => {
  const written = resaved((text) => text.replace("ace: {", "ace: &ace {").replace("count: 2", "<<: *ace"));
  expect(totalOf(written)).toBe(3 * 1 + 3 * 10);
});

test("lines and columns are those of the editor, whatever the line ends and the mark", () => {
  const written = tiny(YAML.replace("points: 10", "points: ‸ten"), RULES);
  expect(placesOf(check(resaved((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`, written)))).toEqual(
    marksIn(written),
  );
});

test.each([
  ["a card", "cards:\n  card:\n    ‸__proto__: { count: 2 }"],
  ["a parameter", "params:\n  ‸__proto__: 3"],
  ["a section", "‸__proto__: { polluted: true }"],
  ["a section named like a method", "‸constructor: { polluted: true }"],
])("a name from JavaScript is refused like any other, as %s", (_, yaml) => {
  const written = tiny(yaml);
  expect(placesOf(check(written))).toEqual(marksIn(written));
  expect({}).not.toHaveProperty("polluted");
});

describe("include", () => {
  test("is relative to the file that says it", () => {
    expect(beside("games/duel/game.yaml", "../common/./cards.yaml")).toBe("games/common/cards.yaml");
    expect(beside("game.yaml", "parts\\cards.yaml")).toBe("parts/cards.yaml");
  });

  test("refuses a file that includes itself", () => {
    const { texts } = tiny("");
    const written = {
      texts: { ...texts, "game.yaml": texts["game.yaml"].replace("game.rules", "game.rules, ‸game.yaml") },
    };
    expect(placesOf(check(written))).toEqual(marksIn(written));
  });

  test("says where it looked when the folder cannot be listed", () => {
    const sources = sourcesOf({ texts: { "game.yaml": dedent("format: 1\nplayers: 2\ninclude: [gone.rules]") } });
    const { diagnostics } = load({ ...sources, files: { read: (path) => sources.files.read(path) } });
    expect(diagnostics).toMatchObject([{ line: 3, column: 11, hint: expect.stringContaining("gone.rules") }]);
  });

  test("is not blamed for a mistake that another file in the folder would not mend", () => {
    const written = tiny("", "rule play:\n  end with ‸don");
    written.texts["notes.rules"] = "define unused = 1\n";
    expect(placesOf(check(written))).toEqual(marksIn(written));
  });
});
