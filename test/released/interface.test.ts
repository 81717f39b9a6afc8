import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { todaysInterface } from "./interface.ts";
import { RELEASES, readIn } from "./releases.ts";

test("every command, flag, JSON field, export and type of each release is still there", async () => {
  const today = await todaysInterface();
  // For the next release's archive.
  mkdirSync(".cache", { recursive: true });
  writeFileSync(".cache/interface.txt", `${today.join("\n")}\n`);
  const promised = RELEASES.flatMap((release) => readIn(release, "interface.txt").trim().split("\n"));
  expect(promised).toContain("simulate --games VALUE");
  expect(promised.filter((line) => !today.includes(line))).toEqual([]);
});
