import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectToWork } from "./reader.ts";

test("the tutorial's game works at every stage, and its commands print what it quotes", async () => {
  const stagesWithErrors = [];
  const reader = await expectToWork("docs/tutorial.md", async ({ marks }, atWork) => {
    // The first file alone is not yet a game.
    if (marks[1] === "file" && marks[2].endsWith("game.yaml")) return;
    const { printed, status } = await atWork.houserules(["check", "customs"]);
    if (status !== 0) stagesWithErrors.push(printed);
  });
  const tested = (...flags) => reader.houserules(["test", "customs", ...flags], { isQuoted: true });
  expect(stagesWithErrors).toEqual([expect.stringMatching(/`crate`[^]*\n1 error\.\n$/)]);
  expect((await tested("--variant", "bribes")).status).toBe(0);
  const game = join(reader.folder, "customs/game.yaml");
  writeFileSync(game, readFileSync(game, "utf8").replace("crates: { seen_by: nobody", "crates: { seen_by: everyone"));
  expect((await tested()).printed).toMatch(/✓ Silk that is found.*\n✗ A crate that is waved/);
});
