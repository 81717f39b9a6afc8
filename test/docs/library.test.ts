import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { transformWithOxc } from "vite";
import { expect, test } from "vitest";
import { folderWith } from "../support/command.ts";
import { fencesOf, PAGES } from "./pages.ts";

test("the manual's programs run against the built package, and print nothing undefined", async () => {
  const programs = PAGES.flatMap(fencesOf).filter(({ marks }) => ["ts", "js"].includes(marks[0]));
  const { folder, write } = folderWith();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/houserules"), "junction");
  const files = programs.map(({ place }) => `${place.replace(/\W/g, "-")}.mjs`);
  for (const [at, { body }] of programs.entries()) write(files[at], (await transformWithOxc(body, "example.ts")).code);
  write("all.mjs", files.map((file) => `await import("./${file}");`).join("\n"));
  const { status, stdout, stderr } = spawnSync(process.execPath, ["all.mjs"], { cwd: folder, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).not.toMatch(/\bundefined\b|\bNaN\b/);
  expect(stdout).not.toBe("");
});
