import { spawnSync } from "node:child_process";
import { TestRunner } from "vitest";
import { CHROMIUM, NO_CHROMIUM } from "./chromium.ts";

/** Ends the running test for want of a program: as skipped, with the reason, or as failed if CI is set. */
function doWithout(reason: string) {
  if (process.env.CI) throw new Error(`CI is set, so this test is not skipped, but ${reason}`);
  TestRunner.getCurrentTest()!.context.skip(reason);
}

export function needChromium() {
  if (!CHROMIUM) doWithout(NO_CHROMIUM);
}

export function needGit() {
  if (spawnSync("git", ["--version"]).error) doWithout("there is no git on PATH");
}

export function needTerminal() {
  if (spawnSync("script", ["--version"]).status !== 0)
    doWithout("there is no `script` of util-linux, to make a terminal with");
}
