import { describe, expect, test } from "vitest";
import { folderWith } from "../../support/command.ts";
import { runInProcess } from "../../support/in-process.ts";

const FILES = {
  "duel/game.yaml": `
    format: 1
    players: 2
    cards:
      move:
        jab: { count: 4, power: 1 }
        hook: { name: "=1+1", power: 3 }
    zones: { deck: { starts_with: every move, seen_by: nobody } }
    variables: { total: { start: 0 } }
    outcomes: { done: { when: true } }
    rules: |
      rule play:
        total = (top of deck).power  # the top one

      # Nothing follows.`,
  "mine.yaml": `
    extends: duel
    cards:
      move:
        jab: { power: 2 }
    rules: |
      after play: total += 1`,
};

describe("houserules show", () => {
  test("gives each value with the file and line that set it", () => {
    const { values, value } = folderWith(FILES)
      .run("show mine.yaml cards.move.jab --set cards.move.jab.count=9 --json")
      .json();
    expect(value).toEqual({ count: 9, power: 2, name: "Jab" });
    expect(values).toMatchObject([
      { path: "cards.move.jab.count", value: 9, file: "--set" },
      { path: "cards.move.jab.power", value: 2, file: "mine.yaml", line: 4 },
      { path: "cards.move.jab.name", implied: true },
    ]);
  });

  test("prints the whole game, with each rule followed by its hooks", () => {
    const { stdout } = folderWith(FILES).run("show duel --variant mine.yaml");
    expect(stdout).toMatch(/^ {4}jab:\n {6}count: 4 +# duel\/game.yaml:5\n {6}power: 2 +# mine.yaml:4$/m);
    expect(stdout).toMatch(
      /^rule play: +# duel\/game.yaml:11\n {2}total = .* one\n\nafter play: total \+= 1 +# mine.yaml:6\n$/m,
    );
  });

  test("suggests the path that was meant", () => {
    const { run } = folderWith(FILES);
    expect(run("show duel cards.move.jba")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("did you mean `jab`?"),
    });
    expect(run("show duel play").stderr).toContain("did you mean `rules.play`?");
  });

  test("writes a table that holds no formula, and reads back as the same cards", () => {
    const { run, write } = folderWith(FILES);
    const { stdout } = run("show mine.yaml cards.move --tsv");
    expect(stdout).toMatch(/^jab\t/m);
    expect(stdout).not.toMatch(/(^|\t)"?=/m);
    write("moves.tsv", stdout);
    write("back.yaml", "extends: duel\ncards: { replace: { move: { from: moves.tsv } } }");
    expect(run("diff back.yaml --games 0 --json").json().changes).toMatchObject([{ words: "Jab: power 1 → 2" }]);
  });
});

test("a value from a spreadsheet is credited to its own row", () => {
  const { run } = folderWith({
    ...FILES,
    "sheet.yaml": "extends: duel\ncards: { move: { from: moves.csv } }",
    "moves.csv": "id,count\njab,\nhook,3",
  });
  expect(run("show sheet.yaml cards.move.hook.count").stdout).toContain("moves.csv:3");
});

test("--csv writes a new file that a spreadsheet reads as UTF-8, and never one that is there", async () => {
  const { folder, read } = folderWith({
    "v.yaml": "cards: { card: { king: { name: Papà } } }",
    "mine.csv": "precious",
  });
  const show = (file) => runInProcess(folder, ["show", "kuhn-poker", "--variant", "v.yaml", "--csv", file]);
  await show("cards.csv");
  expect(read("cards.csv")).toMatch(/^\uFEFFid,[^]*Papà/);
  expect([(await show("mine.csv")).status, read("mine.csv")]).toEqual([2, "precious\n"]);
  expect((await show("cards.card")).stderr).toContain("put it before the flag");
});
