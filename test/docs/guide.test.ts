import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fencesOf, GUIDE, readPage } from "./pages.ts";
import { expectToWork, Reader } from "./reader.ts";

const [TUTORIAL, ...LATER_PAGES] = GUIDE;

test("the guide is under 8,000 words, examples included", () => {
  expect(GUIDE.map(readPage).join("\n").split(/\s+/).length).toBeLessThan(8000);
});

test("the tutorial's game works at every stage, and its commands print what it quotes", async () => {
  const stagesWithErrors = [];
  const afterEdit = async ({ marks }, atWork) => {
    // The first file alone is not yet a game.
    if (marks[1] === "file" && marks[2].endsWith("game.yaml")) return;
    const { printed, status } = await atWork.houserules(["check", "customs"]);
    if (status !== 0) stagesWithErrors.push(printed);
  };
  const reader = await expectToWork(TUTORIAL, { afterEdit });
  const tested = (...flags) => reader.houserules(["test", "customs", ...flags], { isQuoted: true });
  expect(stagesWithErrors).toEqual([expect.stringMatching(/`crate`[^]*\n1 error\.\n$/)]);
  expect((await tested("--variant", "bribes")).status).toBe(0);
  const game = join(reader.folder, "customs/game.yaml");
  writeFileSync(game, readFileSync(game, "utf8").replace("crates: { seen_by: nobody", "crates: { seen_by: everyone"));
  expect((await tested("--verbose")).printed).toMatch(/✓ Silk that is found.*\n✗ A crate that is waved/);
});

test("the guide's house rule is made, measured and printed in one folder, as its pages say", async () => {
  const reader = new Reader();
  for (const page of LATER_PAGES) await expectToWork(page, { reader });
  expect(readFileSync(join(reader.folder, "kit/tonight.html"), "utf8")).toContain("The dead show their card.");
}, 300_000);

test("the rule that the guide hooks is quoted as the game has it", () => {
  const { body } = fencesOf("docs/house-rules.md").find(({ marks }) => marks.join(" ") === "rules");
  expect(readPage("rules/infection2/day.rules")).toContain(body);
});
