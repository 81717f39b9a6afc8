#!/usr/bin/env node
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { readText } from "./disk.ts";
import { EXIT, reportFailure } from "./failures.ts";
import { packageFolder } from "./locate.ts";
import { printJson } from "./terminal.ts";

/** In the order that the help lists them. A command's code is loaded only when it is needed, for a quick start. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["new", async () => (await import("./commands/new.ts")).addNew],
  ["check", async () => (await import("./commands/check.ts")).addCheck],
  ["play", async () => (await import("./commands/play.ts")).addPlay],
  ["playground", async () => (await import("./commands/playground.ts")).addPlayground],
  ["simulate", async () => (await import("./commands/simulate.ts")).addSimulate],
  ["explore", async () => (await import("./commands/explore.ts")).addExplore],
  ["sweep", async () => (await import("./commands/sweep.ts")).addSweep],
  ["tune", async () => (await import("./commands/tune.ts")).addTune],
  ["audit", async () => (await import("./commands/audit.ts")).addAudit],
  ["show", async () => (await import("./commands/show.ts")).addShow],
  ["diff", async () => (await import("./commands/diff.ts")).addDiff],
  ["replay", async () => (await import("./commands/replay.ts")).addReplay],
  ["test", async () => (await import("./commands/test.ts")).addTest],
  ["print", async () => (await import("./commands/print.ts")).addPrint],
  ["host", async () => (await import("./commands/host.ts")).addHost],
  ["lsp", async () => (await import("./commands/lsp.ts")).addLsp],
]);

const { version } = JSON.parse(readText(join(packageFolder(), "package.json")) ?? "{}") as { version: string };
const program = new Command("houserules")
  .description("Write a tabletop game as data, play it, and see what a house rule does to it.")
  .version(version)
  .exitOverride();
const named = COMMANDS.get(process.argv[2] ?? "");
for (const load of named ? [named] : COMMANDS.values()) (await load())(program);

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
