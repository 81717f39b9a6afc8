#!/usr/bin/env node
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { addCheck } from "./commands/check.ts";
import { addExplore } from "./commands/explore.ts";
import { addNew } from "./commands/new.ts";
import { addPlay } from "./commands/play.ts";
import { addReplay } from "./commands/replay.ts";
import { addSimulate } from "./commands/simulate.ts";
import { addTest } from "./commands/test.ts";
import { readText } from "./disk.ts";
import { EXIT, reportFailure } from "./failures.ts";
import { packageFolder } from "./locate.ts";
import { printJson } from "./terminal.ts";

/** In the order that the help lists them. */
const COMMANDS = [addNew, addCheck, addPlay, addSimulate, addExplore, addReplay, addTest];

const { version } = JSON.parse(readText(join(packageFolder(), "package.json")) ?? "{}") as { version: string };
const program = new Command("houserules")
  .description("Write a tabletop game as data, play it, and see what a house rule does to it.")
  .version(version)
  .exitOverride();
for (const add of COMMANDS) add(program);

// A reader such as `head` may stop listening before we stop talking.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const json = process.argv.includes("--json");
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError && error.exitCode !== 0 && json)
    printJson({ error: error.message.replace(/^error: /, "") });
  process.exitCode =
    error instanceof CommanderError ? (error.exitCode === 0 ? EXIT.fine : EXIT.usage) : reportFailure(error, json);
}
