import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { runInProcess } from "../../support/in-process.ts";
import { workbook } from "../../support/workbook.ts";

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>';

function cards(imps: number, bonus: string) {
  return workbook({
    Beasts: [
      ["Title", "Qty", "Bonus", "Image"],
      ["Imp", { number: imps, format: "0.0" }, bonus, "art/imp.svg"],
      ["Elf", 1, "1d6"],
    ],
    Spells: [
      ["Name", "Text"],
      ["Zap", "Deal 1 damage."],
    ],
  });
}

function desk() {
  const { folder, run: runBuilt } = folderWith({
    "mine/art/imp.svg": SVG,
    "mine/art/other.svg": SVG,
    "mine/ragged.csv": "Name,Text\nImp,Bite,twice\n",
  });
  writeFileSync(join(folder, "mine/cards.xlsx"), cards(2, "1"));
  return { folder, runBuilt, run: (...args: string[]) => runInProcess(folder, args) };
}

test("a workbook becomes a game, with its own bytes and the pictures that it names", async () => {
  const { folder, run, runBuilt } = desk();
  // The built command loads what reads a workbook in a way of its own.
  const { stdout } = runBuilt("new imps --from mine/cards.xlsx");
  expect(stdout).toMatch(/name +Title\n +count +Qty\n[^]*art +Image\n[^]*4 cards \(3 different\) and 1 picture/);
  expect(readFileSync(join(folder, "imps/cards.xlsx"))).toEqual(readFileSync(join(folder, "mine/cards.xlsx")));
  expect(readdirSync(join(folder, "imps/art"))).toEqual(["imp.svg"]);
  expect(JSON.parse((await run("check", "imps", "--json")).stdout)).toEqual({
    diagnostics: [],
    cards: { card: { different: 3, total: 4 } },
  });
});

test("the game may be made beside the sheet, once, and of the sheets that are named", async () => {
  const { run } = desk();
  const args = ["new", "mine", "--from", "mine/cards.xlsx", "--sheet", "spells", "--json"];
  expect(JSON.parse((await run(...args)).stdout)).toMatchObject({
    files: ["mine/game.yaml"],
    cards: { card: { total: 1 } },
  });
  expect(await run(...args)).toMatchObject({ stdout: expect.stringContaining("already there") });
});

test("a sheet that is in doubt makes nothing, and the message is at the designer's own file", async () => {
  const { folder, run } = desk();
  const { stdout, stderr } = await run("new", "imps", "--from", "mine/ragged.csv");
  expect(stdout + stderr).toContain("mine/ragged.csv:2:10 (row 2, column C)");
  expect(existsSync(join(folder, "imps"))).toBe(false);
});

test("diff tells a workbook's changes since a commit by their meaning", async () => {
  const { folder, run } = desk();
  await run("new", "imps", "--from", "mine/cards.xlsx");
  commitAll(folder, "Start");
  writeFileSync(join(folder, "imps/cards.xlsx"), cards(5, "+1"));
  expect(
    JSON.parse((await run("diff", "imps", "--base", "HEAD", "--games", "0", "--json")).stdout).changes,
  ).toMatchObject([
    { path: "cards.card.imp.count", before: 2, after: 5 },
    { path: "cards.card.imp.bonus", before: 1, after: "+1" },
  ]);
});

test("a card with only a name is told of once, and a later subheading still gets its warning", async () => {
  const sheet = "Name,Cost,Text\nImp,1,Bite.\nNothing happens,,\nElf,2,Hide.\n";
  const { folder } = folderWith({ "cards.csv": sheet });
  const run = async (...args: string[]) => (await runInProcess(folder, args)).stdout;
  expect(await run("new", "imps", "--from", "cards.csv")).toMatch(/only a name +Nothing happens/);
  expect(await run("check", "imps")).toBe("With 2 players: 3 cards (3 different).\nImps: no errors.\n");
  writeFileSync(join(folder, "imps/cards.csv"), `${sheet}Beasts,,\nOrc,3,Roar.\n`);
  expect(await run("check", "imps")).toMatch(/name_only: \[Beasts\][^]*1 warning/);
});

test("check says which heading it took for the count, unless the YAML says so", async () => {
  const { folder } = folderWith({
    "cards.csv": "Name,Anzahl\nImp,3\nElf,2\n",
    "big.yaml": "name: Big\ncards: { card: { imp: { count: 9 } } }",
  });
  const run = async (...args: string[]) => (await runInProcess(folder, args)).stdout;
  await run("new", "imps", "--from", "cards.csv");
  expect(await run("check", "imps")).not.toContain("Anzahl");
  const game = join(folder, "imps/game.yaml");
  writeFileSync(game, readFileSync(game, "utf8").replace(", count: Anzahl", ""));
  const guess = "In cards.csv, `Anzahl` is taken for the number of copies.\nWith 2 players:";
  expect(await run("check", "imps")).toContain(`${guess} 5 cards`);
  expect(await run("check", "imps", "--variant", "big.yaml")).toContain(`${guess} 11 cards`);
});

test("a few cards still give a choice, and the terminal has icons as words", async () => {
  const { run } = folderWith({ "cards.csv": "Name\n1{wood}\n2{wood}\n3{wood}\n4{wood}\n" });
  run("new imps --from cards.csv");
  const { stdout } = run("play imps", ["1", "1"]);
  expect(stdout).toMatch(/Player 1 +\d wood, \d wood[^]*2\) \d wood[^]*chooses \d wood/);
  expect(stdout).not.toContain("{");
});

test("a change prints the cards whose picture or icon was edited under the same name", async () => {
  const sheet = "Name,Text,Image\nImp,Bite.,imp.svg\nElf,Gain {mana}.,elf.svg\nOrc,Roar.,orc.svg\nRat,Run.,rat.svg\n";
  const pictures = ["imp.svg", "elf.svg", "orc.svg", "icons/mana.svg"].map((path) => [path, SVG]);
  const { folder } = folderWith({ "cards.csv": sheet, ...Object.fromEntries(pictures) });
  const changed = async () => {
    const { stdout } = await runInProcess(folder, "print . --changed --base HEAD --html-only --json".split(" "));
    return JSON.parse(stdout).printed.map(({ name }) => name);
  };
  await runInProcess(folder, ["new", ".", "--from", "cards.csv"]);
  commitAll(folder, "Start");
  expect(await changed()).toEqual([]);
  for (const path of ["imp.svg", "icons/mana.svg", "rat.svg"])
    writeFileSync(join(folder, path), SVG.replace("1 1", "2 2"));
  expect(await changed()).toEqual(["Imp", "Elf", "Rat"]);
});
