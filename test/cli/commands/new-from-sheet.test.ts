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
